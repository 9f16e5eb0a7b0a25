package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"citetrap/leaderboard"
)

func leaderboardCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "leaderboard [DIR...]",
		Short: "Rank the runs in and below some folders (default ./runs)",
		Example: `  citetrap leaderboard
  citetrap leaderboard runs --metric faithfulness --by type
  citetrap leaderboard ours theirs --format latex > table.tex
  citetrap leaderboard --across max-searches --format svg > searches.svg`,
		Args: arguments(0, -1),
	}
	verdicts, out := verdictFlags(cmd), jsonFlag(cmd)
	metricName := cmd.Flags().String("metric", "", "the `FIGURE` to rank by (default ideal_rate, or faithfulness for briefs and without gold answers)")
	by := cmd.Flags().String("by", "", "break the figure down by the questions' type or trap")
	format := cmd.Flags().String("format", "text", "text, markdown, csv, latex or svg")
	markdown := cmd.Flags().Bool("markdown", false, "short for --format markdown")
	across := cmd.Flags().String("across", "", "set side by side the runs that differ in this `SETTING` alone, such as max-searches")
	common := cmd.Flags().Bool("common", false, "rank on the questions that all the runs of a table have finished")
	configFlag(cmd)
	cmd.MarkFlagsMutuallyExclusive("json", "markdown", "format")
	cmd.MarkFlagsMutuallyExclusive("json", "across")
	cmd.MarkFlagsMutuallyExclusive("by", "across")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *format = strings.ToLower(*format); *markdown {
			*format = "markdown"
		}
		switch {
		case *by != "" && *by != "type" && *by != "trap":
			return fmt.Errorf("--by takes type or trap, not %q", *by)
		case !slices.Contains([]string{"text", "markdown", "csv", "latex", "svg"}, *format):
			return fmt.Errorf("--format takes text, markdown, csv, latex or svg, not %q", *format)
		case *by != "" && *format != "text" && *format != "markdown":
			return fmt.Errorf("--by is for text and markdown, not %s; --json has every breakdown", *format)
		case *across != "" && *format == "csv":
			return errors.New("the CSV has every run and setting already; leave out --across")
		case len(args) == 0:
			args = []string{defaultRunsDir}
		}
		board, err := leaderboard.Load(*verdicts, *metricName, args...)
		if err != nil {
			return err
		}
		if *common {
			board = board.Common()
		}
		if len(board.Groups) == 0 {
			return errors.Join(board.Problems...)
		}
		if *across != "" {
			err = printSweeps(cmd.OutOrStdout(), board, *across, *format)
		} else {
			err = printBoard(out, board, *format, *by)
		}
		for _, problem := range board.Problems {
			notice(cmd, "Left out: "+problem.Error())
		}
		return err
	}
	return cmd
}

func printBoard(out output, board *leaderboard.Board, format, by string) error {
	switch w := out.cmd.OutOrStdout(); format {
	case "csv":
		return board.PrintCSV(w)
	case "latex":
		board.PrintLaTeX(w)
	case "svg":
		board.PrintSVG(w)
	default:
		return out.print(board.Entries(), func(w io.Writer) { board.Print(w, format == "markdown", by) })
	}
	return nil
}

func printSweeps(w io.Writer, board *leaderboard.Board, across, format string) error {
	sweeps, err := board.Across(across)
	switch {
	case err != nil:
		return err
	case format == "latex":
		leaderboard.PrintSweepsLaTeX(w, sweeps)
	case format == "svg":
		leaderboard.PrintSweepsSVG(w, sweeps)
	default:
		leaderboard.PrintSweeps(w, format == "markdown", sweeps)
	}
	return nil
}
