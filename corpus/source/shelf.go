package source

import (
	"path"
	"strings"

	"citetrap/corpus"
)

// shelf is a user's passages, with what a question may call them when it names them gold.
type shelf struct {
	*Pool
	// origins are in the order of the input.
	origins []origin
	// named holds, for each name that a question uses, the passages of each document that has it.
	named map[string]map[string]*section
}

// origin is one place where a passage stands.
type origin struct {
	id string
	// part is the heading over it in a document, or its id in a file of passages.
	part string
	// file is nil in a file of passages, where those that share a title are parts of one document.
	file *file
}

type file struct{ name, folder, title string }

// section is the passages of one document that have one name.
type section struct {
	ids   []string
	words *corpus.Concordance
}

// concordance is made once, since many questions may name the same long document.
func (s *shelf) concordance(of *section) *corpus.Concordance {
	if of.words == nil {
		of.words = corpus.NewConcordance(s.PassagesOf(of.ids))
	}
	return of.words
}

func nameKey(name string) string {
	return strings.TrimPrefix(strings.ToLower(corpus.Normalise(strings.ReplaceAll(name, `\`, "/"))), "./")
}

func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// names returns the name of the origin's document, and all that the passage is called there.
func (o origin) names() (document string, names []string) {
	if o.file == nil {
		return "", []string{o.part}
	}
	name, anchor := o.file.name, strings.Join(corpus.PhraseOf(o.part).Words(), "-")
	for _, spelling := range []string{name, o.file.folder + "/" + name, path.Base(name)} {
		names = append(names, spelling, spelling+"#"+o.part, spelling+"#"+anchor)
	}
	return name, append(names, stem(name), o.file.title)
}

// lookUp finds the passages of every name that these cells of gold may hold.
// Knowing all the names of all passages would take several times the memory of their text.
func (s *shelf) lookUp(cells []string) {
	s.named = map[string]map[string]*section{}
	for _, cell := range cells {
		namesIn(cell, func(name string) bool {
			s.named[nameKey(name)] = map[string]*section{}
			return false
		})
	}
	if len(s.named) == 0 {
		return
	}
	for _, o := range s.origins {
		p := s.Passages[s.finalID(o.id)]
		document, names := o.names()
		for _, name := range append(names, p.ID, p.Title) {
			sections, wanted := s.named[nameKey(name)]
			if !wanted {
				continue
			}
			if held := sections[document]; held == nil {
				sections[document] = &section{ids: []string{p.ID}}
			} else if held.ids[len(held.ids)-1] != p.ID {
				held.ids = append(held.ids, p.ID)
			}
		}
	}
}
