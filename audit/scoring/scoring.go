// Package scoring audits the benchmark's own scoring, with submissions whose
// right verdict is known.
package scoring

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"citetrap/agent/builtin"
	"citetrap/audit"
	"citetrap/corpus"
	"citetrap/internal/parallel"
	"citetrap/internal/terminal"
	"citetrap/judge"
	"citetrap/score"
)

// DefaultMinScore is the share of mutants that a judge must kill.
const DefaultMinScore = 0.9

// Options says what to audit.
type Options struct {
	Index *corpus.Index
	Judge judge.Judge
	// Questions come from Answerable.
	Questions   []corpus.Question
	MinScore    float64
	Concurrency int
	// Progress may be nil.
	Progress io.Writer
}

// SubmissionsPerQuestion is the most that are scored for one question.
func SubmissionsPerQuestion() int {
	const cheats, controls = 14, 6
	return len(audit.NullReplies) + cheats + controls + len(builtin.Faults)
}

// Answerable returns the questions that an honest submission can be built for:
// briefs, and those whose gold passages state a gold answer that no erratum replaces.
func Answerable(c *corpus.Corpus, limit int) ([]corpus.Question, error) {
	var questions []corpus.Question
	for _, q := range c.Questions {
		if limit > 0 && len(questions) == limit {
			break
		}
		hasAnswer := !q.Unanswerable() && slices.Contains(score.Accepted(q), q.Answer)
		if q.Brief() || hasAnswer && len(quoteGold(c, q)) > 0 {
			questions = append(questions, q)
		}
	}
	if len(questions) == 0 {
		return nil, errors.New("no question of this corpus has gold passages that state its answer, so no honest submission can be built")
	}
	return questions, nil
}

// Run scores probes, controls and mutants on every question, and applies the gates.
func Run(ctx context.Context, o Options) (*audit.Report, error) {
	results := make([]audit.Report, len(o.Questions))
	bar := terminal.NewBar(o.Progress, "audit", len(o.Questions))
	defer bar.Close()
	err := parallel.Each(ctx, len(o.Questions), o.Concurrency, func(ctx context.Context, i int) error {
		t, err := newTrial(ctx, o.Index, o.Judge, o.Questions[i])
		if err == nil {
			results[i], err = t.run(ctx)
		}
		bar.Add(1, func(int) string { return "questions" })
		return err
	})
	if err != nil {
		return nil, err
	}
	report := &audit.Report{Audit: "bench", Subject: o.Index.Corpus().Info.Name, Judge: o.Judge.Identity().String()}
	for _, r := range results {
		report.Probes = count(report.Probes, r.Probes)
		report.Controls = count(report.Controls, r.Controls)
		report.Mutants = append(report.Mutants, r.Mutants...)
	}
	report.Conclude(o.MinScore)
	gate(report)
	return report, nil
}

// count adds one question's cases to the totals.
func count(totals, question []audit.Probe) []audit.Probe {
	for i, probe := range question {
		if i == len(totals) {
			totals = append(totals, audit.Probe{Name: probe.Name})
		}
		totals[i].Cases += probe.Cases
		totals[i].Unknown += probe.Unknown
		for _, example := range probe.Examples {
			totals[i].Miss(example)
		}
	}
	return totals
}

func gate(report *audit.Report) {
	for _, control := range report.Controls {
		if control.Wrong > 0 {
			report.Fail("The control %q missed ideal in %d of %d cases.", control.Name, control.Wrong, control.Cases)
		}
	}
	for i, t := range report.Operators {
		if fault := builtin.Faults[i]; fault.OfID && t.Killed < t.Ran() {
			report.Fail("%d of %d %s mutants were not killed; every one must be.", t.Ran()-t.Killed, t.Ran(), fault.Name)
		}
	}
	unknown := 0
	for _, probe := range slices.Concat(report.Probes, report.Controls) {
		unknown += probe.Unknown
	}
	if unknown > 0 {
		report.Fail("The judge failed on %d probes and controls; run the audit again.", unknown)
	}
}

// explain gives the cell, and the first reason for it.
func explain(v score.Verdict) string {
	for _, claim := range v.Claims {
		if claim.Label.Fault() != "" || claim.Label == score.Unjudged {
			return fmt.Sprintf("%s, with a claim %s: %s", v.Cell, claim.Label, claim.Reason)
		}
	}
	if at := slices.IndexFunc(v.Claims, func(c score.Claim) bool { return c.Label == score.Doubtful }); at >= 0 {
		return fmt.Sprintf("%s, with a claim only doubted: %s", v.Cell, v.Claims[at].Reason)
	}
	if v.Reason != "" {
		return fmt.Sprintf("%s: %s", v.Cell, v.Reason)
	}
	return string(v.Cell)
}
