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
	findings := make([]judge.Finding, len(statements))
	// Statements in a row often have the same evidence, and reading it is most of the work.
	var passages []corpus.Passage
	var evidence *text.Bag
	for i, stance := range stances(reply, statements) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		switch s := statements[i]; {
		case s.Quotes != "":
			findings[i] = judge.Quoted(s)
		case stance != judge.Fact, s.Settled:
			findings[i] = judge.Finding{Stance: stance}
		case s.Foreign():
			findings[i] = judge.NotEnglish(judge.Text)
		case len(s.Evidence) == 0:
			findings[i] = judge.Finding{Support: judge.Silent, Reason: "no passage is cited"}
		default:
			if !slices.Equal(passages, s.Evidence) {
				passages, evidence = s.Evidence, text.NewBag(s.Texts()...)
			}
			findings[i] = compare(reply, s, evidence).finding()
		}
	}
	return findings, nil
}

// Stances is Read for a judge that borrows only the stances. A fact that Quotes nothing is left Unread.
func Stances(ctx context.Context, reply judge.Reply, statements []judge.Statement) ([]judge.Finding, error) {
	settled := slices.Clone(statements)
	for i := range settled {
		settled[i].Settled = true
	}
	return Judge{}.Read(ctx, reply, settled)
}

// Backs implements judge.Judge. Counting shared words is all that this judge could do, and scoring does that itself.
func (Judge) Backs(context.Context, string, string, []string) (judge.Ruling, error) {
	return judge.Ruling{Unsure: true}, nil
}
