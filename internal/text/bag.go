package text

import (
	"cmp"
	"slices"
	"sort"
	"strings"
)

// Bag holds texts so that one can ask where they say a thing. It is not safe
// for concurrent use, since it builds its rarer indexes on first need.
type Bag struct {
	Terms []Term
	// Sentences holds the sentences that Term.Sentence counts.
	Sentences []string

	// first holds the first position of each key.
	first map[string]int
	// numerals holds the positions of the numbers, by value.
	numerals []int
	// derived finds what the terms spell when they are joined, split or cut to initials.
	derived map[string]int
}

// Absent is the position of what a bag does not hold.
const Absent = -1

// mostPlaces bounds the numbers tried for one value, so that a text which repeats one without end costs no more than another.
const mostPlaces = 24

// NewBag reads texts.
func NewBag(texts ...string) *Bag {
	b := &Bag{}
	for _, s := range texts {
		b.Terms = slices.Grow(b.Terms, len(s)/5)
		for _, sentence := range Sentences(s) {
			b.Terms = appendTerms(b.Terms, sentence, len(b.Sentences))
			b.Sentences = append(b.Sentences, sentence)
		}
	}
	b.first = make(map[string]int, len(b.Terms))
	for at, term := range slices.Backward(b.Terms) {
		b.first[term.Key] = at
		if term.Kind == Numeral {
			b.numerals = append(b.numerals, at)
		}
	}
	slices.SortFunc(b.numerals, func(i, j int) int {
		return cmp.Or(cmp.Compare(b.Terms[i].Number.Value, b.Terms[j].Number.Value), i-j)
	})
	return b
}

// Spell returns a copy of the terms [from, to) of one sentence, as they are written.
func (b *Bag) Spell(from, to int) string {
	return strings.Clone(b.Sentences[b.Terms[from].Sentence][b.Terms[from].Start:b.Terms[to-1].End])
}

// Has reports whether a term has this key.
func (b *Bag) Has(key string) bool {
	_, has := b.first[key]
	return has
}

// Between returns the positions of the first few numbers from low to high.
func (b *Bag) Between(low, high float64) []int {
	from := sort.Search(len(b.numerals), func(i int) bool { return b.Terms[b.numerals[i]].Number.Value >= low })
	to := from
	for to < len(b.numerals) && to-from < mostPlaces && b.Terms[b.numerals[to]].Number.Value <= high {
		to++
	}
	return b.numerals[from:to]
}
