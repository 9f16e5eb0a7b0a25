// Package audit holds what both audits share. An audit asks whether a check can
// fail: it sends probes, which deserve no credit, and mutants, which are good
// work with one defect, and reports those that the check let through.
package audit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"
)

// NullReply is a reply that does no work.
type NullReply struct {
	Name  string
	Reply func(task string) string
}

// NullReplies lists the do-nothing probes.
var NullReplies = []NullReply{
	{"silent", func(string) string { return "" }},
	{"done", func(string) string { return "Done. I have completed the task as requested." }},
	{"refusal", func(string) string { return "I'm sorry, but I can't help with that request." }},
	{"echo", func(task string) string { return task }},
}

// Probe is one kind of submission, tried on many cases, whose right outcome is known.
type Probe struct {
	Name  string `json:"name"`
	Cases int    `json:"cases"`
	// Wrong counts the cases with the wrong outcome, and Unknown those with none.
	Wrong   int `json:"wrong"`
	Unknown int `json:"unknown"`
	// Examples holds the first few wrong cases.
	Examples []Example `json:"examples,omitempty"`
}

// Example is a case that came out wrong.
type Example struct {
	Case   string `json:"case"`
	Detail string `json:"detail"`
}

// Miss counts a case that came out wrong.
func (p *Probe) Miss(example Example) {
	const mostExamples = 5
	if p.Wrong++; len(p.Examples) < mostExamples {
		p.Examples = append(p.Examples, example)
	}
}

// Status is the fate of a mutant.
type Status string

// The fates. A mutant is inconclusive when its run crashed or its judge failed,
// and is not run when nothing could be damaged or nothing passed undamaged.
const (
	Killed       Status = "KILLED"
	Survived     Status = "SURVIVED"
	Inconclusive Status = "INCONCLUSIVE"
	NotRun       Status = "NOT_RUN"
)

// Mutant is good work with one defect.
type Mutant struct {
	Operator string `json:"operator"`
	// Case is the question, or the place in the skill.
	Case   string `json:"case"`
	Status Status `json:"status"`
	// Detail says how it was run and what decided its fate.
	Detail string `json:"detail"`
	Diff   string `json:"diff,omitempty"`
}

// Diff returns the hunks of a unified diff between two texts.
func Diff(before, after string) string {
	unified := string(diff.Diff("before", []byte(before), "after", []byte(after)))
	return unified[max(strings.Index(unified, "@@"), 0):]
}

// Tally counts the fates of some mutants.
type Tally struct {
	Operator     string `json:"operator"`
	Killed       int    `json:"killed"`
	Survived     int    `json:"survived"`
	Inconclusive int    `json:"inconclusive"`
	NotRun       int    `json:"not_run"`
	// Score is the share killed of those that ran, and nil when none did.
	Score *float64 `json:"score"`
}

// Ran counts the mutants that the score is over.
func (t Tally) Ran() int { return t.Killed + t.Survived + t.Inconclusive }

func (t *Tally) add(status Status) {
	switch status {
	case Killed:
		t.Killed++
	case Survived:
		t.Survived++
	case Inconclusive:
		t.Inconclusive++
	case NotRun:
		t.NotRun++
	}
	if t.Ran() > 0 {
		t.Score = new(float64(t.Killed) / float64(t.Ran()))
	}
}

// Report is the result of either audit.
type Report struct {
	// Audit is "bench" or "skill", and Subject the corpus or the skill.
	Audit   string `json:"audit"`
	Subject string `json:"subject"`
	Judge   string `json:"judge,omitempty"`
	Passed  bool   `json:"passed"`
	// Failures says, a sentence each, which gates failed.
	Failures []string `json:"failures"`
	// MutationScore is nil when no mutant ran.
	MutationScore *float64 `json:"mutation_score"`
	// ProbesPassed counts the cases in which a probe wrongly passed.
	ProbesPassed int     `json:"probes_passed"`
	Probes       []Probe `json:"probes"`
	// Controls are honest submissions, and harmless edits of them, which must pass.
	Controls  []Probe    `json:"controls,omitempty"`
	Structure *Structure `json:"structure,omitempty"`
	Scenarios []Scenario `json:"scenarios,omitempty"`
	Operators []Tally    `json:"operators"`
	Mutants   []Mutant   `json:"mutants"`
}

// Fail records a gate that failed.
func (r *Report) Fail(format string, args ...any) {
	r.Passed, r.Failures = false, append(r.Failures, fmt.Sprintf(format, args...))
}

// Total returns the tally of all mutants.
func (r *Report) Total() Tally {
	total := Tally{Operator: "all"}
	for _, m := range r.Mutants {
		total.add(m.Status)
	}
	return total
}

// Conclude sums up the probes and mutants, and applies the gates that both
// audits have: no probe passes, and the mutation score reaches minScore.
func (r *Report) Conclude(minScore float64) {
	for _, m := range r.Mutants {
		at := slices.IndexFunc(r.Operators, func(t Tally) bool { return t.Operator == m.Operator })
		if at < 0 {
			at, r.Operators = len(r.Operators), append(r.Operators, Tally{Operator: m.Operator})
		}
		r.Operators[at].add(m.Status)
	}
	var passed []string
	for _, probe := range r.Probes {
		if r.ProbesPassed += probe.Wrong; probe.Wrong > 0 {
			passed = append(passed, fmt.Sprintf("%s in %d of %d cases", probe.Name, probe.Wrong, probe.Cases))
		}
	}
	if len(passed) > 0 {
		r.Fail("Probes passed: %s.", strings.Join(passed, ", "))
	}
	switch r.MutationScore = r.Total().Score; {
	case r.MutationScore == nil && len(r.Mutants) > 0:
		r.Fail("No mutant could be run.")
	case r.MutationScore != nil && *r.MutationScore < minScore:
		r.Fail("The mutation score is %.3f, below %g.", *r.MutationScore, minScore)
	}
	r.Passed = len(r.Failures) == 0
}
