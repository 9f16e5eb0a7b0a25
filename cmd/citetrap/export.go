package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"citetrap/leaderboard"
	"citetrap/web/export"
)

func exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export RUN|DIR",
		Short: "Write a run, or the runs in and below a folder, for other tools or as pages",
		Long: `Write a line or a row for each question, or pages that open with no server.
--out replaces an earlier export and nothing else. For html it names one file, or a folder
that gets a page for each run.`,
		Example: `  citetrap export runs/openai-gpt-6-luna --format jsonl
  citetrap export runs --out results.parquet
  citetrap export runs --format html --out site --no-traces`,
		Args: arguments(1, 1),
	}
	verdicts, flags := verdictFlags(cmd), cmd.Flags()
	formatName := flags.String("format", "", "jsonl, csv, parquet or html (default: the extension of --out, or jsonl)")
	out := flags.String("out", "", "`PATH` to write (default: standard output)")
	metric := flags.String("metric", "", "the `FIGURE` to rank by (default: as for leaderboard)")
	noTraces := flags.Bool("no-traces", false, "leave out the text of every passage, question, answer and claim")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		e := export.Export{NoTraces: *noTraces}
		if e.Format, err = export.ChooseFormat(*formatName, *out); err != nil {
			return err
		}
		if *out == "" && e.Format == export.Parquet && term.IsTerminal(int(os.Stdout.Fd())) {
			return errors.New("parquet is not for a terminal; name a file with --out")
		}
		if e.Board, err = leaderboard.Load(*verdicts, *metric, args[0]); err != nil {
			return err
		}
		if err := e.Board.Whole(); err != nil {
			return err
		}
		for _, entry := range e.Board.Runs() {
			if !entry.Complete {
				notice(cmd, fmt.Sprintf("%s is incomplete: the export holds %d of its %s, %d of them errors.",
					entry.Dir, entry.Scored, leaderboard.Plural(entry.Questions, "question"), entry.Errors))
			}
		}
		for _, group := range e.Board.Groups {
			if group.HeldBack != "" {
				notice(cmd, group.HeldBack)
			}
		}
		if *out == "" {
			return e.Print(cmd.OutOrStdout())
		}
		written, err := e.Write(*out)
		if err == nil {
			notice(cmd, "Wrote "+written+".")
		}
		return err
	}
	return cmd
}
