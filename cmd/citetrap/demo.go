package main

import (
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"citetrap/agent/episode"
	"citetrap/internal/records"
	"citetrap/internal/run"
	"citetrap/internal/runner"
	"citetrap/internal/terminal"
	"citetrap/judge"
	"citetrap/judge/lexical"
	"citetrap/leaderboard"
	"citetrap/web"
)

func demoCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Run the built-in analysts on the built-in corpus, then the viewer; needs no key or network",
		Args:  arguments(0, 0),
	}
	out := cmd.Flags().String("out", defaultRunsDir, "`FOLDER` for the runs")
	noServe := cmd.Flags().Bool("no-serve", false, "stop after the leaderboard")
	listen, asJSON := addListenFlags(cmd), jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		ix, err := openIndex(cmd, "fiction")
		if err != nil {
			return err
		}
		defer ix.Close()
		dirs, err := runner.Baselines(cmd.Context(), ix, *out, runner.Pace{Concurrency: defaultConcurrency, Progress: cmd.ErrOrStderr()})
		if err != nil {
			return err
		}
		board, err := leaderboard.LoadRuns(dirs, string(judge.Text), leaderboard.Figures[0])
		if err != nil {
			return err
		}
		if *asJSON {
			return records.Print(cmd.OutOrStdout(), board.Entries())
		}
		board.Dir = *out
		board.Print(cmd.OutOrStdout(), false, "")
		if err := printNextSteps(cmd.OutOrStdout(), board); err != nil || *noServe {
			return err
		}
		fmt.Fprintln(cmd.OutOrStdout())
		return view(cmd, listen, web.Options{Dir: *out, Live: demoLive(cmd)})
	}
	return cmd
}

func demoLive(cmd *cobra.Command) web.Live {
	live := builtinLive(cmd, "fiction", episode.DefaultRules())
	live.OpenJudge = func() (judge.Judge, error) { return lexical.New(), nil }
	return live
}

func printNextSteps(w io.Writer, board *leaderboard.Board) error {
	entries := board.Entries()
	offline := terminal.Table{}
	specimen, err := board.Specimen(run.Open)
	if err != nil {
		return err
	}
	if specimen != nil {
		offline.Add(fmt.Sprintf("  citetrap show %s %s", terminal.Quote(specimen.Entry.Dir), specimen.QuestionID), "a right answer on a false source")
	}
	offline.Add(fmt.Sprintf("  citetrap compare %s %s", terminal.Quote(entries[0].Dir), terminal.Quote(entries[1].Dir)), "is the gap real?")
	offline.Add("  citetrap serve "+terminal.Quote(board.Dir), "all of it in a browser")
	fmt.Fprintln(w, "\nNext, offline:")
	offline.Print(w)
	out := ""
	if board.Dir != defaultRunsDir {
		out = " --out " + terminal.Quote(filepath.Join(board.Dir, "my-model"))
	}
	fmt.Fprintln(w, "With a model ('citetrap models' lists the providers):")
	terminal.Table{
		{"  citetrap run --model PROVIDER/MODEL --corpus fiction" + out, "against these baselines"},
		{"  citetrap run --model PROVIDER/MODEL --limit 20", "a first try on HotpotQA"},
	}.Print(w)
	return nil
}
