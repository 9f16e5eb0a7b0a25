package ledger

import (
	"cmp"
	"path/filepath"
	"strings"

	"citetrap/corpus"
	"citetrap/internal/prose"
	"citetrap/score"
	"citetrap/score/exact"
	"citetrap/verify"
)

// fact is a sentence, a row or a setting of a source, as it is worded for a judge.
type fact struct {
	words string
	where *Evidence
}

// library is everything that the sources say.
type library struct {
	sources  []Text
	passages *verify.Passages
	// facts holds those of each passage, by its id.
	facts   map[string][]fact
	surface surface
	// titles holds the names and first headings of the sources, and log the lines that are a command's output.
	titles string
	log    []*Evidence
	// folded holds each source in lower case, and found what has been looked for in them.
	folded []string
	found  map[string]*Evidence
}

func readLibrary(sources []Text) (*library, error) {
	l := &library{sources: sources, facts: map[string][]fact{}, found: map[string]*Evidence{}, surface: newSurface()}
	var passages []corpus.Passage
	for _, source := range sources {
		passages = l.read(source, passages)
	}
	var err error
	l.passages, err = verify.NewPassages(passages)
	return l, err
}

// read takes in a source, and adds its passages to those before it.
func (l *library) read(source Text, passages []corpus.Passage) []corpus.Passage {
	statements, title := source.statements(), filepath.Base(source.Name)
	if len(statements) > 0 && statements[0].Form == prose.Heading {
		title += ": " + statements[0].Text
	}
	l.titles, l.folded = l.titles+" "+title, append(l.folded, strings.ToLower(source.Content))
	isLog := source.extension() == ".log" || source.extension() != ".md" && logLine().MatchString(source.opening())
	var nesting outline
	listed := lists{}
	for _, s := range statements {
		where, settings := source.evidence(s.Lines[0], s.Text), settingsIn(s)
		if isLog {
			l.log = append(l.log, where)
		}
		if isLog || isProgram(cmp.Or(s.Language, source.extension())) {
			settings = nil
		}
		path := nesting.enter(s, settings)
		l.surface.read(s, settings, path, listed, where)
		for _, words := range worded(s, settings, path) {
			passages = verify.Append(passages, title, words)
			id := passages[len(passages)-1].ID
			l.facts[id] = append(l.facts[id], fact{words, where})
		}
	}
	l.surface.keep(source, listed)
	return passages
}

// worded returns a statement as a judge can read it: each setting as a sentence, and a row with its headers.
func worded(s prose.Statement, settings []pair, path []string) (sentences []string) {
	for _, one := range settings {
		if one.value != "" {
			sentences = append(sentences, one.sentence(path))
		}
	}
	if s.Form == prose.Row {
		var cells []string
		for i, cell := range s.Cells[:min(len(s.Cells), len(s.Columns))] {
			cells = append(cells, strings.TrimPrefix(s.Columns[i]+": "+withUnit(cell, unitOf(s.Columns[i])), ": "))
		}
		return append(sentences, strings.Join(cells, ", ")+".")
	}
	if len(sentences) == 0 || s.Form != prose.Code {
		sentences = append(sentences, s.Text)
	}
	return sentences
}

// lineFor returns the line that decided a claim: the one most like the judge's sentence or, without one, like the claim.
func (l *library) lineFor(c score.Claim, offered []corpus.Passage) (where *Evidence) {
	wanted, most := exact.WordsOf(cmp.Or(c.Sentence, c.Text)), 0
	for _, passage := range offered {
		if !strings.Contains(passage.Text, c.Sentence) && !strings.Contains(passage.Title, c.Sentence) {
			continue
		}
		for _, x := range l.facts[passage.ID] {
			if x.words == c.Sentence {
				return x.where
			}
			if shared := len(exact.WordsOf(x.words).In(wanted)); shared > most || where == nil {
				where, most = x.where, shared
			}
		}
	}
	return where
}

// find returns the first line of the sources that holds this text as whole words, letter case aside.
func (l *library) find(s string) *Evidence {
	s = strings.ToLower(s)
	where, known := l.found[s]
	for i := 0; !known && where == nil && i < len(l.folded); i++ {
		if at := indexWords(l.folded[i], s); at >= 0 {
			line := strings.Count(l.folded[i][:at], "\n") + 1
			where = l.sources[i].evidence(line, strings.TrimSpace(strings.SplitN(l.sources[i].Content, "\n", line+1)[line-1]))
		}
	}
	l.found[s] = where
	return where
}

func indexWords(content, s string) int {
	inWord := func(at int) bool { return at >= 0 && at < len(content) && inName(rune(content[at])) }
	isEdge := func(at int) bool { return !inWord(at-1) || !inWord(at) }
	for from := 0; s != ""; {
		at := strings.Index(content[from:], s)
		if at < 0 {
			break
		}
		if at += from; isEdge(at) && isEdge(at+len(s)) {
			return at
		}
		from = at + 1
	}
	return -1
}
