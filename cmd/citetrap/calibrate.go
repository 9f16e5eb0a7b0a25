package main

import (
	"io"
	"runtime"

	"github.com/spf13/cobra"

	"citetrap/judge/calibrate"
	"citetrap/judge/judges"
)

func calibrateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "calibrate FILE...",
		Short: "Measure how often a judge agrees with your labels",
		Long: `Measure how often a judge agrees with labels that you trust. A file is JSON Lines
of claims or of answers; "id" and "group" are optional:

  {"claim":"…","evidence":[{"title":"…","text":"…"}],"label":"supported"}
  {"question":"…","gold":["…"],"answer":"…","label":true}

A claim's label is supported, partial, not_supported or contradicted, and the
judge is scored on supported against the rest.`,
		Example: `  citetrap calibrate labels.jsonl
  citetrap calibrate labels.jsonl --judge llm:openai/gpt-6-luna --limit 200`,
		Args: arguments(1, -1),
	}
	chosen, out, flags := addJudgeFlags(cmd), jsonFlag(cmd), cmd.Flags()
	limit := flags.Int("limit", 0, "judge a random sample of `N` lines from each file (default all)")
	worst := flags.Int("disagreements", 2, "show each file's `N` worst false accusations, and as many missed faults")
	chosen.addRateFlags()
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		files, err := calibrate.ReadAll(paths, *limit)
		if err != nil {
			return err
		}
		j, err := chosen.load(calibrate.Texts(files))
		if err != nil {
			return err
		}
		defer func() { _ = judges.Close(j) }()
		concurrency := max(chosen.requests.Concurrency, runtime.GOMAXPROCS(0))
		options := calibrate.Options{Concurrency: concurrency, Worst: *worst, Progress: cmd.ErrOrStderr()}
		reports := make([]calibrate.Report, len(files))
		for i, file := range files {
			if reports[i], err = calibrate.Measure(cmd.Context(), j, file, options); err != nil {
				return err
			}
		}
		if err := out.print(reports, func(w io.Writer) { calibrate.Print(w, reports) }); err != nil {
			return err
		}
		return failed(calibrate.Incomplete(reports))
	}
	return cmd
}
