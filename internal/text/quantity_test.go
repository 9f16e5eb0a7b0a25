package text

import (
	"fmt"
	"strings"
	"testing"
)

func TestQuantities(t *testing.T) {
	for s, want := range map[string]string{
		"It waits 30s, then 5m, and sends 5MB.":     "30s=30 time; 5m=300 time; 5MB=5242880 data",
		"Keep it at 2 to 8 °C, never at -5°C.":      "2=2 ; 8 °C=8 temperature; -5°C=-5 temperature",
		"It costs $5-10, or 12 per cent of €1.5bn.": "$5=5 money; 10=10 ; 12 per cent=12 share; €1.5bn=1500000000 money",
		"A 3-mile road crosses 2 km² of it.":        "3-mile=4828.032 length; 2 km²=2000000 area",
		"In May 1950 she ran 1500 metres.":          "1950=1950 ; 1500 metres=1500 length",
		"It is the 4th one of the 1950s.":           "",
		"Apollo 11's parts, two weeks on.":          "11=11 ; two weeks=1209600 time",
	} {
		var got []string
		for _, q := range Quantities(s) {
			got = append(got, fmt.Sprintf("%s=%.10g %s", s[q.Start:q.End], q.Amount(), q.Dimension))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%q: got %q, want %q", s, strings.Join(got, "; "), want)
		}
	}
}

func TestOneQuantityStatesAnother(t *testing.T) {
	for want, pairs := range map[bool][]string{
		true: {
			"14 days|2 weeks", "247 acres|100 hectares", "250 acres|100 ha", "100 feet|30 m", "3 miles|5 km", "90 minutes|1.5 hours",
			"32 °F|0 °C", "-40 °F|-40 °C", "20 °C|68 degrees Fahrenheit", "1 GB|1000 MB", "1 GB|1024 MB", "100m|100 metres", "5m|300 seconds",
			"5 pounds|£5", "5 pounds|2.3 kg", "$5|500 cents", "62 mph|100 km/h", "1 square mile|640 acres", "5%|five percent", "$2.3 million|$2,340,000",
		},
		false: {
			"5 miles|5 kilometres", "15 days|2 weeks", "61 minutes|1 hour", "100 acres|100 hectares", "5 °C|-5 °C", "5 °C|5 °F",
			"$5|€5", "5 MB|5 GB", "5 km|5 kg", "5 km|5 square km", "100 tons|110 tons", "1000 KB|1024 KB",
		},
	} {
		for _, pair := range pairs {
			claimed, stated, _ := strings.Cut(pair, "|")
			if got := Quantities(claimed)[0].States(Quantities(stated)[0]); got != want {
				t.Errorf("%s: got %v", pair, got)
			}
		}
	}
}
