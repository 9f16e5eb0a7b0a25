package leaderboard

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"citetrap/judge"
	"citetrap/run"
)

// Judged is what one row of a board stands for: a run, or the trials of one model, under one judge.
type Judged struct {
	Name, Dir string
	Runs      []*run.Run
	Judge     judge.Identity

	names map[string]string
}

// Judged opens a run or a folder of trials. judgeName is as for run.JudgesNamed. A trial without that judge counts as missing.
func (f Folders) Judged(dir, judgeName string) (*Judged, error) {
	all, err := contendersIn(dir)
	if err != nil {
		return nil, err
	}
	if all, err = keepJudgesNamed(all, judgeName); err != nil {
		return nil, fmt.Errorf("%s: %w", dir, err)
	}
	identity := chooseJudges(all)
	j := &Judged{Name: f.Names[dir], Dir: dir, Judge: identity, names: f.Names}
	for _, c := range slices.DeleteFunc(all, func(c *contender) bool { return c.chosen.Key() != identity.Key() }) {
		r, err := f.Open(c.dir)
		if err != nil {
			return nil, err
		}
		if j.Runs = append(j.Runs, r); !reflect.DeepEqual(j.Runs[0].Manifest.Settings, r.Manifest.Settings) {
			return nil, fmt.Errorf("%s and %s have other settings, so they are not trials of one model", j.Runs[0].Dir, r.Dir)
		}
	}
	// The tenth trial comes after the ninth.
	slices.SortStableFunc(j.Runs, func(a, b *run.Run) int { return len(a.Dir) - len(b.Dir) })
	return j, nil
}

// IsTrials reports whether it is a folder of trials, though only one may have begun.
func (j *Judged) IsTrials() bool { return j.Dir != j.Runs[0].Dir }

// NameOf returns the name of one of its runs.
func (j *Judged) NameOf(r *run.Run) string { return cmp.Or(j.names[r.Dir], run.Name(r.Dir)) }

// Summary works out the figures.
func (j *Judged) Summary() *Summary {
	s, _ := j.summarize()
	return s
}

func (j *Judged) summarize() (s *Summary, results pooled) {
	if j.IsTrials() {
		s, results = pool(j.Runs, j.Judge)
	} else {
		s, results = summarize(j.Runs[0], j.Judge)
	}
	s.Name = j.Name
	return s, results
}

// Rows returns the questions that have a verdict, trial after trial.
func (j *Judged) Rows() (rows []Row, err error) {
	for _, r := range j.Runs {
		name := j.NameOf(r)
		for _, question := range r.Questions {
			c, err := r.Case(question)
			if err != nil {
				return nil, err
			}
			if verdict := r.Verdict(j.Judge, question.ID); verdict != nil {
				row := newRow(c, verdict)
				row.Run, row.Model, row.Judge = name, r.Manifest.Settings.Model, j.Judge.String()
				rows = append(rows, row)
			}
		}
	}
	return rows, nil
}

// Traces returns a question's trace in each trial that has one. The id is as for TraceOf.
func (j *Judged) Traces(questionID string) (traces []*Trace, err error) {
	for _, r := range j.Runs {
		trace, failure := TraceOf(r, j.Judge, questionID)
		if err = cmp.Or(err, failure); failure == nil {
			trace.Run, traces = j.NameOf(r), append(traces, trace)
		}
	}
	if traces == nil {
		return nil, err
	}
	return traces, nil
}

// TracesAbreast returns the traces of one question in each of some runs. It refuses an id under which they ask different things.
func TracesAbreast(questionID string, sides ...*Judged) ([][]*Trace, error) {
	all := make([][]*Trace, len(sides))
	for i, side := range sides {
		traces, err := side.Traces(questionID)
		if err != nil {
			return nil, err
		}
		if all[i], questionID = traces, traces[0].QuestionID; wordingOf(traces[0].question) != wordingOf(all[0][0].question) {
			return nil, fmt.Errorf("question %s is not compared, since %s has another text or gold answer for it than %s", questionID, side.Name, sides[0].Name)
		}
	}
	return all, nil
}
