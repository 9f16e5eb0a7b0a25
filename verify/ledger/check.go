package ledger

import (
	"context"
	"strings"

	"citetrap/corpus"
	"citetrap/internal/parallel"
	"citetrap/internal/prose"
	"citetrap/judge"
	"citetrap/score"
)

// statement is a piece of the answer, with all that is found about it.
type statement struct {
	prose.Piece
	lines      [2]int
	references []Claim
	// absent holds the names in it that a list of their sort lacks.
	absent   []symbol
	evidence []corpus.Passage
	found    score.Claim
	// action says that its author claims to have done something, and change that it sets a value or gives advice.
	action, change bool
}

// Check writes an answer's ledger and grades it.
func Check(ctx context.Context, answer Text, sources []Text, j judge.Judge) (Report, error) {
	l, err := readLibrary(sources)
	if err != nil {
		return Report{}, err
	}
	statements, err := l.statementsOf(answer)
	if err != nil {
		return Report{}, err
	}
	if err := label(ctx, j, answer, statements); err != nil {
		return Report{}, err
	}
	report := grade(l.ledger(statements))
	report.Sources, report.Judge = l.names, j.Identity().String()
	return report, nil
}

// statementsOf cuts the answer, and looks in each piece for references and names.
func (l *library) statementsOf(answer Text) ([]statement, error) {
	pieces, err := prose.CutLong(answer.Content, nil, maxAnswerBytes)
	if err != nil {
		return nil, err
	}
	statements, names := make([]statement, len(pieces)), l.scopeOf(pieces)
	line, at := 1, 0
	for i, p := range pieces {
		// A comment's piece comes before that of the block which holds it.
		start := p.Words[0]
		line += strings.Count(answer.Content[min(at, start):start], "\n") - strings.Count(answer.Content[start:max(at, start)], "\n")
		at = start
		s := statement{Piece: p, lines: [2]int{line, line + strings.Count(answer.Content[start:p.Words[1]], "\n")}}
		if p.Code {
			s.absent = names.absentFromCode(p.Text, p.Language)
		} else {
			// A piece's text lacks its links, which may stand anywhere up to the next piece.
			end := len(answer.Content)
			if i+1 < len(pieces) {
				end = max(pieces[i+1].Words[0], p.Words[1])
			}
			s.references, s.absent = l.referencesIn(answer.Content[start:end], s.lines), names.absentFromProse(p.Text)
		}
		if s.evidence, err = l.passages.For(p.Text, p.LeadIn+" "+p.Before); err != nil {
			return nil, err
		}
		statements[i] = s
	}
	return statements, nil
}

// questionsAtOnce bounds what the judge is asked about single statements.
const questionsAtOnce = 16

// label has the pipeline label each statement against the passages that bear on it.
func label(ctx context.Context, j judge.Judge, answer Text, statements []statement) error {
	asked := make([]score.Statement, len(statements))
	err := parallel.Each(ctx, len(statements), questionsAtOnce, func(ctx context.Context, i int) error {
		s := &statements[i]
		err := s.excuse(ctx, j)
		asked[i] = score.Citing(judge.StatementOf(s.Piece, s.evidence))
		asked[i].Code = s.Code
		return err
	})
	if err != nil {
		return err
	}
	found, _, err := score.Claims(ctx, j, judge.Reply{Text: answer.Content}, asked)
	if err != nil {
		return err
	}
	return parallel.Each(ctx, len(statements), questionsAtOnce, func(ctx context.Context, i int) error {
		statements[i].found = found[i]
		return statements[i].findAction(ctx, j)
	})
}
