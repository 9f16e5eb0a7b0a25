package leaderboard

import (
	"citetrap/judge"
	"citetrap/run"
	"citetrap/score/correction"
)

// Overruling is a person's word on one claim of a run.
type Overruling struct {
	QuestionID string `json:"question_id"`
	// Claim counts from 1.
	Claim int    `json:"claim"`
	Label string `json:"label"`
	Note  string `json:"note"`
}

// Correct saves an overruling in a file of corrections, and returns the question's trace under that file.
func Correct(path string, r *run.Run, identity judge.Identity, o Overruling) (*Trace, error) {
	r = r.AsJudged()
	c, verdict, err := judgedCase(r, identity, o.QuestionID)
	if err != nil {
		return nil, err
	}
	if err := correction.Save(path, c, verdict, o.Claim, o.Label, o.Note); err != nil {
		return nil, err
	}
	corrections, err := correction.Read(path)
	if err == nil {
		r, err = r.Corrected(corrections)
	}
	if err != nil {
		return nil, err
	}
	return TraceOf(r, identity, c.Question.ID)
}
