package nli

import (
	"context"
	"math"
	"slices"

	"citetrap/internal/parallel"
	"citetrap/judge"
	"citetrap/judge/nli/deberta"
	"citetrap/judge/nli/input"
)

// A statement is no claim if it is this likely to be no fact, or a disclosure. From the lower chance on, it is not accused.
const (
	likelyNoClaim   = 0.6
	possiblyNoClaim = 0.25
)

func chanceOf(stance judge.Stance, out deberta.Output) float64 {
	sum := 0.0
	for _, logit := range out.Stances {
		sum += math.Exp(float64(logit))
	}
	return math.Exp(float64(out.Stances[stance])) / sum
}

func (r reading) stance(ctx context.Context, s judge.Statement) (stance judge.Stance, unsure bool, err error) {
	if s.Asserted {
		return judge.Fact, false, nil
	}
	out, err := r.classify(ctx, r.inputs.Stance(r.reply, s))
	if err != nil {
		return judge.Fact, false, err
	}
	noFact, disclosure := chanceOf(judge.NoFact, out), chanceOf(judge.Disclosure, out)
	if s.Marked {
		disclosure = 0
	}
	// The model has not seen the middle of a very long statement, where a fact may stand.
	if len(r.inputs.Parts(s.Text, input.StatementTokens)) > 1 {
		noFact = 0
	}
	switch noClaim := noFact + disclosure; {
	case noClaim < likelyNoClaim:
		return judge.Fact, noClaim >= possiblyNoClaim, nil
	case disclosure > noFact:
		return judge.Disclosure, false, nil
	default:
		return judge.NoFact, false, nil
	}
}

// extendDisclosures asks of each unmarked fact that is not supported whether a disclosure introduces it, or refers to it.
// What stands under one, as a list does under its lead-in, needs no asking.
func (r reading) extendDisclosures(ctx context.Context, statements []judge.Statement, findings []judge.Finding) error {
	var disclosures, open []int
	for i, f := range findings {
		switch s := statements[i]; {
		case f.Stance == judge.Disclosure:
			disclosures = append(disclosures, i)
		case f.Stance == judge.Fact && !s.Marked && !s.Asserted && (f.Support != judge.Supports || f.Unsure):
			open = append(open, i)
		}
	}
	if len(disclosures) == 0 {
		return nil
	}
	return parallel.Each(ctx, len(open), cap(r.cores), func(ctx context.Context, i int) error {
		leadsIn := func(at int) bool { return statements[open[i]].StandsUnder(statements[at]) }
		if slices.ContainsFunc(disclosures, leadsIn) {
			findings[open[i]] = judge.Finding{Stance: judge.Disclosure}
			return nil
		}
		out, err := r.classify(ctx, r.inputs.Covered(statements, disclosures, open[i]))
		if err == nil && chanceOf(judge.Disclosure, out) >= 0.5 {
			findings[open[i]] = judge.Finding{Stance: judge.Disclosure}
		}
		return err
	})
}
