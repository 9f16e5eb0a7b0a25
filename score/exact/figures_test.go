package exact

import (
	"cmp"
	"testing"
)

func TestFiguresRestatesConversions(t *testing.T) {
	for _, c := range []struct{ statement, evidence, want string }{
		{"It takes 114 days, or 14 days by air.", "It takes 114 days, or 2 weeks by air.", "It takes 114 days, or 2 weeks by air."},
		{"It is old. It covers 247 acres.", "It covers 100 hectares.", "It is old. It covers 100 hectares."},
		{"It runs 1 hour 30 minutes.", "It runs 90 minutes.", "It runs 90 minutes."},
		{"He is 180 cm tall.", "He is 5 ft 11 tall.", "He is 5 ft 11 tall."},
		{"It holds 10 gallons.", "It holds 45 litres.", "It holds 45 litres."},
		{"It boils at 212 °F.", "It boils at 100 °C.", "It boils at 100 °C."},

		// These are the judge's to read as they stand.
		{"The trail is 16 km long.", "The trail is 10 miles (16 km) long.", ""},
		{"The trail is 7 km long.", "The trail is 5 km long.", ""},
		{"The trail is over 3 miles long.", "The trail is 6 km long.", ""},
		{"The trail is not 5 miles long.", "The trail is 5 km long.", ""},
		{"The walk is 5 miles.", "The walk is 5 km uphill and 4 km downhill.", ""},
		{"The lake is 7 km wide.", "The lake lies 2 miles from Tarn.", ""},
		{"The trial lasts 15 days.", "The trial lasts 2 weeks.", ""},
		{"It takes 14 to 30 days.", "It takes 2 weeks.", ""},
		{"She served for 4 years.", "She served from 1990 to 1994, but for 6 months.", ""},
		{"A ticket costs $6.", "A ticket costs €5.", ""},
		{"It takes 14 to 21 days.", "It takes 2 to 3 weeks.", ""},
		{"It takes 16 days.", "It takes between 2 and 3 weeks.", ""},
	} {
		if got, conflict := Figures(c.statement, []string{c.evidence}); got != cmp.Or(c.want, c.statement) || conflict != nil {
			t.Errorf("%q against %q: got %q and %+v", c.statement, c.evidence, got, conflict)
		}
	}
}

func TestFiguresFindsConflicts(t *testing.T) {
	for statement, want := range map[string]Conflict{
		"The trail is 5 miles long.": {"5 miles", "5 kilometres", "The trail is 5 kilometres long."},
		"The trail is 4 miles long.": {"4 miles", "12 km", "The trail is 12 km (7.5 mi) long."},
		"The trial lasts 30 days.":   {"30 days", "2 weeks", "The trial lasts 2 weeks."},
		"A ticket costs $5.":         {"$5", "€5", "A ticket costs €5."},
		"The limit is 5GB.":          {"5GB", "5 MB", "The limit is 5 MB."},
	} {
		if _, got := Figures(statement, []string{"Tarn", want.Sentence}); got == nil || *got != want {
			t.Errorf("%q: got %+v, want %+v", statement, got, want)
		}
	}
}
