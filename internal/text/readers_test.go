package text

import (
	"slices"
	"strings"
	"testing"
)

// picked returns the terms of s that pass a test.
func picked(s string, passes func(terms []Term, at int) bool) string {
	var words []string
	terms := Read(s)
	for at, term := range terms {
		if passes(terms, at) {
			words = append(words, term.Text)
		}
	}
	return strings.Join(words, " ")
}

func TestTheExtentOfAName(t *testing.T) {
	terms := Read("In Tarn, Orla Venn filmed Envoy of the Salt King.")
	if got, want := Names(terms), []Span{{1, 2}, {2, 4}, {5, 6}, {8, 10}}; !slices.Equal(got, want) {
		t.Errorf("names: got %v, want %v", got, want)
	}
	if end := TitleEnd(terms, 5); end != 10 {
		t.Errorf("the title ends at %d, want 10", end)
	}
}

func TestTheDatesOfALife(t *testing.T) {
	const s = "Venn (3 May 1882 – June 9, 1960) wrote in 1920, and again (1931–1935)."
	for event, want := range map[string]string{"born": "3 May 1882", "died": "June 9 1960"} {
		if got := picked(s, func(terms []Term, at int) bool { return LifeEvent(terms, at) == Stem(event) }); got != want {
			t.Errorf("%s: got %q, want %q", event, got, want)
		}
	}
	var next []string
	for _, date := range WrittenDates(s) {
		next = append(next, date.AddDate(1, 0, 0).Format(date.Layout))
	}
	if want := []string{"3 May 1883", "June 9, 1961", "1921", "1932", "1936"}; !slices.Equal(next, want) {
		t.Errorf("got %q, want %q", next, want)
	}
}
