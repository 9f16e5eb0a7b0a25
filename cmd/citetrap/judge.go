package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"citetrap/internal/cache"
	"citetrap/internal/spend"
	"citetrap/leaderboard"
	"citetrap/run"
	"citetrap/run/play"
)

func judgeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "judge RUN...",
		Short: "Score finished runs with another judge",
		Long: `Score runs again, without their corpus and without calling any analyst. Earlier
verdicts are kept beside the new ones. A folder of runs stands for all of them.`,
		Example: `  citetrap judge runs
  citetrap judge theirs --fresh
  citetrap judge runs/openai-gpt-6-luna --judge llm:anthropic/claude-sonnet-5-5`,
		Args: arguments(1, -1),
	}
	scoringFlags, report := addScoringFlags(cmd), newReporter(cmd)
	fresh := cmd.Flags().Bool("fresh", false, "set all stored verdicts aside, use no cache, and report the verdicts that differ")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := report.check(); err != nil {
			return err
		}
		dirs, err := run.FindBelow(args...)
		if err != nil {
			return err
		}
		// A lone run is checked before a model is fetched. Of several, the others may still need it.
		scoringFlags.judge.options.Texts = func() []string {
			if len(dirs) == 1 {
				if r, err := run.Open(dirs[0]); err == nil {
					return textsOfRun(r)
				}
			}
			return nil
		}
		s, err := scoringFlags.open(cmd)
		if err != nil {
			return err
		}
		defer s.Close()
		if *fresh {
			cache.Distrust()
		}
		var problems []error
		for _, dir := range dirs {
			if cmd.Context().Err() == nil {
				problems = append(problems, judgeRun(cmd, dir, s, report, *fresh))
			}
		}
		return errors.Join(append(problems, report.finish(len(dirs) > 1))...)
	}
	return cmd
}

func judgeRun(cmd *cobra.Command, dir string, s *judging, report *reporter, fresh bool) error {
	lock := run.Lock
	if fresh {
		lock = run.LockUnjudged
	}
	w, err := lock(dir)
	if err != nil {
		return err
	}
	defer w.Close()
	if err := s.judge.Identity().Kind.CheckLanguage(textsOfRun(w.Run)); err != nil {
		return fmt.Errorf("%s: %w", dir, err)
	}
	if err := play.CheckJudge(s.judge, w.Questions, s.pace); err != nil {
		return err
	}
	if fresh {
		return judgeAfresh(cmd, w, s, report)
	}
	return judgeAndReport(cmd, w, s, report)
}

func judgeAfresh(cmd *cobra.Command, w *run.Writer, s *judging, report *reporter) error {
	var setAside string
	err := play.JudgeAfresh(cmd.Context(), w, s.judge, s.pace, func() (err error) {
		if err = leaderboard.Forget(w.Dir); err == nil {
			setAside, err = w.SetVerdictsAside()
		}
		return err
	})
	if !w.HasJudge(s.judge.Identity()) {
		return err
	}
	var recheck *leaderboard.Recheck
	if setAside != "" {
		recheck = leaderboard.NewRecheck(w.Run, setAside)
	}
	return report.add(w.Run, s.judge.Identity(), recheck, err)
}

// judgeAndReport returns an error only if the judge could not begin.
func judgeAndReport(cmd *cobra.Command, w *run.Writer, s *judging, report *reporter) error {
	err := play.Judge(cmd.Context(), w, s.judge, s.pace)
	if !w.HasJudge(s.judge.Identity()) {
		if errors.Is(err, spend.ErrBudget) {
			return failed(err)
		}
		return err
	}
	return report.add(w.Run, s.judge.Identity(), nil, err)
}
