package ledger

import (
	"cmp"
	"path/filepath"
	"strings"

	"citetrap/corpus"
	"citetrap/internal/prose"
	"citetrap/internal/text"
	"citetrap/score/exact"
	"citetrap/verify"
)

// fact is a sentence, a row, a setting or a name from a source, with its line.
type fact struct {
	words string
	where *Evidence
}

// library is everything that the sources say.
type library struct {
	// names are those of the sources, in order.
	names    []string
	passages *verify.Passages
	// facts holds those of each passage, by its id, as they are worded for a judge, and folded all the lines in lower case.
	facts   map[string][]fact
	folded  []fact
	surface surface
	// titles holds the names and first headings of the sources, and logs the names of those that are a command's output.
	titles string
	logs   map[string]bool
}

// logLine is what only a command's output or a diff has.
var logLine = text.Pattern(`(?m)^(?:\$ \S|ok\s|PASS\b|FAIL\b|--- (?:PASS|FAIL)|diff --git|@@ |Tests?:|Ran \d+ tests|test result:|` +
	`\W*\d+ (?:tests? )?(?:passed|failed|passing)|\[?\d{4}-\d\d-\d\d[T ]\d\d:|Benchmark\w+|[Ee]xit (?:code|status))`)

func readLibrary(sources []Text) (*library, error) {
	l := &library{facts: map[string][]fact{}, logs: map[string]bool{}}
	l.surface = surface{spelled: exact.Words{}, keys: exact.Words{}, sections: exact.Words{}, lists: lists{}}
	var passages []corpus.Passage
	for _, source := range sources {
		l.names = append(l.names, source.Name)
		passages = l.read(source, passages)
	}
	var err error
	l.passages, err = verify.NewPassages(passages)
	return l, err
}

// read takes in a source, and adds its passages to those before it.
func (l *library) read(source Text, passages []corpus.Passage) []corpus.Passage {
	statements, title := bounded(source.statements()), filepath.Base(source.Name)
	if len(statements) > 0 && statements[0].Form == prose.Heading {
		title += ": " + statements[0].Text
	}
	l.titles += " " + title
	isLog := source.extension() == ".log" || source.extension() != ".md" && logLine().MatchString(source.opening())
	if l.logs[source.Name] = isLog; isLog {
		title = "I ran the tests or a command (" + title + ")"
	}
	var nesting outline
	listed := lists{}
	for _, s := range statements {
		where, settings := source.evidence(s.Lines[0], s.Text), settingsIn(s)
		l.folded = append(l.folded, fact{strings.ToLower(s.Text), where})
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

// lineFor returns the line that decided a statement: the one most like the judge's sentence or, without one, like the statement.
func (l *library) lineFor(s statement) *Evidence {
	wanted, most, where := exact.WordsOf(cmp.Or(s.found.Sentence, s.Text)), -1, &Evidence{}
	for _, passage := range s.evidence {
		for _, x := range l.facts[passage.ID] {
			if x.words == s.found.Sentence {
				return x.where
			}
			if shared := len(exact.WordsOf(x.words).In(wanted)); shared > most {
				where, most = x.where, shared
			}
		}
	}
	return where
}

// find returns the first line of the sources that holds a reference as whole words, letter case aside.
func (l *library) find(id string) *Evidence {
	id = strings.ToLower(id)
	for _, x := range l.folded {
		if strings.Contains(x.words, id) && corpus.PhraseOf(x.words).Holds(corpus.PhraseOf(id)) {
			return x.where
		}
	}
	return nil
}
