// Package lexical is the text judge: a screen that needs no model. It tells stance by lists of English
// phrases, and support by shared words, names, numbers and negations. It does not see meaning.
package lexical

import (
	"context"
	"slices"

	"citetrap/corpus"
	"citetrap/internal/text"
	"citetrap/judge"
)

// Judge is the text judge. It is never unsure of a statement.
type Judge struct{}

// New returns the text judge.
func New() judge.Judge { return Judge{} }

// Identity implements judge.Judge.
func (Judge) Identity() judge.Identity {
	return judge.Identity{Revision: judge.Revision, Kind: judge.Text}
}

// Read implements judge.Judge.
func (Judge) Read(ctx context.Context, reply judge.Reply, statements []judge.Statement) ([]judge.Finding, error) {
	findings, open := Stances(reply, statements)
	// Statements in a row often have the same evidence, and reading it is most of the work.
	var passages []corpus.Passage
	var evidence *text.Bag
	for _, at := range open {
		switch s := statements[at]; {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case s.Foreign():
			findings[at] = judge.NotEnglish(judge.Text)
		default:
			if !slices.Equal(passages, s.Evidence) {
				passages, evidence = s.Evidence, text.NewBag(s.Texts()...)
			}
			findings[at] = compare(reply, s, evidence).finding()
		}
	}
	return findings, nil
}

// Stances finds each statement's stance, for any judge to borrow. open holds the places of the facts whose support is left to read.
func Stances(reply judge.Reply, statements []judge.Statement) (findings []judge.Finding, open []int) {
	findings = make([]judge.Finding, len(statements))
	covered := disclosed(reply, statements)
	for at, s := range statements {
		switch stance := stanceOf(reply, statements[at:], covered[at]); {
		case s.Quotes != "":
			findings[at] = judge.Quoted(s)
		case stance != judge.Fact, s.Settled:
			findings[at].Stance = stance
		case len(s.Evidence) == 0 && !s.Foreign():
			findings[at] = judge.NoEvidence
		default:
			open = append(open, at)
		}
	}
	return findings, open
}

// Backs implements judge.Judge. Counting shared words is all that this judge could do, and scoring does that itself.
func (Judge) Backs(context.Context, string, string, []string) (judge.Ruling, error) {
	return judge.Ruling{Unsure: true}, nil
}
