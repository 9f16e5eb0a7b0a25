package main

import (
	"io"

	"github.com/spf13/cobra"

	"citetrap/leaderboard"
	"citetrap/run"
)

func showCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "show RUN QUESTION_ID",
		Short: "Show why one question passed or failed",
		Long: `Say PASS or FAIL for one question of a run, and print each claim with its label. The start of the id is enough.
To pass, no claim may be at fault, and the answer must be right if the right one is known.`,
		Example: "  citetrap show runs/openai-gpt-6-luna 5a8b57f2 --full",
		Args:    arguments(2, 2),
	}
	verdicts, out := verdictFlags(cmd), jsonFlag(cmd)
	full := cmd.Flags().Bool("full", false, "also print the other judges' verdicts, the searches, the model's messages and the cost")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		r, err := run.OpenCorrected(args[0], verdicts.Corrections)
		if err != nil {
			return err
		}
		identity, err := r.ChooseJudge(verdicts.Judge)
		if err != nil {
			return err
		}
		trace, err := leaderboard.TraceOf(r, identity, args[1])
		if err != nil {
			return err
		}
		return out.print(trace, func(w io.Writer) { trace.Print(w, *full) })
	}
	return cmd
}
