package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"citetrap/corpus"
	"citetrap/judge"
	"citetrap/leaderboard"
	"citetrap/run"
	"citetrap/run/play"
)

// rows returns the jobs of each model on each corpus: a run, or its trials.
func (f *runFlags) rows(analysts []*play.Analyst, indexes []*corpus.Index, j judge.Identity) (rows [][]*play.Job, err error) {
	var dirs []string
	for c, ix := range indexes {
		for m, model := range f.analysts.models {
			job := f.each
			job.Dir, job.Index, job.Analyst = f.out, ix, analysts[m]
			job.Command = recordedCommand(f.analysts.cmd, model, f.corpora[c], j.String())
			if f.out == "" || len(analysts)*len(indexes) > 1 {
				job.Dir = filepath.Join(cmp.Or(f.out, defaultRunsDir), run.FolderName(model, ix.Corpus().Info.Name))
			}
			if slices.Contains(dirs, job.Dir) {
				return nil, fmt.Errorf("two of the runs would be saved in %s; name each model and corpus once", job.Dir)
			}
			jobs, err := trialsOf(job, f.trials)
			if err != nil {
				return nil, err
			}
			dirs, rows = append(dirs, job.Dir), append(rows, jobs)
		}
	}
	return rows, nil
}

// trialsOf turns a job into one for each trial under its folder. With 0 trials it stays as it is.
func trialsOf(whole play.Job, trials int) (jobs []*play.Job, err error) {
	switch planned := run.Trials(whole.Dir); {
	case trials == 0 && planned > 0:
		return nil, fmt.Errorf("%s holds trials; go on with --trials %d, or name a new folder with --out", whole.Dir, planned)
	case trials == 0:
		return []*play.Job{&whole}, nil
	case run.Is(whole.Dir):
		return nil, run.TakenError(whole.Dir + " holds a single run, not trials")
	}
	whole.Trials = run.TrialsBegun(whole.Dir, trials)
	for n := range whole.Trials {
		jobs = append(jobs, new(whole))
		jobs[n].Dir = run.TrialDir(whole.Dir, n+1)
	}
	return jobs, nil
}

// addRow reports a run or its trials, unless they never began.
func (r *reporter) addRow(jobs []*play.Job, study *play.Study) error {
	first, identity := jobs[0], study.Judge.Identity()
	if first.Run() == nil {
		r.failures = append(r.failures, first.Stopped())
		return nil
	}
	if first.Trials == 0 {
		return r.add(first.Run(), identity, nil, first.Stopped())
	}
	// short is the first trial that falls short.
	var short *run.Run
	var stopped error
	for _, job := range jobs {
		if stopped = cmp.Or(stopped, job.Stopped()); job.Run() != nil && !leaderboard.Refresh(job.Run(), identity).Complete {
			short = cmp.Or(short, job.Run())
		}
	}
	dir := filepath.Dir(first.Dir)
	trials, err := leaderboard.NewFolders(leaderboard.Verdicts{Corrections: r.corrections}, dir).Judged(dir, identity.Digest())
	if err == nil {
		r.addSummary(trials.Summary(), dir, short, stopped)
	}
	return err
}
