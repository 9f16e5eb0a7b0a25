package page

import (
	"strings"
	"testing"
)

func bracketed(parts []span) string {
	var text strings.Builder
	for _, part := range parts {
		if part.Marked {
			part.Text = "[" + part.Text + "]"
		}
		text.WriteString(part.Text)
	}
	return text.String()
}

func TestMarked(t *testing.T) {
	tests := []struct {
		text    string
		phrases []string
		want    string
	}{
		{"Ann met Anna and Ann.", []string{"Ann"}, "[Ann] met Anna and [Ann]."},
		{"by Anneke Neldon in 1848", []string{"Neldon", "Anneke"}, "by [Anneke Neldon] in 1848"},
		{"Émile and Zoë", []string{"mile", "Zo", ""}, "Émile and Zoë"},
		{"灯台は明治に建てられた", []string{"明治"}, "灯台は[明治]に建てられた"},
		{"", []string{"x"}, ""},
	}
	for _, test := range tests {
		if got := bracketed(marked(test.text, test.phrases...)); got != test.want {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}

func TestDepartures(t *testing.T) {
	for given, want := range map[string]string{"p_12x45": "p_12[x]45", "p_13245": "p_1[32]45", "p_123455": "p_12345[5]", "p_1245": "p_12[]45"} {
		if got := bracketed(departures(given, "p_12345")); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
