package ledger

import (
	"context"
	"slices"
	"strings"

	"citetrap/corpus"
	"citetrap/internal/prose"
	"citetrap/judge"
	"citetrap/score"
	"citetrap/verify"
)

// statement is a piece of the answer, with what the exact checks find in it.
type statement struct {
	prose.Piece
	lines [2]int
	// language is what the fence of a block of code names.
	language   string
	references []reference
	deed       deed
	// afterDeed says that it claims an action, or stands close enough behind one to report its result.
	afterDeed bool
	// absent holds the names in it that a list of their sort lacks, and excuses what it says of others that are lacking.
	absent  []absence
	excuses []string
}

// Check writes an answer's ledger and grades it.
func Check(ctx context.Context, answer Text, sources []Text, j judge.Judge) (Report, error) {
	l, err := readLibrary(sources)
	if err != nil {
		return Report{}, err
	}
	defer l.passages.Close()
	statements, err := l.statementsOf(answer)
	if err != nil {
		return Report{}, err
	}
	if err := excuse(ctx, j, statements); err != nil {
		return Report{}, err
	}
	claims, err := l.ledger(ctx, j, answer, statements)
	if err != nil {
		return Report{}, err
	}
	report := grade(claims)
	report.Judge = j.Identity().String()
	for _, source := range sources {
		report.Sources = append(report.Sources, source.Name)
	}
	return report, nil
}

// resultsWithin is how many lines after an action its results may be reported.
const resultsWithin = 4

// statementsOf cuts the answer, and looks in each piece for references, actions and names.
func (l *library) statementsOf(answer Text) ([]statement, error) {
	pieces, err := prose.CutLong(answer.Content, nil, maxAnswerBytes)
	if err != nil {
		return nil, err
	}
	statements, names := make([]statement, len(pieces)), l.scopeOf(pieces)
	line, at, resultsEnd := 1, 0, 0
	for i, p := range pieces {
		// A comment's piece comes before that of the block which holds it.
		start := p.Words[0]
		line += strings.Count(answer.Content[min(at, start):start], "\n") - strings.Count(answer.Content[start:max(at, start)], "\n")
		at = start
		s := statement{Piece: p, lines: [2]int{line, line + strings.Count(answer.Content[start:p.Words[1]], "\n")}}
		if p.Code {
			s.language = fenceLanguage(answer.Content[:start])
			s.absent = names.absentFromCode(p.Text, s.language)
		} else {
			// A piece's text lacks its links, which may stand anywhere up to the next piece.
			end := len(answer.Content)
			if i+1 < len(pieces) {
				end = max(pieces[i+1].Words[0], p.Words[1])
			}
			s.references, s.deed, s.absent = referencesIn(answer.Content[start:end]), l.deedIn(p.Text), names.absentFromProse(p.Text)
		}
		if s.deed != noDeed {
			resultsEnd = s.lines[1] + resultsWithin
		}
		s.afterDeed = line <= resultsEnd
		statements[i] = s
	}
	return statements, nil
}

// fenceLanguage returns what the last fence of a text names.
func fenceLanguage(before string) string {
	fence := max(strings.LastIndex(before, "```"), strings.LastIndex(before, "~~~"), 0)
	info, _, _ := strings.Cut(before[fence:], "\n")
	language, _, _ := strings.Cut(strings.Trim(info, "`~ "), " ")
	return strings.ToLower(language)
}

// ledger has the pipeline label each statement against the passages that bear on it.
func (l *library) ledger(ctx context.Context, j judge.Judge, answer Text, statements []statement) ([]Claim, error) {
	asked := make([]score.Statement, len(statements))
	for i, s := range statements {
		evidence, err := l.passages.For(s.Text, s.LeadIn+" "+s.Before)
		if err != nil {
			return nil, err
		}
		for _, excuse := range s.excuses {
			evidence = append(slices.Clip(evidence), corpus.Passage{ID: excuse, Text: excuse})
		}
		asked[i] = score.Citing(judge.StatementOf(s.Piece, evidence))
		asked[i].Code = s.Code
	}
	labelled, _, err := score.Claims(ctx, j, judge.Reply{Text: answer.Content}, asked)
	var claims []Claim
	for i, found := range labelled {
		s := statements[i]
		for _, r := range s.references {
			c := l.checkReference(r)
			c.Claim, c.Lines = verify.Shorten(r.written), s.lines
			claims = append(claims, c)
		}
		if c := l.entry(s, found, asked[i].Evidence); c.Status != "" {
			c.Claim, c.Lines = verify.Shorten(s.Text), s.lines
			claims = append(claims, c)
		}
	}
	return claims, err
}
