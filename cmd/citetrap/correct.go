package main

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"citetrap/leaderboard"
	"citetrap/run"
)

func correctCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "correct RUN QUESTION_ID N LABEL --corrections FILE",
		Short: "Overrule the judge on one claim",
		Long: `Give claim N, as show numbers them, a label of your own: supported, misattributed, contradicted,
uncited, no_claim, disclosed or deduction. The label undo takes a correction back.

The run is not changed. The correction is saved in FILE. Any command that is given that file
applies it to every claim with the same words, question and passages, in later runs too.`,
		Example: `  citetrap correct runs/replies curie 2 supported --corrections corrections.jsonl --note "The passage implies it."`,
		Args:    arguments(4, 4),
	}
	var judgeName string
	storedJudgeFlag(cmd, &judgeName)
	path := cmd.Flags().String("corrections", "", "the `FILE` of corrections, which is made if it is not there")
	note := cmd.Flags().String("note", "", "say why, in a `TEXT` that is shown beside the claim")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		number, err := strconv.Atoi(args[2])
		if err != nil {
			return fmt.Errorf("give the claim's number, as 'citetrap show' prints it, and not %q", args[2])
		}
		if *path == "" {
			return errors.New("name the file that is to hold the correction, as in --corrections corrections.jsonl")
		}
		r, err := run.Open(args[0])
		if err != nil {
			return err
		}
		identity, err := r.ChooseJudge(judgeName)
		if err != nil {
			return err
		}
		trace, err := leaderboard.Correct(*path, r, identity, leaderboard.Overruling{QuestionID: args[1], Claim: number, Label: args[3], Note: *note})
		if err != nil {
			return err
		}
		trace.PrintMarked(cmd.OutOrStdout(), false)
		notice(cmd, "Saved in "+*path+". Only a command that is given this file with --corrections follows it.")
		return nil
	}
	return cmd
}
