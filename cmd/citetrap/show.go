package main

import (
	"github.com/spf13/cobra"

	"citetrap/internal/records"
	"citetrap/leaderboard"
)

func showCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "show RUN QUESTION_ID",
		Short:   "Print one question's searches, claims and verdict",
		Long:    "Print the trace of one question. The start of its id is enough.",
		Example: "  citetrap show runs/openai-gpt-4o-mini 5a8b57f2 --full",
		Args:    arguments(2, 2),
	}
	judgeName, asJSON := storedJudgeFlag(cmd), jsonFlag(cmd)
	full := cmd.Flags().Bool("full", false, "also print every passage and the model's messages")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		r, identity, err := openJudged(args[0], *judgeName)
		if err != nil {
			return err
		}
		trace, err := leaderboard.TraceOf(r, identity, args[1])
		if err != nil {
			return err
		}
		if *asJSON {
			return records.Print(cmd.OutOrStdout(), trace)
		}
		trace.Print(cmd.OutOrStdout(), *full)
		return nil
	}
	return cmd
}
