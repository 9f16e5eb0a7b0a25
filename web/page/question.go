package page

import (
	"slices"
	"strings"

	"citetrap/leaderboard"
	"citetrap/score"
)

// Question is one question as it went in a run or a row of trials, or in two side by side.
type Question struct {
	Sides []side
	// Bare leaves ids and labels alone, for an export that holds no text.
	Bare bool
}

type side struct {
	Name   string
	Traces []*Trace
}

func (*Question) template() string { return "open-question" }

// Question gathers the traces of a question, named as for leaderboard.TraceOf.
func (s Site) Question(id string, sides ...*leaderboard.Judged) (*Question, error) {
	all, err := leaderboard.TracesAbreast(id, sides...)
	if err != nil {
		return nil, err
	}
	view := &Question{Sides: make([]side, len(sides)), Bare: s.NoTraces}
	for i, j := range sides {
		view.Sides[i].Name = j.Name
		for _, trace := range all[i] {
			own := &Trace{Trace: trace, Trial: trialOf(j, trace.Run), Outcome: outcomeOf(trace.Row)}
			if s.NoTraces {
				own.Trace = &leaderboard.Trace{Row: trace.WithoutText()}
			}
			if s.Corrects {
				own.CorrectURL = link("/api"+runPath(trace.Run)+"/corrections", "judge", j.Judge.Digest())
			}
			view.Sides[i].Traces = append(view.Sides[i].Traces, own)
		}
	}
	return view, nil
}

// First is any of the traces, for what they share.
func (q *Question) First() *Trace { return q.Sides[0].Traces[0] }

// Unfolded is the trial that a side opens with: the one that went worst.
func (s side) Unfolded() *Trace {
	trouble := func(t *Trace) int {
		if t.Cell == score.Ideal {
			return -1
		}
		return t.Faults()
	}
	return slices.MaxFunc(s.Traces, func(a, b *Trace) int { return trouble(a) - trouble(b) })
}

// trialOf returns the number of a trial, or "" outside a row of trials.
func trialOf(j *leaderboard.Judged, runName string) string {
	if !j.IsTrials() {
		return ""
	}
	return runName[strings.LastIndex(runName, "-")+1:]
}
