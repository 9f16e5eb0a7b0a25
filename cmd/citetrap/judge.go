package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"citetrap/internal/cache"
	"citetrap/internal/spend"
	"citetrap/judge"
	"citetrap/judge/judges"
	"citetrap/leaderboard"
	"citetrap/run"
	"citetrap/run/play"
)

func judgeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "judge RUN...",
		Short: "Score finished runs with another judge",
		Long: `Judge the saved answers of runs again. The models that wrote them are not called, and the
earlier verdicts are kept. Name runs, or a folder that holds them.`,
		Example: `  citetrap judge runs
  citetrap judge theirs --fresh
  citetrap judge runs/openai-gpt-6-luna --judge llm:anthropic/claude-sonnet-5-5`,
		Args: arguments(1, -1),
	}
	scoring, report := addScoringFlags(cmd), newReporter(cmd)
	fresh := cmd.Flags().Bool("fresh", false, "trust no saved or cached verdict: judge everything again, and list the verdicts that differ")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		dirs, err := run.FindBelow(args...)
		if err != nil {
			return err
		}
		// A lone run is checked before a model is fetched. Of several, the others may still need it.
		j, err := scoring.open(unbounded, func() []string {
			if len(dirs) == 1 {
				if r, err := run.Open(dirs[0]); err == nil {
					return textsOfRun(r)
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
		defer judges.Close(j)
		if *fresh {
			cache.Distrust()
		}
		// A budget is shared, so its runs advance together. Without one, a run at a time needs less memory.
		together := 1
		if scoring.budget.Limit > 0 {
			together = len(dirs)
		}
		var problems []error
		for some := range slices.Chunk(dirs, together) {
			if cmd.Context().Err() == nil {
				problems = append(problems, judgeRuns(cmd.Context(), some, j, scoring.pace(), report, *fresh)...)
			}
		}
		return errors.Join(append(withoutRepeats(problems), report.finish(len(dirs) > 1))...)
	}
	return cmd
}

func judgeRuns(ctx context.Context, dirs []string, j judge.Judge, pace play.Pace, report *reporter, fresh bool) (problems []error) {
	var runs []*run.Writer
	for _, dir := range dirs {
		w, err := lockForJudging(dir, j, pace, fresh)
		if problems = append(problems, err); err == nil {
			defer w.Close()
			runs = append(runs, w)
		}
	}
	var discard func(*run.Writer) error
	setAside := map[*run.Writer]string{}
	if fresh {
		discard = func(w *run.Writer) (err error) {
			if err = leaderboard.Forget(w.Dir); err == nil {
				setAside[w], err = w.SetVerdictsAside()
			}
			return err
		}
	}
	for i, stopped := range play.JudgeTogether(ctx, runs, j, pace, discard) {
		problems = append(problems, report.addJudged(runs[i], j, setAside[runs[i]], stopped))
	}
	return problems
}

func lockForJudging(dir string, j judge.Judge, pace play.Pace, fresh bool) (*run.Writer, error) {
	lock := run.Lock
	if fresh {
		lock = run.LockUnjudged
	}
	w, err := lock(dir)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(j.Identity().Kind.CheckLanguage(textsOfRun(w.Run)), play.CheckJudge(j, w.Questions, pace)); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", dir, err), w.Close())
	}
	return w, nil
}

// addJudged compares the verdicts with those in the folder setAside, if there is one. It fails if the judge could not begin.
func (r *reporter) addJudged(w *run.Writer, j judge.Judge, setAside string, stopped error) error {
	switch {
	case w.HasJudge(j.Identity()):
	case errors.Is(stopped, spend.ErrBudget):
		return failed(stopped)
	default:
		return stopped
	}
	var recheck *leaderboard.Recheck
	if setAside != "" {
		recheck = leaderboard.NewRecheck(w.Run, setAside)
	}
	return r.add(w.Run, j.Identity(), recheck, stopped)
}
