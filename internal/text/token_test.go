package text

import (
	"slices"
	"strings"
	"testing"
)

func TestWords(t *testing.T) {
	for input, want := range map[string]string{
		"":                                "",
		"Ada's well-known café":           "ada s well known cafe",
		"He didn't, and she won’t.":       "he did not and she will not",
		"the U.S. Army, e.g. in D.C.":     "the us army eg in dc",
		"1,200,000 people, 3.5 km, 21st.": "1200000 people 3.5 km 21st",
		"May 3,1950 and 1990–95":          "may 3 1950 and 1990 95",
		"Łódź Straße Ærø":                 "lodz strasse aero",
		"J.Smith":                         "j smith",
	} {
		if got := strings.Join(Words(input), " "); got != want {
			t.Errorf("Words(%q) = %q, want %q", input, got, want)
		}
	}
}

func TestSentences(t *testing.T) {
	for name, want := range map[string][]string{
		"plain":            {"It rained.", "Who knew?", "Nobody did"},
		"titles":           {"Dr. Orla Venn met Mr. Pike in St. Ives.", "They left."},
		"initials":         {"J. A. Venn joined the U.S. Army in the U.S.", "He left in 1950."},
		"company":          {"Venn Bros. Pictures bought Pike Inc.", "The deal failed."},
		"numbers":          {"It reached No. 3 on Jan. 5 at 3.5 points.", "1950 was worse."},
		"quotes":           {`She sang "Go Home."`, `"Stay" came next.`},
		"marks in a title": {`"Who Is There?" is a play.`},
	} {
		if got := Sentences(strings.Join(want, " ")); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
	if got, want := Sentences("A heading\n\nsome\ntext"), []string{"A heading", "some\ntext"}; !slices.Equal(got, want) {
		t.Errorf("blank line: got %q, want %q", got, want)
	}
}
