package main

import (
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"citetrap/judge/judges"
	"citetrap/run/play"
	"citetrap/verify/replies"
)

func checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check [FILE]",
		Short: "Check the citations of one reply or many, and save nothing",
		Long: `Say PASS or FAIL for each reply in FILE or on standard input. A reply comes with its question and passages:
  {"question":"…","response":"A fact [1].","passages":[{"id":"1","text":"…"}]}
A supported claim is marked +, one at fault -, and an undecided one ?. 'citetrap score --help' has other layouts.
The exit code is 1 if a claim is at fault or could not be judged, or a reply is blank.`,
		Example: `  citetrap check examples/reply.json
  citetrap check - --json --corrections corrections.jsonl`,
		Args: arguments(0, 1),
	}
	var checker replies.Checker
	answers, out := addAnswerFlags(cmd), jsonFlag(cmd)
	answers.options.Separately = true
	correctionsFlag(cmd, &checker.Corrections)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		set, err := answers.open(cmd, append(args, "-")[0])
		if err != nil {
			return err
		}
		defer answers.Close()
		if err := play.CheckJudge(answers.judge, set.Questions, answers.scoring.pace()); err != nil {
			return err
		}
		if err := judges.Load(cmd.Context(), answers.judge); err != nil {
			return err
		}
		checker.Judge, checker.Search, checker.Concurrency = answers.judge, answers.search, answers.scoring.requests.Concurrency
		results, err := checker.Check(cmd.Context(), set)
		if err != nil {
			return err
		}
		err = out.print(results, func(w io.Writer) { replies.Print(w, results) })
		if failing := slices.DeleteFunc(slices.Clone(results), func(r replies.Result) bool { return r.Passed }); len(failing) > 0 {
			return failed(fmt.Errorf("%d of %d failed the check", len(failing), len(results)))
		}
		return err
	}
	return cmd
}
