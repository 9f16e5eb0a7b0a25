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
  citetrap run --model openai/gpt-4o-mini --limit 20
  citetrap leaderboard`,
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see '%s --help'", err, cmd.CommandPath())
	})
	root.AddCommand(
		corpusCommand(),
		searchCommand(),
		modelsCommand(),
		versionCommand(),
	)
	return root
}

// arguments accepts from least to most arguments, or any number from least on when most is negative.
func arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return fmt.Errorf("an argument is missing; usage: %s", cmd.UseLine())
		case most >= 0 && len(args) > most:
			return fmt.Errorf("unexpected argument %q; usage: %s", args[most], cmd.UseLine())
		default:
			return nil
		}
	}
}

func jsonFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("json", false, "print JSON")
}

func corpusFlag(cmd *cobra.Command) *string {
	return cmd.Flags().String("corpus", "hotpotqa", "hotpotqa, fiction, fiction:SEED, hotpotqa-hard, fiction-hard or a corpus folder")
}
