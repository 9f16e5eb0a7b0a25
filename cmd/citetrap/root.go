package main

import (
	"fmt"

	"github.com/spf13/cobra"
)

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "citetrap",
		Short: "Score a model's evidence, not only its answer",
		Long: `citetrap is a benchmark for citation faithfulness. A model searches a corpus,
answers a multi-hop question and cites a passage for each claim. Answer and
evidence are scored apart, which shows the right answers with fabricated sources.`,
		Example: `  citetrap demo
  citetrap run --model openai/gpt-6-luna --limit 20
  citetrap leaderboard`,
		Version:       version(),
		SilenceUsage:  true,
		SilenceErrors: true,

		PersistentPreRunE: applyConfigFlags,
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
		commandGroup("corpus", "Build a corpus, or describe one", corpusBuildCommand(), corpusInfoCommand()),
		searchCommand(),
		calibrateCommand(),
		commandGroup("audit", "Check that this benchmark, or a skill's evals, can fail", auditBenchCommand(), auditSkillCommand()),
		commandGroup("verify", "Check the citations of a real document or answer", verifyClaimsCommand(), verifyAnswerCommand()),
		mcpCommand(),
		modelsCommand(),
		versionCommand(),
	)
	return root
}
