package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"citetrap/internal/records"
	"citetrap/leaderboard"
)

func exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "export RUN|DIR",
		Short:   "Write a run, or a folder of runs, for other tools",
		Example: "  citetrap export runs/openai-gpt-4o-mini --format jsonl",
		Args:    arguments(1, 1),
	}
	judgeName := storedJudgeFlag(cmd)
	format := cmd.Flags().String("format", "jsonl", "jsonl")
	out := cmd.Flags().String("out", "", "`PATH` to write (default: standard output)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *format != "jsonl" {
			return fmt.Errorf("--format takes jsonl, not %q", *format)
		}
		rows, err := leaderboard.RowsIn(args[0], *judgeName)
		if err != nil {
			return err
		}
		if *out == "" {
			return records.PrintLines(cmd.OutOrStdout(), rows)
		}
		return records.WriteLines(*out, rows)
	}
	return cmd
}
