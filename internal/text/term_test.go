package text

import (
	"slices"
	"strings"
	"testing"
)

func TestStem(t *testing.T) {
	for _, family := range []string{"write writes wrote writer", "use uses used", "day days", "pay pays paid", "tie ties", "austria austrian", "direct directed director", "play player"} {
		words := strings.Fields(family)
		for _, word := range words {
			if Stem(word) != Stem(words[0]) {
				t.Errorf("%q has the stem %q, and %q has %q", word, Stem(word), words[0], Stem(words[0]))
			}
		}
	}
	for _, pair := range [][2]string{{"used", "us"}, {"former", "form"}, {"founded", "found"}} {
		if Stem(pair[0]) == Stem(pair[1]) {
			t.Errorf("%q share a stem", pair)
		}
	}
}

func TestNumbers(t *testing.T) {
	for s, want := range map[string]Number{
		"4,200":                      {Value: 4200, Step: 1},
		"in 1954":                    {Value: 1954, Step: 1, Year: true},
		"the 1950s":                  {Value: 1950, Step: 1, Year: true, Span: 10},
		"1999–00":                    {Value: 2000, Step: 1, Year: true},
		"about 1.5 million":          {Value: 1.5e6, Step: 1e5, Bound: About},
		"over $5m":                   {Value: 5e6, Step: 1e6, Bound: Above},
		"no more than 7":             {Value: 7, Step: 1, Bound: Below},
		"the twenty-first":           {Value: 21, Step: 1, Ordinal: true, Spelled: true},
		"two thousand and sixty-one": {Value: 2061, Step: 1, Spelled: true},
	} {
		numerals := slices.DeleteFunc(Read(s), func(term Term) bool { return term.Kind != Numeral })
		if len(numerals) == 0 || numerals[len(numerals)-1].Number != want {
			t.Errorf("%q: got %+v, want %+v", s, numerals, want)
		}
	}
}

func TestDates(t *testing.T) {
	for s, want := range map[string][][3]int{
		"on May 3rd, 1882":              {{1882, 5, 3}},
		"the 3rd of Sept. 1882":         {{1882, 9, 3}},
		"1882-05-03":                    {{1882, 5, 3}},
		"23/5/1882":                     {{1882, 5, 23}},
		"June 1960":                     {{1960, 6, 0}},
		"(3 May 1882 – 19 June 1960)":   {{1882, 5, 3}, {1960, 6, 19}},
		"3–5 May 1882":                  {{1882, 5, 5}, {1882, 5, 3}},
		"They may march with June Pike": nil,
	} {
		var got [][3]int
		for _, date := range Dates(Read(s)) {
			got = append(got, [3]int{date.Year, date.Month, date.Day})
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", s, got, want)
		}
	}
}

func TestKinds(t *testing.T) {
	for s, want := range map[string][]Kind{
		"Venn didn't sing":          {Name, Function, Negation, Common},
		"Born in the United States": {Common, Function, Function, Name},
		"It reached No. 1":          {Function, Common, Function, Numeral},
		"one of Never Again":        {Function, Function, Function, Name},
	} {
		var got []Kind
		for _, term := range Read(s) {
			got = append(got, term.Kind)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", s, got, want)
		}
	}
}

func TestBagFinds(t *testing.T) {
	bag := NewBag("A guitarist from Ohio sold 2,340,000 records, they told us.")
	for s, want := range map[string]bool{
		"musician": true, "American": true, "albums": true, "2.3 million": true,
		"drummer": false, "Canadian": false, "2.4 million": false,
	} {
		if got := !slices.Contains(bag.Find(Read(s)), Absent); got != want {
			t.Errorf("%q: got %v", s, got)
		}
	}
}
