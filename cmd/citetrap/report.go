package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"citetrap/corpus"
	"citetrap/internal/records"
	"citetrap/internal/spend"
	"citetrap/internal/terminal"
	"citetrap/judge"
	"citetrap/leaderboard"
	"citetrap/run"
	"citetrap/score"
	"citetrap/score/correction"
)

const defaultRunsDir = "runs"

// verdictFlags are --judge and --corrections for the commands that report.
func verdictFlags(cmd *cobra.Command) *leaderboard.Verdicts {
	verdicts := &leaderboard.Verdicts{}
	storedJudgeFlag(cmd, &verdicts.Judge)
	correctionsFlag(cmd, &verdicts.Corrections)
	return verdicts
}

func storedJudgeFlag(cmd *cobra.Command, name *string) {
	cmd.Flags().StringVar(name, "judge", "", "use the saved verdicts of this `JUDGE`: llm, nli, text, gold or a full name (default: the best that the runs share)")
}

func correctionsFlag(cmd *cobra.Command, corrections **correction.Set) {
	path := cmd.Flags().String("corrections", "", "follow the corrections in this `FILE`, which 'citetrap correct' writes")
	beforeRun(cmd, func() (err error) {
		*corrections, err = correction.Read(*path)
		return err
	})
}

// reporter prints the summaries of the runs that a command fills, and decides its exit code.
type reporter struct {
	output
	corrections *correction.Set
	// showsWorst ends a summary with the replies that have most faults.
	showsWorst bool

	requirements []leaderboard.Requirement
	summaries    []*leaderboard.Summary
	failures     []error
}

func newReporter(cmd *cobra.Command) *reporter {
	r := &reporter{output: jsonFlag(cmd)}
	correctionsFlag(cmd, &r.corrections)
	required := cmd.Flags().StringArray("require", nil, "exit 1 unless a figure or a count meets a `BOUND`, such as 'ideal_rate>=0.6' or 'invented<=0'; may be repeated")
	beforeRun(cmd, func() error {
		for _, text := range *required {
			requirement, err := leaderboard.ParseRequirement(text)
			if err != nil {
				return fmt.Errorf("--require %w", err)
			}
			r.requirements = append(r.requirements, requirement)
		}
		return nil
	})
	return r
}

// add reports a run, which stopped early if stopped is not nil. recheck may be nil too.
func (r *reporter) add(filled *run.Run, identity judge.Identity, recheck *leaderboard.Recheck, stopped error) error {
	filled, err := filled.Corrected(r.corrections)
	if err != nil {
		return err
	}
	summary := leaderboard.Refresh(filled, identity)
	summary.Recheck = recheck
	r.addSummary(summary, filled.Dir, filled, stopped)
	if r.showsWorst && !*r.asJSON && r.cmd.Context().Err() == nil {
		return leaderboard.PrintWorst(r.cmd.OutOrStdout(), filled, identity)
	}
	return nil
}

// addSummary is add for the run or the trials in dir. short is a run to explain a shortfall by, if there is one.
func (r *reporter) addSummary(summary *leaderboard.Summary, dir string, short *run.Run, stopped error) {
	interrupted := r.cmd.Context().Err() != nil
	if !*r.asJSON && !interrupted && summary.Scored > 0 {
		if len(r.summaries) > 0 {
			fmt.Fprintln(r.cmd.OutOrStdout())
		}
		summary.Print(r.cmd.OutOrStdout(), dir)
	}
	r.summaries = append(r.summaries, summary)
	if interrupted {
		stopped = errors.New("interrupted")
	}
	if stopped != nil || !summary.Complete {
		shortfall := leaderboard.Shortfall(dir, summary, short)
		r.failures = append(r.failures, stopped, fmt.Errorf("%s; %s", shortfall, r.remedy(short, shortfall)))
		return
	}
	failure := leaderboard.Require(summary, r.requirements)
	if r.failures = append(r.failures, failure); failure == nil && len(r.requirements) > 0 {
		r.cmd.PrintErrln(terminal.Line(summary.Name), "meets every bound of --require.")
	}
}

func (r *reporter) remedy(filled *run.Run, shortfall string) string {
	if strings.Contains(shortfall, score.TextAbsent) {
		return "then score the file into a new folder"
	}
	if r.cmd.Name() != "run" && slices.ContainsFunc(filled.Questions, func(q corpus.Question) bool { return !filled.Played(q.ID) }) {
		return "judging cannot finish it: resume it with the command that began it"
	}
	if fresh, _ := r.cmd.Flags().GetBool("fresh"); fresh {
		return "run the command without --fresh to resume"
	}
	return "run the same command again to resume"
}

// finish prints one summary as a JSON object, or else an array, and returns what failed.
func (r *reporter) finish(several bool) error {
	var err error
	switch {
	case !*r.asJSON || len(r.summaries) == 0:
	case several:
		err = records.Print(r.cmd.OutOrStdout(), r.summaries)
	default:
		err = records.Print(r.cmd.OutOrStdout(), r.summaries[0])
	}
	return cmp.Or(failed(errors.Join(withoutRepeats(r.failures)...)), err)
}

// withoutRepeats says once what stopped several runs.
func withoutRepeats(errs []error) []error {
	said := map[string]bool{}
	return slices.DeleteFunc(errs, func(err error) bool {
		if errors.Is(err, spend.ErrBudget) {
			err = spend.ErrBudget // whichever call met it
		}
		repeated := said[fmt.Sprint(err)]
		said[fmt.Sprint(err)] = true
		return repeated
	})
}

func notice(cmd *cobra.Command, text string) {
	fmt.Fprintln(cmd.ErrOrStderr(), terminal.Block(text))
}
