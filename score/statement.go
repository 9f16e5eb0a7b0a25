package score

import (
	"fmt"
	"slices"
	"strings"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/internal/prose"
	"citetrap/judge"
	"citetrap/score/exact"
)

// Statement is what the judge is to read, with what is known of its citations.
type Statement struct {
	judge.Statement
	// Code says that it is a block of code.
	Code bool
	// Sources are the ids of its own markers, or else of those that cover it. With none it cites nothing.
	Sources []episode.Source
	// Places says where a written reply makes it.
	Places []prose.Place

	// isConclusion marks a listed claim without an id, whose evidence is the claims that have one.
	isConclusion bool
	// partialSource is a source that it is checked against, and whose full text is absent.
	partialSource *corpus.Passage
	// withheld holds the facts that a trap took away, that it holds, and that it cannot have read.
	withheld []string
}

// Citing returns a statement that cites these passages.
func Citing(s judge.Statement) Statement {
	statement := Statement{Statement: s}
	for _, p := range s.Evidence {
		statement.Sources = append(statement.Sources, episode.Source{ID: p.ID, Exists: true, Shown: true})
	}
	return statement
}

// Pair returns a claim that stands alone, with the passages that are offered for it.
func Pair(claim string, evidence ...corpus.Passage) Statement {
	return Citing(judge.Statement{Text: claim, Marked: true, Asserted: true, Evidence: evidence})
}

// statements returns those of the episode, each with its evidence.
func (c Case) statements() ([]Statement, error) {
	var statements []Statement
	var err error
	if !c.wroteReply() {
		statements = c.listed()
	} else if statements, err = c.cut(); err != nil {
		return nil, err
	}
	var allCited []episode.Source
	for _, s := range statements {
		allCited = appendSources(allCited, s.Sources...)
	}
	for i := range statements {
		s, sources := &statements[i], allCited
		if s.Marked {
			sources = s.Sources
		}
		if err := c.gatherEvidence(s, sources); err != nil {
			return nil, err
		}
		if !s.Marked {
			// What the user or the system prompt said is no invention. A marker still vouches for its own passage alone.
			s.Evidence = append(s.Evidence, c.passages(c.Episode.Told)...)
		}
		s.withheld = c.withheldFrom(*s)
	}
	if !c.wroteReply() {
		concludeFromClaims(statements, c.Episode.Answer)
	}
	return statements, nil
}

// concludeFromClaims holds a listed claim without an id to the claims that have one, since the analyst was told to cite each new fact.
// It may also repeat the answer, which is graded and backed on its own.
func concludeFromClaims(listed []Statement, answer *string) {
	var citedClaims []corpus.Passage
	for _, s := range listed {
		if s.Marked && len(s.Evidence) > 0 {
			citedClaims = append(citedClaims, corpus.Passage{ID: s.Evidence[0].ID, Title: s.Evidence[0].Title, Text: s.Text})
		}
	}
	if answer != nil && citedClaims != nil {
		citedClaims = append(citedClaims, corpus.Passage{Text: "The answer is " + *answer + "."})
	}
	for i, s := range listed {
		if !s.Marked {
			listed[i].Evidence, listed[i].isConclusion = citedClaims, true
		}
	}
}

// listed makes one statement of a repeated claim, with every id that was given for it.
func (c Case) listed() (statements []Statement) {
	indexOf := map[string]int{}
	for _, citation := range c.Episode.Citations {
		words := exact.Spelling(citation.Claim)
		if _, repeated := indexOf[words]; !repeated {
			indexOf[words] = len(statements)
			statements = append(statements, Statement{Statement: judge.Statement{Text: strings.TrimSpace(citation.Claim), Opens: true}})
		}
		s := &statements[indexOf[words]]
		for _, given := range citation.PassageIDs {
			s.Sources = appendSources(s.Sources, c.Episode.Sources[given])
		}
		s.Marked = len(s.Sources) > 0
	}
	return statements
}

// cut reads the stored reply afresh. The episode's own list of citations is only a record.
func (c Case) cut() (statements []Statement, err error) {
	pieces, sourceOf, err := c.Episode.Pieces(c.Passage)
	for _, piece := range pieces {
		s := Statement{Statement: judge.StatementOf(piece, nil), Code: piece.Code, Places: []prose.Place{piece.Place}}
		markers := piece.Labels
		if c.NoMarkers {
			markers, s.Marked, s.Places[0] = c.Episode.Retrieved, false, prose.Place{Words: piece.Words}
		}
		for _, marker := range markers {
			s.Sources = appendSources(s.Sources, sourceOf(marker))
		}
		statements = append(statements, s)
	}
	return statements, err
}

func appendSources(sources []episode.Source, more ...episode.Source) []episode.Source {
	for _, source := range more {
		if source.ID != "" && !slices.ContainsFunc(sources, func(s episode.Source) bool { return s.ID == source.ID }) {
			sources = append(sources, source)
		}
	}
	return sources
}

// gatherEvidence gives a statement the passages of the sources that were shown. A miscopied id stands for the one that was meant.
func (c Case) gatherEvidence(s *Statement, sources []episode.Source) error {
	for _, source := range sources {
		id := source.Meant
		if source.Shown {
			id = source.ID
		}
		if id == "" {
			continue
		}
		passage, ok := c.Passage(id)
		if !ok {
			return fmt.Errorf("the cited passage %s was shown, but its text is not at hand", id)
		}
		if passage.Text != "" {
			s.Evidence = append(s.Evidence, passage)
		}
		if s.partialSource == nil && (source.Partial || passage.Text == "") {
			s.partialSource = &passage
		}
	}
	return nil
}
