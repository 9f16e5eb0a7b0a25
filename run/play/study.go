package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"citetrap/internal/spend"
	"citetrap/internal/terminal"
	"citetrap/judge"
	"citetrap/judge/judges"
)

const slowCheck = 5 * time.Second

// Pace bounds how runs are filled. It may change from one sitting to the next.
type Pace struct {
	// Concurrency is for each address that models are served at.
	Concurrency int
	// MaxCost is in US dollars, for the analysts and the judge of all the runs, over all their sittings; zero is no bound.
	MaxCost float64
	// Progress shows how far the work is.
	Progress io.Writer
}

// Study is runs that advance together, question by question, under one budget. Call Fill, then Close.
type Study struct {
	Jobs  []*Job
	Judge judge.Judge
	Pace
}

// Fill plays and judges the questions that the runs lack. It returns an error only for what it finds before
// any is played: other settings or another writer in a folder, a missing price, a wrong key. Each job tells how it ended.
func (s *Study) Fill(ctx context.Context) error {
	s.Progress = cmp.Or(s.Progress, io.Discard)
	budget := &spend.Budget{Limit: s.MaxCost}
	for _, j := range s.Jobs {
		if err := j.prepare(newLedger(budget, s.Judge), s.Pace); err != nil {
			return err
		}
	}
	if err := s.check(ctx); err != nil {
		return s.stopAtCheck(err)
	}
	for _, j := range s.Jobs {
		if err := j.begin(); err != nil {
			return err
		}
	}
	fill(ctx, s.Jobs, s.Pace)
	for _, j := range s.Jobs {
		j.end()
	}
	return nil
}

// stopAtCheck makes a spent budget the result of the runs that exist, so that they are still reported.
func (s *Study) stopAtCheck(err error) error {
	if !errors.Is(err, spend.ErrBudget) || !slices.ContainsFunc(s.Jobs, func(j *Job) bool { return j.Run() != nil }) {
		return err
	}
	for _, j := range s.Jobs {
		j.stopped = err
	}
	return nil
}

// check calls the models that the runs will need.
func (s *Study) check(ctx context.Context) error {
	playing := slices.DeleteFunc(slices.Clone(s.Jobs), func(j *Job) bool { return !j.needsAnalyst() })
	if len(playing) > 0 {
		return s.checkModels(ctx, playing)
	}
	var passed bool
	for _, j := range s.Jobs {
		if err := j.checkJudge(ctx, &passed); err != nil {
			return err
		}
	}
	return nil
}

// checkModels makes one call to the judge, and one to each model under each set of rules, however many runs it has.
func (s *Study) checkModels(ctx context.Context, jobs []*Job) error {
	// Even the check of an analyst is paid for.
	if err := judges.Load(ctx, s.Judge); err != nil {
		return err
	}
	firstLike := func(j *Job) *Job {
		return jobs[slices.IndexFunc(jobs, func(other *Job) bool { return j.Analyst.sameAs(other.Analyst) })]
	}
	var checks errgroup.Group
	for _, j := range jobs {
		if firstLike(j) == j {
			checks.Go(func() error { return j.check(ctx, s.Progress) })
		}
	}
	checks.Go(func() error { return judges.Check(jobs[0].ledger.pays(ctx), s.Judge) })
	if err := checks.Wait(); err != nil {
		return err
	}
	for _, j := range jobs {
		if first := firstLike(j); first == j {
			for _, adaptation := range j.Analyst.Adaptations() {
				fmt.Fprintf(s.Progress, "For %s, %s.\n", terminal.Line(j.Analyst.Name()), adaptation)
			}
		} else if j.Analyst.model != nil {
			j.Analyst.model.SettleLike(first.Analyst.model)
		}
	}
	return nil
}

// Close gives up the folders.
func (s *Study) Close() (err error) {
	for _, j := range s.Jobs {
		err = errors.Join(err, j.close())
	}
	return err
}
