package skill

import (
	"context"
	"fmt"
	"strings"

	"citetrap/audit"
)

// plan lists the mutants in the report, none run yet, and returns their mutations.
func (a *auditor) plan() (planned []mutation) {
	for _, operator := range operators {
		mutant := audit.Mutant{Operator: operator.name, Case: "SKILL.md", Status: audit.NotRun, Detail: "it needs " + operator.needs}
		mutations := spread(operator.mutate(a.skill.manual), a.MaxMutants)
		if len(mutations) == 0 {
			a.report.Mutants = append(a.report.Mutants, mutant)
		}
		for _, m := range mutations {
			m.operator, m.listedAt = operator.name, len(a.report.Mutants)
			mutant.Case, mutant.Detail = m.place, "no scenario passes with the undamaged skill"
			mutant.Diff = audit.Diff(a.skill.manual.String(), m.manual.String())
			planned = append(planned, m)
			a.report.Mutants = append(a.report.Mutants, mutant)
		}
	}
	return planned
}

// runMutant runs the scenarios that pass undamaged until one of them fails.
func (a *auditor) runMutant(ctx context.Context, passing []*scenario, m mutation) error {
	mutant := &a.report.Mutants[m.listedAt]
	var steps []string
	for i := 0; i < len(passing) && mutant.Status != audit.Killed; i++ {
		run, err := a.play(ctx, passing[i], m)
		if err != nil {
			return err
		}
		steps = append(steps, strings.TrimSuffix(fmt.Sprintf("%s: %s (%s)", passing[i].name, run.Outcome, run.Reason), " ()"))
		mutant.Detail = strings.Join(steps, "; ")
		switch {
		case run.Outcome == audit.Fail:
			mutant.Status = audit.Killed
		case run.Outcome == audit.Undecided:
			mutant.Status = audit.Inconclusive
		case mutant.Status == audit.NotRun:
			mutant.Status = audit.Survived
		}
	}
	a.say("%s, %s: %s", m.operator, m.place, mutant.Status)
	return nil
}
