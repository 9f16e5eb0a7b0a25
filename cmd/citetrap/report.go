package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"citetrap/corpus"
	"citetrap/internal/records"
	"citetrap/internal/terminal"
	"citetrap/judge"
	"citetrap/leaderboard"
	"citetrap/run"
	"citetrap/score"
)

const defaultRunsDir = "runs"

// storedJudgeFlag is --judge for the commands that report.
func storedJudgeFlag(cmd *cobra.Command) *string {
	return cmd.Flags().String("judge", "", "whose stored verdicts to use: llm, nli, text, gold, or one judge by name (default: the best that each table's runs share)")
}

// reporter prints the summaries of the runs that a command fills, and decides its exit code.
type reporter struct {
	cmd      *cobra.Command
	asJSON   *bool
	required *[]string

	requirements []leaderboard.Requirement
	summaries    []*leaderboard.Summary
	failures     []error
}

func newReporter(cmd *cobra.Command) *reporter {
	return &reporter{
		cmd: cmd, asJSON: jsonFlag(cmd).asJSON,
		required: cmd.Flags().StringArray("require", nil, "exit 1 unless a figure or a count meets a `BOUND`, such as 'ideal_rate>=0.6' or 'invented<=0'; may be repeated"),
	}
}

// check reads the flags, so that a slip in them costs nothing.
func (r *reporter) check() error {
	for _, text := range *r.required {
		requirement, err := leaderboard.ParseRequirement(text)
		if err != nil {
			return fmt.Errorf("--require %w", err)
		}
		r.requirements = append(r.requirements, requirement)
	}
	return nil
}

// add reports a run, which stopped early if stopped is not nil.
func (r *reporter) add(filled *run.Run, identity judge.Identity, stopped error) {
	r.addSummary(leaderboard.Refresh(filled, identity), filled.Dir, filled, stopped)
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
	for _, requirement := range r.requirements {
		r.failures = append(r.failures, requirement.Check(summary))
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
	if failure := errors.Join(r.failures...); failure != nil {
		return failed(failure)
	}
	return err
}

func notice(cmd *cobra.Command, text any) {
	fmt.Fprintln(cmd.ErrOrStderr(), terminal.Block(fmt.Sprint(text)))
}
