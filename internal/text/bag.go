package text

import (
	"cmp"
	"slices"
	"strings"
)

// Bag holds texts so that one can ask where they say a thing.
type Bag struct {
	Terms []Term
	// Sentences holds the sentences that Term.Sentence counts.
	Sentences []string

	// first holds the first position of each key.
	first map[string]int
	// numerals holds the positions of the numbers, by value.
	numerals []int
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
	from, _ := slices.BinarySearchFunc(b.numerals, low, func(at int, low float64) int { return cmp.Compare(b.Terms[at].Number.Value, low) })
	to := from
	for to < len(b.numerals) && to-from < mostPlaces && b.Terms[b.numerals[to]].Number.Value <= high {
		to++
	}
	return b.numerals[from:to]
}

// Find returns, for each term, a position at which the bag says it, or Absent.
// It knows a term by its other forms and its synonyms, and a number by any value that rounds to it.
func (b *Bag) Find(terms []Term) []int {
	found := make([]int, len(terms))
	for i, term := range terms {
		found[i] = b.find(term)
	}
	return found
}

func (b *Bag) find(term Term) int {
	for _, key := range append([]string{term.Key, term.Word}, term.ImpliedBy()...) {
		// The pronoun "us" is not the country.
		if at, ok := b.first[key]; ok && (b.Terms[at].Content() || !term.Place()) {
			return at
		}
	}
	if near := b.Between(term.Number.Range()); term.Kind == Numeral && len(near) > 0 {
		return near[0]
	}
	return Absent
}
