package llmjudge

import (
	"context"
	"slices"

	"citetrap/internal/parallel"
	"citetrap/judge"
)

// statementsAtOnce bounds one Read. The client bounds the requests of all of them together.
const statementsAtOnce = 16

// Read asks about all the statements of a reply in one call, and then about each that this leaves unread.
// Without a reply each has a call of its own, so that one cannot sway another's verdict.
func (j *chatJudge) Read(ctx context.Context, reply judge.Reply, statements []judge.Statement) ([]judge.Finding, error) {
	findings, open := withoutCalls(statements)
	related := reply.Earlier+reply.Question+reply.Text != ""
	listed := related && len(open) > 1
	if listed {
		together, err := j.poll(ctx, replyQuestion(reply, statements, open))
		if err != nil {
			return nil, err
		}
		for i, at := range open {
			findings[at] = together[i]
		}
		open = slices.DeleteFunc(open, func(at int) bool { return !failed(findings[at]) })
	}
	return findings, j.singly(ctx, findings, open, func(at int) question {
		switch s := statements[at]; {
		// Only a marked statement's support is left to ask about, which is the shorter question.
		case s.Asserted, listed && s.Marked && !s.Settled:
			return claimQuestion(reply, s)
		case related:
			return replyQuestion(reply, statements, []int{at})
		default:
			return replyQuestion(reply, []judge.Statement{s}, []int{0})
		}
	})
}

// withoutCalls returns the findings that need no model, and the places of the other statements.
func withoutCalls(statements []judge.Statement) (findings []judge.Finding, open []int) {
	findings = make([]judge.Finding, len(statements))
	for at, s := range statements {
		switch {
		case s.Quotes != "":
			findings[at] = judge.Quoted(s)
		case s.Asserted && len(s.Evidence) == 0:
			findings[at] = judge.NoEvidence
		case !s.Asserted || !s.Settled:
			open = append(open, at)
		}
	}
	return findings, open
}

// singly fills the open places of findings, each by its own question.
func (j *chatJudge) singly(ctx context.Context, findings []judge.Finding, open []int, about func(at int) question) error {
	return parallel.Each(ctx, len(open), statementsAtOnce, func(ctx context.Context, i int) error {
		found, err := j.poll(ctx, about(open[i]))
		if err == nil {
			found[0].Usage.Add(findings[open[i]].Usage)
			findings[open[i]] = found[0]
		}
		return err
	})
}
