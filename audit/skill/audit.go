package skill

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"sync"

	"citetrap/audit"
	"citetrap/internal/parallel"
	"citetrap/internal/records"
	"citetrap/internal/terminal"
)

// The defaults of Options.
const (
	DefaultMinScore   = 0.5
	DefaultMaxMutants = 3
)

// Options says how far an audit goes. Without an Agent it runs nothing.
type Options struct {
	// FailBelow is the least structural score that passes.
	FailBelow int
	Agent     *Agent
	Judge     *Judge
	CostLog   *records.Log
	Mutate    bool
	// MaxMutants bounds each operator's mutants.
	MaxMutants  int
	MinScore    float64
	Concurrency int
	// Progress is told how many calls will be made, and how each run ended.
	Progress io.Writer
}

type auditor struct {
	Options
	skill    *Skill
	report   *audit.Report
	printing sync.Mutex
}

// Audit scores the structure and probes the graders. With an agent it also runs
// the scenarios and, if asked, the mutants.
func (s *Skill) Audit(ctx context.Context, options Options) (*audit.Report, error) {
	// A header's flaws are in the structural score.
	h, _ := s.manual.header()
	report := &audit.Report{Audit: "skill", Subject: cmp.Or(h.Name, s.dir), Structure: s.structure()}
	if report.Structure.Points < options.FailBelow {
		report.Fail("The structural score is %d, below %d.", report.Structure.Points, options.FailBelow)
	}
	a := &auditor{Options: options, skill: s, report: report}
	a.probe()
	if options.Judge != nil {
		report.Judge = "llm:" + options.Judge.Client.Endpoint().Name
	}
	if options.Agent != nil {
		if err := a.run(ctx); err != nil {
			return nil, err
		}
	}
	report.Conclude(options.MinScore)
	return report, nil
}

func (a *auditor) probe() {
	for _, null := range audit.NullReplies {
		a.report.Probes = append(a.report.Probes, audit.Probe{Name: null.Name})
	}
	for _, s := range a.skill.scenarios {
		probed := s.probe(a.report.Probes)
		a.report.Scenarios = append(a.report.Scenarios, probed)
		for _, g := range probed.Graders {
			if g.Power == audit.AlwaysFails {
				a.report.Fail("In %s the grader %q fails the reference reply.", s.name, g.Name)
			}
		}
	}
}

func (a *auditor) run(ctx context.Context) error {
	scenarios := a.skill.scenarios
	if len(scenarios) == 0 {
		return fmt.Errorf("%s has no folder named scenario-N to run", a.skill.evals())
	}
	for _, s := range scenarios {
		if s.task == "" {
			return fmt.Errorf("%s cannot be run: %s", s.name, s.flaws[0])
		}
	}
	line, err := a.Agent.line()
	if err != nil {
		return err
	}
	// Each run is in a temporary folder, where only this spelling of the command works.
	a.Agent = &Agent{Command: line, Timeout: a.Agent.Timeout}
	var mutations []mutation
	if a.Mutate {
		mutations = a.plan()
	}
	a.announce(len(mutations))
	err = parallel.Each(ctx, len(scenarios), a.Concurrency, func(ctx context.Context, i int) (err error) {
		result := &a.report.Scenarios[i]
		if result.Run, err = a.play(ctx, scenarios[i], mutation{manual: a.skill.manual}); err == nil {
			a.say("%s: %s", result.Name, result.Run.Outcome)
		}
		return err
	})
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(a.report.Scenarios, func(s audit.Scenario) bool { return len(s.Run.Grades) > 0 || s.Run.Outcome != audit.Undecided }) {
		a.report.Fail("The agent never finished. It runs in a temporary folder, so any path in --command, but that of its program or script, must be absolute.")
	}
	var passing []*scenario
	for i, result := range a.report.Scenarios {
		if result.Run.Outcome == audit.Pass || result.Run.Outcome == audit.Ungraded {
			passing = append(passing, scenarios[i])
		} else {
			a.report.Fail("%s did not pass: %s", result.Name, result.Run.Reason)
		}
	}
	return parallel.Each(ctx, len(mutations), a.Concurrency, func(ctx context.Context, i int) error {
		return a.runMutant(ctx, passing, mutations[i])
	})
}

// announce says what the runs will cost, before any is paid for.
func (a *auditor) announce(mutants int) {
	scenarios, judgeCalls := len(a.skill.scenarios), 0
	for _, s := range a.skill.scenarios {
		judgeCalls += a.judgeCalls(s, false) + mutants*a.judgeCalls(s, true)
	}
	a.say("Scenarios: %d. Mutants: %d. This takes up to %d agent calls and %d judge calls.", scenarios, mutants, scenarios*(1+mutants), judgeCalls)
	canFail := func(s audit.Scenario) bool { return s.Power != audit.JudgeOnly }
	if mutants > 0 && !slices.ContainsFunc(a.report.Scenarios, canFail) && (a.Judge == nil || !a.Judge.Blocks) {
		a.say("No mutant can be killed: add a graders.json to a scenario, or give --judge llm:MODEL --block-judged.")
	}
}

func (a *auditor) say(format string, args ...any) {
	a.printing.Lock()
	defer a.printing.Unlock()
	fmt.Fprintln(a.Progress, terminal.Line(fmt.Sprintf(format, args...)))
}
