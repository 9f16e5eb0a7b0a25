package main

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"citetrap/run"
	"citetrap/run/play"
)

func scoreCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "score FILE",
		Short: "Score a file of replies, and save the result as a run",
		Long: `Score a JSON, JSON Lines or CSV file (- is standard input), and save the result in a folder, called a run.
Each line is a reply with the passages that it was given, and optionally the right answer:
  {"question":"…","response":"A fact [1].","passages":[{"id":"1","text":"…"}],"gold_answer":"…"}

Chat logs, traces and the files of ragas, deepeval and other tools are read as they are; docs/answers.md lists them.
For any other layout, --field NAME=PATH says where a part is. NAME is records, question, response, passages,
gold_answer, id, source_id, type, or passage.text, .id, .title or .url. PATH is dotted, as in output.0.text.`,
		Example: `  citetrap score examples/replies.jsonl
  citetrap score pipeline.jsonl --require 'faithfulness>=0.9'`,
		Args: arguments(1, 1),
	}
	answers, report := addAnswerFlags(cmd), newReporter(cmd)
	report.showsWorst = true
	out := cmd.Flags().String("out", "", "the run `FOLDER` (default: one in runs, named after the file)")
	model := cmd.Flags().String("name", "", "`NAME` of the system that answered (default: the file's)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx, pace := cmd.Context(), answers.scoring.pace()
		set, err := answers.open(cmd, args[0])
		if err != nil {
			return err
		}
		defer answers.Close()

		path := nameOfInput(args[0])
		name := cmp.Or(*model, strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
		dir := cmp.Or(*out, filepath.Join(defaultRunsDir, run.FolderName(name, set.Corpus.Name)))
		w, err := play.Submit(ctx, dir, name, set, answers.judge, pace)
		if err != nil {
			return err
		}
		defer w.Close()
		w.Search = answers.search
		if err := report.addJudged(w, answers.judge, "", play.Judge(ctx, w, answers.judge, pace)); err != nil {
			return err
		}
		notice(cmd, "Saved in "+dir+".")
		return report.finish(false)
	}
	return cmd
}
