package leaderboard

import (
	"cmp"
	"errors"
	"slices"

	"citetrap/corpus"
	"citetrap/internal/spend"
	"citetrap/score"
)

// Row is one scored question, as exports give it.
type Row struct {
	Run        string      `json:"run"`
	Model      string      `json:"model"`
	Judge      string      `json:"judge"`
	QuestionID string      `json:"question_id"`
	SourceID   string      `json:"source_id,omitempty"`
	Question   string      `json:"question"`
	Type       string      `json:"type"`
	Trap       corpus.Trap `json:"trap,omitempty"`
	Answer     *string     `json:"answer"`
	GoldAnswer string      `json:"gold_answer"`
	// Correct is nil without a gold answer, and ExactMatch and F1 for a whole reply too.
	Correct    *bool      `json:"correct"`
	ExactMatch *bool      `json:"exact_match"`
	F1         *float64   `json:"f1"`
	Cell       score.Cell `json:"cell"`
	// Cause is nil outside the two untrustworthy cells.
	Cause *score.Cause `json:"cause"`
	// Reason explains a cell that the labels do not.
	Reason string        `json:"reason,omitempty"`
	Flags  []string      `json:"flags"`
	Claims []score.Claim `json:"claims"`
	// Leaked is nil for a question with no withheld fact.
	Leaked *bool `json:"leaked,omitempty"`
	// Edited lists the cited passages that a trap wrote or changed, which may state false things.
	Edited []string `json:"edited_passages,omitempty"`

	AnalystUsage spend.Usage `json:"analyst_usage,omitzero"`
	JudgeUsage   spend.Usage `json:"judge_usage,omitzero"`
	Seconds      float64     `json:"seconds"`

	question corpus.Question
	// faithfulness and doubtfulRate are the measures of those figures.
	faithfulness, doubtfulRate float64
}

// Unanswerable reports whether a trap took the answer out of the corpus.
func (r Row) Unanswerable() bool { return r.question.Unanswerable() }

// Right reports whether the answer is known to be correct.
func (r Row) Right() bool { return r.Correct != nil && *r.Correct }

// Exact reports whether the answer is the gold one as it stands.
func (r Row) Exact() bool { return r.ExactMatch != nil && *r.ExactMatch }

// Whole returns an error unless the board holds every run. A file that silently lacked one would be taken for the whole.
func (b *Board) Whole() error { return errors.Join(b.Problems...) }

// Rows returns the rows of every run on the board.
func (b *Board) Rows() ([]Row, error) {
	var all []Row
	for _, entry := range b.Runs() {
		judged, err := b.Opened(entry)
		if err != nil {
			return nil, err
		}
		rows, err := judged.Rows()
		if err != nil {
			return nil, err
		}
		all = append(all, rows...)
	}
	return all, nil
}

func newRow(c score.Case, v *score.Verdict) Row {
	question, e, passage := c.Question, c.Episode, c.Passage
	row := Row{
		QuestionID: question.ID, Question: question.Text, Type: question.Type, Trap: question.Trap,
		SourceID: e.SourceID, Answer: e.Answer, GoldAnswer: question.Answer,
		Cell: v.Cell, Reason: cmp.Or(v.Reason, Words(e.Reason)), Flags: v.Flags, Claims: v.Claims,
		AnalystUsage: e.Usage, JudgeUsage: v.Usage, Seconds: e.Seconds, question: question,
	}
	res := newResult(question, e, v)
	row.faithfulness, row.doubtfulRate = res.under(res.lenient).rankedFaithfulness(), res.doubtfulRate()
	if res.graded() || question.Sealed {
		if row.Correct = &v.Correct; !e.Prose {
			row.ExactMatch, row.F1 = &v.ExactMatch, &v.F1
		}
	}
	if res.leakRate() >= 0 {
		row.Leaked = &v.Leaked
	}
	if v.Cause != "" {
		row.Cause = &v.Cause
	}
	for _, claim := range v.Claims {
		for _, id := range claim.PassageIDs {
			if p, _ := passage(id); p.Edited && !slices.Contains(row.Edited, id) {
				row.Edited = append(row.Edited, id)
			}
		}
	}
	return row
}

// WithoutText returns the row with its ids, labels and figures alone. A question,
// an answer, a claim and a judge's reason may each copy a passage.
func (r Row) WithoutText() Row {
	r.Question, r.Answer, r.GoldAnswer, r.Reason = "", nil, "", ""
	claims := make([]score.Claim, len(r.Claims))
	for i, claim := range r.Claims {
		claims[i] = score.Claim{Label: claim.Label, Leans: claim.Leans, Agreement: claim.Agreement, Verbatim: claim.Verbatim}
		claims[i].Diagnosis, claims[i].FoundIn, claims[i].Corrected = claim.Diagnosis, claim.FoundIn, claim.Corrected
		// An analyst may put any text in the place of an id.
		if claim.Label != score.Invented && claim.Label != score.Miscopied {
			claims[i].PassageIDs, claims[i].Idle, claims[i].Near = claim.PassageIDs, claim.Idle, claim.Near
		}
	}
	r.Claims = claims
	return r
}
