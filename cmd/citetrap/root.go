package main

import (
	"fmt"

	"github.com/spf13/cobra"
)

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "citetrap",
		Short: "Score a model's evidence, not only its answer",
		Long: `citetrap checks whether the passages that a model cites say what it claims.
Use check or score on replies that you have, and run to put questions to a model.
A judge, by default a small one on this machine, reads each claim against its passage.`,
		Example: `  citetrap demo
  citetrap check examples/reply.json
  citetrap run --model openai/gpt-6-luna --limit 20`,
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
