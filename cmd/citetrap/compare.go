package main

import (
	"cmp"
	"io"

	"github.com/spf13/cobra"

	"citetrap/internal/terminal"
	"citetrap/leaderboard"
)

func compareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare RUN RUN...",
		Short: "Test whether the gap between runs is more than chance",
		Long:  `Compare runs, or folders of trials, on the questions that they share, and say what else differs.`,
		Example: `  citetrap compare runs/before runs/after
  citetrap compare runs/before runs/after --fail-on-regression ideal_rate
  citetrap compare runs/main runs/change --max-newly-failing 0 --markdown > comment.md`,
		Args: arguments(2, -1),
	}
	verdicts, out, flags := verdictFlags(cmd), jsonFlag(cmd), cmd.Flags()
	var gate leaderboard.Gate
	metric := flags.String("fail-on-regression", "", "exit 1 if a later run is significantly worse than the first on this `FIGURE`")
	mostFailing := flags.Int("max-newly-failing", 0, "exit 1 if a later run fails more than `N` questions that the first passed, noise or not")
	flags.BoolVar(&gate.AllowMissing, "allow-missing", false, "let a later run pass the gate though it dropped or changed questions")
	markdown := flags.Bool("markdown", false, "print Markdown, with the questions that newly fail")
	cmd.MarkFlagsMutuallyExclusive("json", "markdown")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if flags.Changed("fail-on-regression") {
			if gate.Metric, err = leaderboard.Metric(*metric); err != nil {
				return err
			}
		}
		if flags.Changed("max-newly-failing") {
			gate.MaxNewlyFailing = mostFailing
		}
		comparisons, err := leaderboard.NewFolders(*verdicts, args...).Compare(args...)
		if err != nil {
			return err
		}
		var warnings []string
		var failure error
		gated := gate.Metric.Name != "" || gate.MaxNewlyFailing != nil
		if gated {
			warnings, failure = gate.Check(comparisons)
		}
		err = out.print(comparisons, func(w io.Writer) {
			if gated && *markdown {
				leaderboard.PrintGate(w, warnings, failure)
			}
			leaderboard.PrintComparisons(w, *markdown, comparisons, terminal.Quote(args...))
		})
		for _, warning := range warnings {
			notice(cmd, warning)
		}
		return cmp.Or(failed(failure), err)
	}
	return cmd
}
