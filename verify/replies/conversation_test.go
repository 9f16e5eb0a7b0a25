package replies

import (
	"context"
	"strings"
	"testing"

	"citetrap/judge"
	"citetrap/judge/lexical"
	"citetrap/run/submission"
)

// listening is a judge that notes the turn before each question.
type listening struct {
	judge.Judge
	earlier map[string]string
}

func (l listening) Read(ctx context.Context, reply judge.Reply, statements []judge.Statement) ([]judge.Finding, error) {
	l.earlier[reply.Question] = reply.Earlier
	return l.Judge.Read(ctx, reply, statements)
}

func TestTheJudgeReadsTheTurnBefore(t *testing.T) {
	const chat = `[{"role":"user","content":"What opened?"},{"role":"tool","content":"The mill opened in 1882."},
		{"role":"assistant","content":"The mill opened [1]."},{"role":"user","content":"When?"},{"role":"assistant","content":"In 1882 [1]."}]`
	set, err := submission.Read("chat", strings.NewReader(chat), submission.Options{Separately: true})
	check(t, err)
	j := listening{lexical.New(), map[string]string{}}
	checker := Checker{Judge: j, Concurrency: 1}
	_, err = checker.Check(t.Context(), set)
	check(t, err)
	if j.earlier["What opened?"] != "" || j.earlier["When?"] != "What opened? The mill opened [1]." {
		t.Errorf("got %q", j.earlier)
	}
}
