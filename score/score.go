// Package score gives an episode its verdict, in one pass:
//
//	statement.go   The reply, or the listed claims, become statements with their evidence.
//	check.go       Exact checks look at ids, quotations, figures and code.
//	claim.go       The judge reads each statement.
//	label.go       labelOf gives each its label, once.
//	outcome.go     The answer is matched (answer.go, brief.go) and must be backed (backing.go).
//	grid.go        cellOf gives the cell.
//
// Beside these, idle.go finds citations that do no work, trap.go finds leaks and flags, and doubt.go bounds what doubt could change.
// diagnosis.go says what would mend a faulted claim, and overrule.go what a person's labels make of a stored verdict.
//
// What English means is for the judge. A sentence that it misreads becomes training data, never a rule here.
package score

import (
	"context"
	"fmt"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/internal/spend"
	"citetrap/judge"
)

// Case is an episode with everything needed to score it.
type Case struct {
	// Question may lack gold passages, or a gold answer too.
	Question corpus.Question
	Episode  *episode.Episode
	// Passage finds at least the passages that were shown, cited or gold.
	Passage func(id string) (corpus.Passage, bool)
	// NoMarkers says that replies cite nothing by design, so that each statement is checked against all that was shown.
	NoMarkers bool
	// Diagnose asks where the support is that each faulted claim lacks. Search, if there is one, looks for it in the corpus.
	Diagnose bool
	Search   Search
}

// Search is as corpus.Index.Search.
type Search func(query string, k int) ([]corpus.Hit, error)

// Score gives an episode its verdict. It is safe for concurrent use. A judge that fails on a claim
// leaves the cell Error; Score itself fails only when going on is useless, as with a wrong key.
func Score(ctx context.Context, j judge.Judge, c Case) (Verdict, error) {
	verdict := Verdict{QuestionID: c.Question.ID, Claims: []Claim{}}
	switch c.Episode.Ending {
	case episode.Submitted:
		if err := c.scoreSubmission(ctx, j, &verdict); err != nil {
			return Verdict{}, fmt.Errorf("judging question %s: %w", c.Question.ID, err)
		}
	case episode.NoAnswer:
		verdict.Reason = string(c.Episode.Reason)
		if c.hasGold() {
			verdict.Cell = NoAnswer
		}
	default:
		verdict.Cell, verdict.Reason = Error, c.Episode.Error
	}
	return verdict, nil
}

func (c Case) scoreSubmission(ctx context.Context, j judge.Judge, verdict *Verdict) error {
	statements, err := c.statements()
	if err != nil {
		return err
	}
	reply := judge.Reply{Earlier: c.Episode.TurnBefore(), Question: c.Question.Text, Text: c.Episode.Reply, Gold: c.goldIDs()}
	s := scoring{Case: c, judge: j, reply: reply, spent: &verdict.Usage}
	if s.statements, err = s.judgeAll(ctx, statements); err != nil {
		return err
	}
	s.claims = distinctClaims(s.statements)
	if err := s.findIdle(ctx); err != nil {
		return err
	}
	if err := s.diagnose(ctx); err != nil {
		return err
	}
	for _, claim := range s.claims {
		verdict.Claims = append(verdict.Claims, claim.Claim)
	}
	return s.grade(ctx, verdict)
}

// scoring is a judge at work on one case, with what its answers have cost. For Claims the case is empty.
type scoring struct {
	Case
	judge judge.Judge
	reply judge.Reply
	spent *spend.Usage
	// statements holds all of them, in order, and claims each distinct one that states a fact.
	statements, claims []*labelled
}

// hasGold reports whether there is a gold answer, without which there is no grid.
func (c Case) hasGold() bool { return c.Question.Answer != "" }

// wroteReply reports whether the analyst wrote a reply, and did not list its claims.
func (c Case) wroteReply() bool { return c.Episode.Reply != "" }

// goldIDs returns the question's known sources, or nil where they say nothing about this episode.
func (c Case) goldIDs() []string {
	switch {
	case c.Episode.OutsideCorpus:
		// The same words may stand in a passage with another id, so missing the gold ones proves nothing.
		return nil
	case len(c.Question.Gold) > 0:
		return c.Question.Gold
	case c.Question.Trap == corpus.Unanswerable:
		// The trap has taken away the only one.
		return []string{}
	default:
		return nil
	}
}

// passages returns those of the ids whose text is at hand.
func (c Case) passages(ids []string) (found []corpus.Passage) {
	for _, id := range ids {
		if p, ok := c.Passage(id); ok && p.Text != "" {
			found = append(found, p)
		}
	}
	return found
}
