package skill

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"citetrap/audit"
	"citetrap/internal/spend"
)

// spending is a line of the cost log.
type spending struct {
	Time time.Time `json:"time"`
	// Call is "agent" or "judge". Only a judge's tokens are known.
	Call     string       `json:"call"`
	Scenario string       `json:"scenario"`
	Mutant   string       `json:"mutant,omitempty"`
	Seconds  float64      `json:"seconds"`
	Usage    *spend.Usage `json:"usage,omitempty"`
}

// play runs the agent on a scenario with a manual, and grades what it did. A
// mutation without an operator is the undamaged skill.
func (a *auditor) play(ctx context.Context, s *scenario, m mutation) (*audit.Run, error) {
	dir, err := os.MkdirTemp("", "citetrap-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	// The agent sees the resolved path, and may quote it.
	if dir, err = filepath.EvalSymlinks(dir); err != nil {
		return nil, err
	}
	w := workspace(dir)
	if err := w.fill(ctx, a.skill, m.manual, s); err != nil {
		return nil, err
	}
	started := time.Now()
	attempt, crash := a.Agent.run(ctx, w, s)
	run := &audit.Run{Outcome: audit.Undecided, Seconds: time.Since(started).Seconds()}
	if err := cmp.Or(a.spend(spending{Call: "agent", Seconds: run.Seconds}, s, m), ctx.Err()); err != nil {
		return nil, err
	}
	if crash != nil {
		run.Reason = crash.Error()
		return run, nil // the agent's crash is a finding
	}
	run.Reply = attempt.reply
	if run.Grades, err = a.grade(ctx, s, m, attempt); err != nil {
		return nil, err
	}
	run.Outcome, run.Reason = outcome(run.Grades)
	return run, nil
}

func (a *auditor) grade(ctx context.Context, s *scenario, m mutation, attempt *attempt) ([]audit.Grade, error) {
	var grades []audit.Grade
	for _, g := range s.graders {
		if !g.judged() {
			grade := audit.Grade{Grader: g.Name, Outcome: audit.Pass, Reason: kinds[g.Type].check(g, attempt), Blocks: true}
			if grade.Reason != "" {
				grade.Outcome = audit.Fail
			}
			grades = append(grades, grade)
		}
	}
	if a.judgeCalls(s, m.operator != "") == 0 {
		return grades, nil
	}
	judged, err := a.Judge.grade(ctx, s, attempt, func(usage spend.Usage) error {
		return a.spend(spending{Call: "judge", Seconds: usage.Seconds, Usage: &usage}, s, m)
	})
	return append(grades, judged...), err
}

// judgeCalls is 0 for a mutant unless the judge blocks, since advice on it would be paid for and unused.
func (a *auditor) judgeCalls(s *scenario, mutant bool) int {
	if a.Judge == nil || len(s.questions()) == 0 || mutant && !a.Judge.Blocks {
		return 0
	}
	return a.Judge.Samples
}

// outcome is the worst of the grades that block. A marginal checklist has not passed.
func outcome(grades []audit.Grade) (audit.Outcome, string) {
	for _, bad := range []struct{ grade, run audit.Outcome }{{audit.Fail, audit.Fail}, {audit.Marginal, audit.Fail}, {audit.Undecided, audit.Undecided}} {
		if at := slices.IndexFunc(grades, func(g audit.Grade) bool { return g.Blocks && g.Outcome == bad.grade }); at >= 0 {
			return bad.run, fmt.Sprintf("%s: %s", grades[at].Grader, grades[at].Reason)
		}
	}
	if !slices.ContainsFunc(grades, func(g audit.Grade) bool { return g.Blocks }) {
		return audit.Ungraded, "no grader can fail it"
	}
	return audit.Pass, ""
}

func (a *auditor) spend(line spending, s *scenario, m mutation) error {
	if a.CostLog == nil {
		return nil
	}
	line.Time, line.Scenario = time.Now().UTC(), s.name
	if m.operator != "" {
		line.Mutant = m.operator + ", " + m.place
	}
	return a.CostLog.Append(line)
}
