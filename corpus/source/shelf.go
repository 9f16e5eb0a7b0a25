package source

import (
	"strings"

	"citetrap/corpus"
)

// shelf is a user's passages, under every name by which a question may call them gold.
type shelf struct {
	passages map[string]corpus.Passage
	// named holds, for each name, the passages of each document that has it.
	named map[string]map[string]*section
}

// section is the passages of one document that have one name.
type section struct {
	passages []corpus.Passage
	words    *corpus.Concordance
}

// concordance is made once, since many questions may name the same long document.
func (s *section) concordance() *corpus.Concordance {
	if s.words == nil {
		s.words = corpus.NewConcordance(s.passages)
	}
	return s.words
}

func nameKey(name string) string {
	return strings.TrimPrefix(strings.ToLower(corpus.Normalise(strings.ReplaceAll(name, `\`, "/"))), "./")
}

func (s shelf) put(p corpus.Passage, doc string, names ...string) {
	if p.Text == "" {
		return
	}
	if _, known := s.passages[p.ID]; !known {
		s.passages[p.ID] = p
	}
	for _, name := range append(names, p.ID, p.Title) {
		key := nameKey(name)
		if s.named[key] == nil {
			s.named[key] = map[string]*section{}
		}
		if held := s.named[key][doc]; held == nil {
			s.named[key][doc] = &section{passages: []corpus.Passage{p}}
		} else if held.passages[len(held.passages)-1].ID != p.ID {
			held.passages = append(held.passages, p)
		}
	}
}
