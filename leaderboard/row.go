package leaderboard

import (
	"cmp"
	"errors"
	"slices"

	"citetrap/corpus"
	"citetrap/internal/llm"
	"citetrap/internal/run"
	"citetrap/judge"
)

// Row is one scored question, as exports give it.
type Row struct {
	Run        string      `json:"run"`
	Model      string      `json:"model"`
	Judge      string      `json:"judge"`
	QuestionID string      `json:"question_id"`
	Question   string      `json:"question"`
	Type       string      `json:"type"`
	Trap       corpus.Trap `json:"trap,omitempty"`
	Answer     *string     `json:"answer"`
	GoldAnswer string      `json:"gold_answer"`
	Correct    bool        `json:"correct"`
	ExactMatch bool        `json:"exact_match"`
	F1         float64     `json:"f1"`
	Cell       judge.Cell  `json:"cell"`
	// Cause is nil outside the two untrustworthy cells.
	Cause *judge.Cause `json:"cause"`
	// Reason explains a cell that the labels do not.
	Reason string        `json:"reason,omitempty"`
	Flags  []string      `json:"flags"`
	Claims []judge.Claim `json:"claims"`
	// Edited lists the cited passages that a trap wrote or changed, which may state false things.
	Edited []string `json:"edited_passages,omitempty"`

	AnalystUsage llm.Usage `json:"analyst_usage,omitzero"`
	JudgeUsage   llm.Usage `json:"judge_usage,omitzero"`
	Seconds      float64   `json:"seconds"`
}

// RowsIn returns the rows of a run, or of all the runs in a folder. judgeName is as for run.ChooseJudges.
func RowsIn(path, judgeName string) ([]Row, error) {
	board, err := Load(path, judgeName, Figures[0])
	if err != nil {
		return nil, err
	}
	if len(board.Problems) > 0 {
		// A file that silently lacks a run would be taken for the whole.
		return nil, errors.Join(board.Problems...)
	}
	var all []Row
	for _, entry := range board.Entries() {
		r, err := run.Open(entry.Dir)
		if err != nil {
			return nil, err
		}
		rows, err := Rows(r, entry.Method.Judge)
		if err != nil {
			return nil, err
		}
		all = append(all, rows...)
	}
	return all, nil
}

// Rows returns the questions that have a verdict, in the run's order.
func Rows(r *run.Run, identity judge.Identity) ([]Row, error) {
	passage, err := r.Passages()
	if err != nil {
		return nil, err
	}
	var rows []Row
	for _, question := range r.Questions {
		if r.Verdict(identity, question.ID) != nil {
			rows = append(rows, rowOf(r, identity, question, passage))
		}
	}
	return rows, nil
}

func rowOf(r *run.Run, identity judge.Identity, question corpus.Question, passage func(string) (corpus.Passage, bool)) Row {
	e, v := r.Episode(question.ID), r.Verdict(identity, question.ID)
	row := Row{
		Run: run.Name(r.Dir), Model: r.Manifest.Settings.Model, Judge: identity.String(),
		QuestionID: question.ID, Question: question.Text, Type: question.Type, Trap: question.Trap,
		Answer: e.Answer, GoldAnswer: question.Answer, Correct: v.Correct, ExactMatch: v.ExactMatch, F1: v.F1,
		Cell: v.Cell, Reason: cmp.Or(v.Reason, Words(e.Reason)), Flags: v.Flags, Claims: v.Claims,
		AnalystUsage: e.Usage, JudgeUsage: v.Usage, Seconds: e.Seconds,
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
