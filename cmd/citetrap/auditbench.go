package main

import (
	"cmp"
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"citetrap/audit/scoring"
	"citetrap/judge"
	"citetrap/judge/judges"
)

// modelJudgeLimit keeps the default audit of a slow or paid judge small.
const modelJudgeLimit = 20

func auditBenchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Show what a judge lets through",
		Long: `Test a judge on answers whose right verdict is known: honest ones (controls), ones that cheat or
do nothing (probes), and honest ones with one planted fault (mutants). The audit fails if the
judge passes a probe, fails a control, or misses too many mutants.`,
		Example: `  citetrap audit bench --corpus fiction
  citetrap audit bench --corpus fiction --judge gold --html audit.html`,
		Args: arguments(0, 0),
	}
	shared, named, flags := addAuditFlags(cmd, scoring.DefaultMinScore), corpusFlag(cmd), cmd.Flags()
	limit := flags.Int("limit", 0, fmt.Sprintf("audit the first `N` questions (default all, or %d for an nli or llm judge)", modelJudgeLimit))
	shared.judge.addRateFlags()
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		concurrency := shared.judge.requests.Concurrency
		j, err := shared.judge.open(concurrency, named.texts)
		if err != nil {
			return err
		}
		defer func() { _ = judges.Close(j) }()
		ix, err := named.openIndex()
		if err != nil {
			return err
		}
		defer ix.Close()
		byModel := j.Identity().Kind == judge.LLM || j.Identity().Kind == judge.NLI
		if byModel {
			*limit = cmp.Or(*limit, modelJudgeLimit)
		}
		questions, err := scoring.Answerable(ix.Corpus(), *limit)
		if err != nil {
			return err
		}
		if err := judges.Load(cmd.Context(), j); err != nil {
			return err
		}
		if byModel {
			notice(cmd, fmt.Sprintf("Judging up to %d submissions on %d questions; --limit changes that.", len(questions)*scoring.SubmissionsPerQuestion(), len(questions)))
		}
		report, err := scoring.Run(cmd.Context(), scoring.Options{
			Index: ix, Judge: j, Questions: questions, MinScore: *shared.minScore,
			Concurrency: max(concurrency, runtime.GOMAXPROCS(0)), Progress: cmd.ErrOrStderr(),
		})
		if err != nil {
			return err
		}
		return shared.report(cmd, report)
	}
	return cmd
}
