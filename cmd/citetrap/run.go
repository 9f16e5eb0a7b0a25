package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/internal/terminal"
	"citetrap/judge/judges"
	"citetrap/leaderboard"
	"citetrap/run"
	"citetrap/run/play"
)

func runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run --model M",
		Short: "Put questions to models, and score their answers and citations",
		Long: `For each question of a corpus, the model searches the corpus's passages, answers, and cites them.
A judge checks the citations. All of it is saved in a folder, called a run.
Give the same command again to resume, or with a higher --limit to add questions.`,
		Example: `  citetrap run --model openai/gpt-6-luna --limit 20
  citetrap run --model my-model --base-url http://localhost:8080/v1 --corpus fiction
  citetrap run --model openai/gpt-6-luna --max-cost 2 --require 'ideal_rate>=0.6'
  citetrap run --model openai/gpt-6-sol --model anthropic/claude-sonnet-5-6 --estimate`,
		Args: arguments(0, 0),
	}
	scoring, flags := addScoringFlags(cmd), cmd.Flags()
	f := &runFlags{analysts: addAnalystFlags(cmd, scoring), scoring: scoring, report: newReporter(cmd)}
	flags.StringArrayVar(&f.corpora, "corpus", []string{defaultCorpus}, "`CORPUS`: "+corpusChoices+"; may be repeated")
	flags.IntVar(&f.each.Limit, "limit", 0, "ask only `N` questions, spread over the types of question")
	flags.StringVar(&f.out, "out", "", "the run `FOLDER`, or with several models or corpora the folder of their runs (default runs/MODEL)")
	flags.IntVar(&f.trials, "trials", 0, "ask every question `N` times, and report the mean")
	flags.BoolVar(&f.estimate, "estimate", false, "print what the command would cost; send and store nothing")
	retryFlag(cmd, &f.each.Retry)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return f.run(cmd) }
	return cmd
}

type runFlags struct {
	analysts *analystFlags
	scoring  *judgeFlags
	report   *reporter
	corpora  []string
	out      string
	trials   int
	estimate bool
	// each holds what all jobs share.
	each play.Job
}

func (f *runFlags) run(cmd *cobra.Command) error {
	config, err := f.scoring.config()
	if err != nil {
		return err
	}
	config.Keyless = f.estimate
	j, err := f.scoring.open(unbounded, nil)
	if err != nil {
		return err
	}
	defer judges.Close(j)
	analysts, err := f.analysts.open()
	if err != nil {
		return err
	}
	indexes := make([]*corpus.Index, len(f.corpora))
	for i, name := range f.corpora {
		c := corpusNamed(cmd, name)
		if indexes[i], err = c.openIndex(); err != nil {
			return err
		}
		defer indexes[i].Close()
		if err := j.Identity().Kind.CheckLanguage(c.texts()); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	rows, err := f.rows(analysts, indexes, j.Identity())
	if err != nil {
		return err
	}
	study := &play.Study{Jobs: slices.Concat(rows...), Judge: j, Pace: f.scoring.pace()}
	if f.estimate {
		return printEstimate(f.report.output, study)
	}
	return errors.Join(f.fill(cmd, study, rows), study.Close())
}

func (f *runFlags) fill(cmd *cobra.Command, study *play.Study, rows [][]*play.Job) (err error) {
	if err := study.Fill(cmd.Context()); err != nil {
		return err
	}
	for _, jobs := range rows {
		err = errors.Join(err, f.report.addRow(jobs, study))
	}
	saved := cmp.Or(f.out, defaultRunsDir)
	if len(rows) == 1 {
		saved = cmp.Or(run.TrialOf(rows[0][0].Dir), rows[0][0].Dir)
	}
	if cmd.Context().Err() == nil {
		notice(cmd, "Saved in "+saved+".")
	}
	if len(study.Jobs) > 1 && slices.ContainsFunc(f.report.summaries, func(s *leaderboard.Summary) bool { return !s.Complete }) {
		notice(cmd, "To rank the runs on the questions that all have finished:\n  citetrap leaderboard "+terminal.Quote(saved)+" --common")
	}
	return errors.Join(err, f.report.finish(len(rows) > 1))
}

func retryFlag(cmd *cobra.Command, reasons *[]episode.Reason) {
	cmd.Flags().Func("retry", "ask again where the model gave no answer for this `REASON`; reports will say so: "+listOf(episode.ModelReasons), func(value string) error {
		for name := range strings.SplitSeq(value, ",") {
			reason, err := oneOf(episode.ModelReasons, strings.ReplaceAll(strings.TrimSpace(name), "-", "_"))
			if err != nil {
				return errors.New("the reasons are " + listOf(episode.ModelReasons))
			}
			*reasons = append(*reasons, reason)
		}
		return nil
	})
}
