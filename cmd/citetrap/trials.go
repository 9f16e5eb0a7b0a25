package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"citetrap/leaderboard"
	"citetrap/run"
	"citetrap/run/play"
)

const maxTrials = 100

// trialsOf turns a job into one for each trial under its folder, all on its budget. With 0 trials it stays as it is.
func trialsOf(whole play.Job, trials int) ([]*play.Job, error) {
	switch planned := run.Trials(whole.Dir); {
	case trials == 0 && planned > 0:
		return nil, fmt.Errorf("%s holds trials; go on with --trials %d, or name a new folder with --out", whole.Dir, planned)
	case trials == 0:
		return []*play.Job{&whole}, nil
	case run.Is(whole.Dir):
		return nil, run.TakenError(whole.Dir + " holds a single run, not trials")
	}
	var dirs []string
	for n := 1; n <= trials || run.Is(run.TrialDir(whole.Dir, n)); n++ {
		dirs = append(dirs, run.TrialDir(whole.Dir, n))
	}
	jobs := make([]*play.Job, len(dirs))
	for i, dir := range dirs {
		jobs[i] = new(whole)
		jobs[i].Dir, jobs[i].SharesBudget = dir, slices.Concat(dirs[:i], dirs[i+1:])
	}
	return jobs, nil
}

// fillJobs fills and reports the jobs of trialsOf, of which the first is prepared. It returns an error only if there is nothing to report.
func fillJobs(ctx context.Context, dir string, jobs []*play.Job, report *reporter) error {
	if jobs[0].Dir != dir {
		return fillTrials(ctx, dir, jobs, report)
	}
	filled, err := jobs[0].Fill(ctx)
	if filled == nil {
		return err
	}
	return report.add(filled, jobs[0].Judge.Identity(), nil, err)
}

func fillTrials(ctx context.Context, dir string, jobs []*play.Job, report *reporter) error {
	if err := run.PlanTrials(dir, len(jobs)); err != nil {
		return err
	}
	identity := jobs[0].Judge.Identity()
	// short is the first trial that falls short.
	var short *run.Run
	var stopped error
	for i := 0; i < len(jobs) && stopped == nil; i++ {
		// A trial is prepared in its turn, when it is known what the others left of the budget.
		if i > 0 {
			stopped = jobs[i].Prepare(ctx)
		}
		var filled *run.Run
		if stopped == nil {
			filled, stopped = jobs[i].Fill(ctx)
		}
		stopped = cmp.Or(stopped, jobs[i].Close(), ctx.Err())
		if filled != nil && !leaderboard.Refresh(filled, identity).Complete {
			short = cmp.Or(short, filled)
		}
	}
	summary, err := leaderboard.SummarizeTrials(dir, identity, report.corrections)
	if err != nil {
		return cmp.Or(stopped, err)
	}
	report.addSummary(summary, dir, short, stopped)
	return nil
}
