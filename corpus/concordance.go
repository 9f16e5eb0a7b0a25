package corpus

import (
	"slices"
	"strings"
)

// Concordance finds every passage that holds a phrase, where a search would
// find only the best few.
type Concordance struct {
	Passages []Passage
	phrases  []Phrase
	holders  map[string][]int32
}

// NewConcordance keeps the passages in the order given.
func NewConcordance(passages []Passage) *Concordance {
	c := &Concordance{Passages: passages, phrases: make([]Phrase, len(passages)), holders: map[string][]int32{}}
	for at, p := range passages {
		c.phrases[at] = p.Phrase()
		for word := range strings.FieldsSeq(string(c.phrases[at])) {
			if held := c.holders[word]; len(held) == 0 || held[len(held)-1] != int32(at) {
				c.holders[word] = append(held, int32(at))
			}
		}
	}
	return c
}

// Holders returns the positions of the passages that hold a word of a Phrase.
func (c *Concordance) Holders(word string) []int32 { return c.holders[word] }

// Holding returns the positions of the first passages, up to limit, that hold all of the texts.
func (c *Concordance) Holding(limit int, texts ...string) (found []int32) {
	var phrases []Phrase
	var lists [][]int32
	for _, s := range texts {
		phrases = append(phrases, PhraseOf(s))
		for _, word := range phrases[len(phrases)-1].Words() {
			lists = append(lists, c.holders[word])
		}
	}
	if len(lists) == 0 {
		return nil
	}
	slices.SortFunc(lists, func(a, b []int32) int { return len(a) - len(b) })
	for _, at := range lists[0] {
		lacksAWord := slices.ContainsFunc(lists[1:], func(list []int32) bool {
			_, held := slices.BinarySearch(list, at)
			return !held
		})
		if lacksAWord || slices.ContainsFunc(phrases, func(p Phrase) bool { return !c.phrases[at].Holds(p) }) {
			continue
		}
		if found = append(found, at); len(found) == limit {
			break
		}
	}
	return found
}

// MoreThan reports whether more than n passages hold all of the texts.
func (c *Concordance) MoreThan(n int, texts ...string) bool { return len(c.Holding(n+1, texts...)) > n }
