package exact

import "testing"

func TestWords(t *testing.T) {
	page := WordsOf("Orla Venn", "She directed nine films in Kilbrack.")
	for phrase, want := range map[string]float64{
		"the films of Venn": 1,
		"directs 9 film":    1,
		"Orla Pike":         0.5,
		"Tom Pike":          0,
		"of the":            0,
	} {
		words := WordsOf(phrase)
		if got := words.ShareIn(page); got != want || page.Holds(phrase) != (want == 1) {
			t.Errorf("%q: the page has %v of it, want %v", phrase, got, want)
		}
		if rest := words.Less(page); len(rest)+len(words.In(page)) != len(words) || len(rest.In(page)) > 0 {
			t.Errorf("%q: the page lacks %v", phrase, rest)
		}
	}
}
