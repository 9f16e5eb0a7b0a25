package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"citetrap/judge/judges"
	"citetrap/verify/ledger"
)

func verifyAnswerCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "answer FILE",
		Short: "Check an answer against the files that it should rest on",
		Long: `List the claims of an answer (- reads standard input), each with its status and the
source line that decides it, and grade the answer PASS, FLAG or FAIL. Nothing is fetched or run.

A source is any text file, HTML, a PDF, a Word file or a notebook. Give a command's output as a source to back a claim
of having run it. Exit codes: 0 done, 1 FAIL (or FLAG with --strict), 2 bad input.`,
		Example: `  citetrap verify answer answer.md --source config.yaml --source api.md
  citetrap verify answer answer.md --source tests.log --strict --judge llm:openai/gpt-6-luna`,
		Args: arguments(1, 1),
	}
	out, chosen := jsonFlag(cmd), addVerifyJudge(cmd)
	sourcePaths := cmd.Flags().StringArray("source", nil, "a `FILE` that the answer should rest on; may be repeated")
	strict := cmd.Flags().Bool("strict", false, "exit 1 on FLAG too")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		answer, err := ledger.ReadAnswer(args[0], cmd.InOrStdin())
		if err != nil {
			return err
		}
		sources, texts := make([]ledger.Text, len(*sourcePaths)), []string{answer.Content}
		for i, path := range *sourcePaths {
			if sources[i], err = ledger.ReadSource(path, cmd.InOrStdin()); err != nil {
				return fmt.Errorf("--source %w", err)
			}
			texts = append(texts, sources[i].Content)
		}
		j, err := chosen.load(texts)
		if err != nil {
			return err
		}
		defer judges.Close(j)
		report, err := ledger.Check(cmd.Context(), answer, sources, j)
		if err != nil {
			return err
		}
		err = out.print(report, report.Print)
		if err == nil && (report.Verdict == ledger.Fail || *strict && report.Verdict == ledger.Flag) {
			return failed(fmt.Errorf("the verdict is %s", report.Verdict))
		}
		return err
	}
	return cmd
}
