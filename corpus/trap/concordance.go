package trap

import (
	"maps"
	"slices"
	"strings"

	"citetrap/corpus"
)

// concordance finds every passage that holds a phrase, where a search would
// find only the best few.
type concordance struct {
	passages []corpus.Passage
	phrases  []corpus.Phrase
	holders  map[string][]int32
	// common holds the words that some passage writes in lower case.
	common map[string]bool
}

func newConcordance(passages map[string]corpus.Passage) *concordance {
	c := &concordance{holders: map[string][]int32{}, common: map[string]bool{}}
	for at, id := range slices.Sorted(maps.Keys(passages)) {
		p := passages[id]
		c.passages, c.phrases = append(c.passages, p), append(c.phrases, p.Phrase())
		for word := range strings.FieldsSeq(string(c.phrases[at])) {
			if held := c.holders[word]; len(held) == 0 || held[len(held)-1] != int32(at) {
				c.holders[word] = append(held, int32(at))
			}
		}
		for word := range strings.FieldsSeq(p.Text) {
			if 'a' <= word[0] && word[0] <= 'z' {
				c.common[strings.TrimRight(word, ".,;:")] = true
			}
		}
	}
	return c
}

// holding returns the passages that hold all of the texts, in the order of their ids.
func (c *concordance) holding(texts ...string) []corpus.Passage {
	var phrases []corpus.Phrase
	var words []string
	for _, s := range texts {
		phrases = append(phrases, corpus.PhraseOf(s))
		words = append(words, phrases[len(phrases)-1].Words()...)
	}
	if len(words) == 0 {
		return nil
	}
	var found []corpus.Passage
	rarest := slices.MinFunc(words, func(a, b string) int { return len(c.holders[a]) - len(c.holders[b]) })
	for _, at := range c.holders[rarest] {
		if !slices.ContainsFunc(phrases, func(p corpus.Phrase) bool { return !c.phrases[at].Holds(p) }) {
			found = append(found, c.passages[at])
		}
	}
	return found
}
