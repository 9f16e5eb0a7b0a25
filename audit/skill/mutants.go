package skill

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"citetrap/audit"
)

// plan lists the mutants in the report, none run yet. It returns their
// mutations, with nil for an operator that has none.
func (a *auditor) plan() []*mutation {
	var planned []*mutation
	for _, operator := range operators {
		mutations := spread(operator.mutate(a.skill.manual), a.MaxMutants)
		if len(mutations) == 0 {
			planned = append(planned, nil)
			a.report.Mutants = append(a.report.Mutants, audit.Mutant{Operator: operator.name, Case: "SKILL.md", Status: audit.NotRun, Detail: "it needs " + operator.needs})
		}
		for _, m := range mutations {
			m.operator = operator.name
			planned = append(planned, &m)
			a.report.Mutants = append(a.report.Mutants, audit.Mutant{
				Operator: m.operator, Case: m.place, Status: audit.NotRun, Detail: "no scenario passes with the undamaged skill",
				Diff: audit.Diff(a.skill.manual.String(), m.manual.String()),
			})
		}
	}
	return planned
}

// runMutant runs the scenarios that pass undamaged until one of them fails.
func (a *auditor) runMutant(ctx context.Context, passing []*scenario, m mutation, mutant *audit.Mutant) error {
	var steps []string
	for _, s := range passing {
		run, err := a.play(ctx, s, m)
		if err != nil {
			return err
		}
		steps = append(steps, strings.TrimSuffix(fmt.Sprintf("%s: %s (%s)", s.name, run.Outcome, run.Reason), " ()"))
		fates := []audit.Status{audit.NotRun, audit.Survived, audit.Inconclusive, audit.Killed}
		fate := map[audit.Outcome]audit.Status{audit.Pass: audit.Survived, audit.Ungraded: audit.Survived, audit.Undecided: audit.Inconclusive, audit.Fail: audit.Killed}[run.Outcome]
		if slices.Index(fates, fate) > slices.Index(fates, mutant.Status) {
			mutant.Status = fate
		}
		if mutant.Detail = strings.Join(steps, "; "); fate == audit.Killed {
			break
		}
	}
	a.say("%s, %s: %s", m.operator, m.place, mutant.Status)
	return nil
}
