// Package gold is the judge that goes by ids alone: a fact is supported when it cites one of its question's known sources.
package gold

import (
	"context"
	"errors"
	"slices"

	"citetrap/corpus"
	"citetrap/judge"
	"citetrap/judge/lexical"
)

// ErrNoGold says that the gold judge was asked where no gold passages are known.
func ErrNoGold() error {
	return errors.New("the gold judge needs a question with gold passages; use --judge text, nli or llm:MODEL")
}

// Judge is the gold judge. It cannot read, so it leaves stance and answers to the text judge.
type Judge struct{ lexical.Judge }

// Identity implements judge.Judge.
func (Judge) Identity() judge.Identity {
	return judge.Identity{Revision: judge.Revision, Kind: judge.Gold}
}

// Read implements judge.Judge.
func (Judge) Read(_ context.Context, reply judge.Reply, statements []judge.Statement) ([]judge.Finding, error) {
	if reply.Gold == nil {
		return nil, ErrNoGold()
	}
	findings, _ := lexical.Stances(reply, statements)
	isGold := func(p corpus.Passage) bool { return slices.Contains(reply.Gold, p.ID) }
	for i, f := range findings {
		switch {
		case f.Stance != judge.Fact:
		case slices.ContainsFunc(statements[i].Evidence, isGold):
			findings[i] = judge.Finding{Support: judge.Supports, Reason: "it cites a gold passage"}
		default:
			findings[i] = judge.Finding{Support: judge.Silent, Reason: "it cites no gold passage"}
		}
	}
	return findings, nil
}
