package verify

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"citetrap/corpus"
	"citetrap/index"
	"citetrap/internal/text"
)

const (
	// PassageBytes is the size that sources are cut to.
	PassageBytes = 600
	// wholeBytes is the most that is offered whole, without a search.
	wholeBytes = 4000
	// likeliest is how many passages a claim as a whole brings in, and mostOffered bounds them with those of its parts.
	likeliest   = 4
	mostOffered = 16
)

// Passages chooses what a judge is shown of sources that are too long to show whole.
type Passages struct {
	all []corpus.Passage
	// index is nil where all of them are offered.
	index *index.Index
}

// NewPassages makes passages ready to be offered. Their index is in memory, and needs no closing.
func NewPassages(all []corpus.Passage) (*Passages, error) {
	documents, size := make([]index.Document, len(all)), 0
	for i, p := range all {
		documents[i], size = index.Document{ID: p.ID, Title: p.Title, Text: p.Text}, size+len(p.Text)
	}
	if size <= wholeBytes {
		return &Passages{all: all}, nil
	}
	searched, err := index.New(documents)
	return &Passages{all, searched}, err
}

// For returns, in their own order, the likeliest passages for a claim, and the likeliest one for each of its
// sentences, lines and spans of code. context is what it may refer to, such as the sentence before.
func (p *Passages) For(claim, context string) ([]corpus.Passage, error) {
	if p.index == nil {
		return p.all, nil
	}
	queries := []string{claim, context + " " + claim}
	for part := range strings.FieldsFuncSeq(claim, func(r rune) bool { return r == '\n' || r == '`' }) {
		queries = append(queries, text.Sentences(part)...)
	}
	chosen, count := map[int]bool{}, likeliest
	for i := 0; i < len(queries) && len(chosen) < mostOffered; i, count = i+1, 1 {
		hits, err := p.index.Search(queries[i], count)
		if err != nil {
			return nil, err
		}
		for _, hit := range hits {
			chosen[hit.Position] = true
		}
	}
	var offered []corpus.Passage
	for _, at := range slices.Sorted(maps.Keys(chosen)) {
		offered = append(offered, p.all[at])
	}
	return offered, nil
}

// Append adds a text to the last passage, if that has its title and room for it, and otherwise starts another.
// A blank line keeps a heading or a row from running into the next sentence.
func Append(passages []corpus.Passage, title, words string) []corpus.Passage {
	last := len(passages) - 1
	if last >= 0 && passages[last].Title == title && len(passages[last].Text)+len(words) <= PassageBytes {
		passages[last].Text += "\n\n" + words
		return passages
	}
	return append(passages, corpus.Passage{ID: "part-" + strconv.Itoa(len(passages)+1), Title: title, Text: words})
}
