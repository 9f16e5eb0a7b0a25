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
func (s shelf) gold(q corpus.Question, cells []string) ([]string, error) {
	var ids []string
	for _, cell := range cells {
		for _, name := range s.namesIn(cell) {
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
			for _, p := range relevant(docs[files[0]], q) {
				if !slices.Contains(ids, p.ID) {
					ids = append(ids, p.ID)
				}
			}
		}
	}
	return ids, nil
}

// namesIn parts a cell only where it is not itself a name, since titles hold commas.
func (s shelf) namesIn(cell string) (names []string) {
	if cell = strings.TrimSpace(cell); cell == "" {
		return nil
	}
	if s.named[nameKey(cell)] != nil {
		return []string{cell}
	}
	for _, moreSeparators := range []string{"", ","} {
		if parts := splitList(cell, moreSeparators); len(parts) != 1 || parts[0] != cell {
			for _, part := range parts {
				names = append(names, s.namesIn(part)...)
			}
			return names
		}
	}
	// A list that a script wrote into a cell: ["a.md", "b.md"].
	if bare := strings.Trim(cell, `[]"'`); bare != cell {
		return s.namesIn(bare)
	}
	return []string{cell}
}

// relevant narrows a document to the passages that hold the answer and are about
// the question. With none that holds it, the one closest to the question is gold.
func relevant(passages []corpus.Passage, q corpus.Question) []corpus.Passage {
	shared := map[string]int{}
	var answering []corpus.Passage
	asked := contentWords(q.Text)
	for _, p := range passages {
		for word := range contentWords(p.Title + " " + p.Text) {
			if asked[word] {
				shared[p.ID]++
			}
		}
		if !q.YesNo() && statesAnswer(p.Phrase(), q) {
			answering = append(answering, p)
		}
	}
	byShared := func(a, b corpus.Passage) int { return shared[a.ID] - shared[b.ID] }
	if len(answering) == 0 {
		return []corpus.Passage{slices.MaxFunc(passages, byShared)}
	}
	most := shared[slices.MaxFunc(answering, byShared).ID]
	return slices.DeleteFunc(answering, func(p corpus.Passage) bool { return 2*shared[p.ID] < most })
}

func contentWords(s string) map[string]bool {
	set := map[string]bool{}
	for _, word := range text.Words(s) {
		if !text.IsStop(word) {
			set[word] = true
		}
	}
	return set
}
