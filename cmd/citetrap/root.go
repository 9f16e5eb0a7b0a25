package main

import (
	"cmp"
	"fmt"
	"runtime"

	"citetrap/judge"
	"citetrap/run"

	"github.com/spf13/cobra"
)

func rootCommand() *cobra.Command {
	platform := runtime.Version() + ", " + runtime.GOOS + "/" + runtime.GOARCH
	root := &cobra.Command{
		Use:   "citetrap",
		Short: "Score a model's evidence, not only its answer",
		Long: `citetrap checks whether the passages that a model cites say what it claims.
Use check or score on replies that you have, and run to put questions to a model.
A judge, by default a small one on this machine, reads each claim against its passage.`,
		Example: `  citetrap demo
  citetrap check examples/reply.json
  citetrap run --model openai/gpt-6-luna --limit 20`,
		Version:       fmt.Sprintf("%s (scoring revision %d, %s)", run.Version, judge.Revision, platform),
		SilenceUsage:  true,
		SilenceErrors: true,

		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error { return cmp.Or(applyConfigFlags(cmd), checkBounds(cmd)) },
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see '%s --help'", err, cmd.CommandPath())
	})
	root.AddCommand(
		demoCommand(),
		runCommand(),
		scoreCommand(),
		checkCommand(),
		correctCommand(),
		judgeCommand(),
		leaderboardCommand(),
		compareCommand(),
		showCommand(),
		exportCommand(),
		serveCommand(),
		commandGroup("corpus", "Build or describe a corpus: passages to search, and questions about them", corpusBuildCommand(), corpusInfoCommand()),
		searchCommand(),
		calibrateCommand(),
		commandGroup("audit", "Test that a judge, or the evals of an agent skill, notice planted faults", auditBenchCommand(), auditSkillCommand()),
		commandGroup("verify", "Check the citations of a real document or answer", verifyClaimsCommand(), verifyAnswerCommand()),
		mcpCommand(),
		modelsCommand(),
		versionCommand(),
	)
	return root
}

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version and the scoring revision",
		Args:  arguments(0, 0),
		Run:   func(cmd *cobra.Command, _ []string) { fmt.Fprintln(cmd.OutOrStdout(), "citetrap", cmd.Root().Version) },
	}
}
