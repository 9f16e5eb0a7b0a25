package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"citetrap/agent/episode"
	"citetrap/internal/records"
	"citetrap/internal/terminal"
	"citetrap/judge"
	"citetrap/judge/lexical"
	"citetrap/leaderboard"
	"citetrap/run/play"
	"citetrap/web"
)

func demoCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "See it work, with no key or network",
		Long: `Three built-in scripts stand in for models, and answer questions about an invented world.
Print their leaderboard, and show it in a browser until Ctrl-C. This needs no key or network.`,
		Args: arguments(0, 0),
	}
	out := cmd.Flags().String("out", defaultRunsDir, "`FOLDER` for the runs")
	noServe := cmd.Flags().Bool("no-serve", false, "stop after the leaderboard")
	listen, asJSON := addListenFlags(cmd), jsonFlag(cmd).asJSON
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		ix, err := corpusNamed(cmd, "fiction").openIndex()
		if err != nil {
			return err
		}
		defer ix.Close()
		dirs, err := play.Baselines(cmd.Context(), ix, *out, play.Pace{Concurrency: defaultConcurrency, Progress: cmd.ErrOrStderr()})
		if err != nil {
			return err
		}
		board, err := leaderboard.NewFolders(leaderboard.Verdicts{Judge: string(judge.Text)}, dirs...).Rank("")
		if err != nil {
			return err
		}
		if *asJSON {
			return records.Print(cmd.OutOrStdout(), board.Entries())
		}
		board.Paths = []string{*out}
		board.Print(cmd.OutOrStdout(), false, "")
		if err := printNextSteps(cmd.OutOrStdout(), board); err != nil || *noServe {
			return err
		}
		fmt.Fprintln(cmd.OutOrStdout())
		live := builtinLive(cmd, "fiction", episode.DefaultRules())
		live.OpenJudge = func() (judge.Judge, error) { return lexical.New(), nil }
		return view(cmd, listen, false, web.Options{Dir: *out, Live: live})
	}
	return cmd
}

func printNextSteps(w io.Writer, board *leaderboard.Board) error {
	specimen, err := board.Specimen()
	if err != nil {
		return err
	}
	step := func(purpose, command string) {
		fmt.Fprintf(w, "%s:\n  citetrap %s\n", purpose, terminal.Block(command))
	}
	fmt.Fprintln(w)
	if specimen != nil {
		step("Read a right answer on a false source", fmt.Sprintf("show %s %s", terminal.Quote(specimen.Entry.Dir), specimen.QuestionID))
	}
	entries := board.Entries()
	step("Test whether a gap is real", fmt.Sprintf("compare %s %s", terminal.Quote(entries[0].Dir), terminal.Quote(entries[1].Dir)))
	step("See all of it in a browser", "serve "+terminal.Quote(board.Paths[0]))
	out := ""
	if board.Paths[0] != defaultRunsDir {
		out = " --out " + terminal.Quote(filepath.Join(board.Paths[0], "my-model"))
	}
	step("Run a model against these baselines ('citetrap models' lists the providers)", "run --model PROVIDER/MODEL --corpus fiction"+out)
	step("Try a model on HotpotQA", "run --model PROVIDER/MODEL --limit 20")
	if _, err := exec.LookPath("citetrap"); err != nil {
		fmt.Fprintf(w, "\ncitetrap is not on your PATH, so type this in its place:\n  %s\n", howStarted(os.Args[0]))
	}
	return nil
}

// howStarted spells the command that starts this program again. The binary of "go run" does not last.
func howStarted(program string) string {
	if strings.Contains(program, "go-build") {
		return "go run ./cmd/citetrap"
	}
	return terminal.Line(terminal.Quote(program))
}
