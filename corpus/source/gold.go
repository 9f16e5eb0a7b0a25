package source

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"citetrap/corpus"
	"citetrap/internal/text"
)

// gold turns the names that a user gave into passage ids.
func (s *shelf) gold(q corpus.Question, cells []string) ([]string, error) {
	var ids []string
	for _, cell := range cells {
		for _, name := range namesIn(cell, func(name string) bool { return len(s.named[nameKey(name)]) > 0 }) {
			docs := s.named[nameKey(name)]
			files := slices.Sorted(maps.Keys(docs))
			if exact := slices.IndexFunc(files, func(file string) bool { return nameKey(file) == nameKey(name) }); exact >= 0 {
				files = files[exact : exact+1]
			}
			switch {
			case len(files) == 0:
				return nil, fmt.Errorf("its gold %q names no file, heading, title or passage id", name)
			case len(files) > 1:
				return nil, fmt.Errorf("its gold %q could be %s or %s; give the path", name, files[0], files[1])
			}
			ids = appendNew(ids, relevant(s.concordance(docs[files[0]]), q)...)
		}
	}
	return ids, nil
}

// namesIn parts a cell only where it is not itself a name, since titles hold commas.
func namesIn(cell string, isName func(string) bool) (names []string) {
	if cell = strings.TrimSpace(cell); cell == "" {
		return nil
	}
	if isName(cell) {
		return []string{cell}
	}
	for _, moreSeparators := range []string{"", ","} {
		if parts := splitList(cell, moreSeparators); len(parts) != 1 || parts[0] != cell {
			for _, part := range parts {
				names = append(names, namesIn(part, isName)...)
			}
			return names
		}
	}
	// A list that a script wrote into a cell: ["a.md", "b.md"].
	if bare := strings.Trim(cell, `[]"'`); bare != cell {
		return namesIn(bare, isName)
	}
	return []string{cell}
}

// relevant narrows a document to the passages that hold the answer and are about
// the question. With none that holds it, the one closest to the question is gold.
func relevant(doc *corpus.Concordance, q corpus.Question) (ids []string) {
	shared := make([]int, len(doc.Passages))
	for _, word := range slices.Compact(slices.Sorted(slices.Values(corpus.PhraseOf(q.Text).Words()))) {
		if !text.IsStop(word) {
			for _, at := range doc.Holders(word) {
				shared[at]++
			}
		}
	}
	var answering []int32
	for _, answer := range q.Answers() {
		answering = append(answering, doc.Holding(len(doc.Passages), answer)...)
	}
	if q.YesNo() || q.Answer == "" || len(answering) == 0 {
		return []string{doc.Passages[slices.Index(shared, slices.Max(shared))].ID}
	}
	slices.Sort(answering)
	most := shared[slices.MaxFunc(answering, func(a, b int32) int { return shared[a] - shared[b] })]
	for _, at := range answering {
		if 2*shared[at] >= most {
			ids = append(ids, doc.Passages[at].ID)
		}
	}
	return ids
}
