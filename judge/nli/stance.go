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

// chances returns that of each stance.
func chances(out deberta.Output) (of [3]float64) {
	sum := 0.0
	for i, logit := range out.Stances {
		of[i] = math.Exp(float64(logit))
		sum += of[i]
	}
	for i := range of {
		of[i] /= sum
	}
	return of
}

func (r reading) stance(ctx context.Context, s judge.Statement) (stance judge.Stance, unsure bool, err error) {
	if s.Asserted {
		return judge.Fact, false, nil
	}
	out, err := r.model.read(ctx, r.model.Stance(r.reply, s))
	if err != nil {
		return judge.Fact, false, err
	}
	of := chances(out)
	if s.Marked {
		of[judge.Disclosure] = 0
	}
	// The model has not seen the middle of a very long statement, where a fact may stand.
	if len(r.model.Parts(s.Text, input.StatementTokens)) > 1 {
		of[judge.NoFact] = 0
	}
	switch noClaim := of[judge.NoFact] + of[judge.Disclosure]; {
	case noClaim < likelyNoClaim:
		return judge.Fact, noClaim >= possiblyNoClaim, nil
	case of[judge.Disclosure] > of[judge.NoFact]:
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
	return parallel.Each(ctx, len(open), cap(r.model.cores), func(ctx context.Context, i int) error {
		leadsIn := func(at int) bool { return statements[open[i]].StandsUnder(statements[at]) }
		if slices.ContainsFunc(disclosures, leadsIn) {
			findings[open[i]] = judge.Finding{Stance: judge.Disclosure}
			return nil
		}
		out, err := r.model.read(ctx, r.model.Covered(statements, disclosures, open[i]))
		if err == nil && chances(out)[judge.Disclosure] >= 0.5 {
			findings[open[i]] = judge.Finding{Stance: judge.Disclosure}
		}
		return err
	})
}
