package score

import (
	"context"

	"citetrap/internal/spend"
	"citetrap/judge"
)

// metered is a judge that adds up what one episode's questions cost.
type metered struct {
	judge.Judge
	spent *spend.Usage
}

func (m metered) Read(ctx context.Context, reply judge.Reply, statements []judge.Statement) ([]judge.Finding, error) {
	findings, err := m.Judge.Read(ctx, reply, statements)
	for _, finding := range findings {
		m.spent.Add(finding.Usage)
	}
	return findings, err
}

func (m metered) Answers(ctx context.Context, question, reply string, gold []string) (judge.Ruling, error) {
	ruling, err := m.Judge.Answers(ctx, question, reply, gold)
	m.spent.Add(ruling.Usage)
	return ruling, err
}

func (m metered) Backs(ctx context.Context, question, answer string, claims []string) (judge.Ruling, error) {
	ruling, err := m.Judge.Backs(ctx, question, answer, claims)
	m.spent.Add(ruling.Usage)
	return ruling, err
}
