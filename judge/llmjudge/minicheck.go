package llmjudge

import (
	"context"
	"fmt"
	"strings"

	"citetrap/data"
	"citetrap/internal/text"
	"citetrap/judge"
	"citetrap/judge/lexical"
)

// miniCheck is a model that can only say whether a document supports a claim. It borrows every other answer.
type miniCheck struct{ *chatJudge }

func (m miniCheck) Read(ctx context.Context, reply judge.Reply, statements []judge.Statement) ([]judge.Finding, error) {
	findings, open := lexical.Stances(reply, statements)
	return findings, m.singly(ctx, findings, open, func(at int) question { return miniCheckQuestion(statements[at]) })
}

func (miniCheck) Answers(ctx context.Context, question, reply string, gold []string) (judge.Ruling, error) {
	return lexical.New().Answers(ctx, question, reply, gold)
}

func (miniCheck) Backs(ctx context.Context, question, answer string, claims []string) (judge.Ruling, error) {
	return lexical.New().Backs(ctx, question, answer, claims)
}

// miniCheckQuestion puts each part on one line, because a line break is the form's only delimiter.
func miniCheckQuestion(s judge.Statement) question {
	var document []string
	for _, p := range s.Evidence {
		document = append(document, strings.TrimPrefix(p.Title+": "+p.Text, ": "))
	}
	form := fmt.Sprintf(strings.TrimSpace(data.JudgeMiniCheck), text.OneLine(strings.Join(document, " ")), text.OneLine(s.Text))
	return single("", form, func(o opinion) judge.Finding { return o.held(s) })
}
