package score

import (
	"context"
	"slices"

	"citetrap/corpus"
	"citetrap/judge"
	"citetrap/score/exact"
)

// findIdle marks the citations of supported claims that do none of the supporting.
func (s scoring) findIdle(ctx context.Context) error {
	for _, c := range s.labelledAs(Supported) {
		cited := c.cited()
		if s.NoMarkers || len(c.statement.Sources) < 2 || len(cited) < 2 {
			continue
		}
		for at, passage := range cited {
			idle, err := s.isIdle(ctx, c, cited[at:at+1], slices.Delete(slices.Clone(cited), at, at+1))
			if err != nil {
				return err
			}
			if idle {
				c.Idle = append(c.Idle, passage.ID)
			}
		}
	}
	return nil
}

// isIdle follows ALCE (Gao et al., 2023): the passage does not support the claim alone, and the others do without it.
// Words settle most cases for free.
func (s scoring) isIdle(ctx context.Context, c *labelled, alone, others []corpus.Passage) (bool, error) {
	if c.finding.Supporting != nil {
		return !slices.Contains(c.finding.Supporting, alone[0].ID), nil
	}
	said := exact.WordsOf(c.Text)
	here, elsewhere := said.In(wordsIn(alone)), said.In(wordsIn(others))
	onlyHere := len(here.Less(elsewhere))
	switch {
	case onlyHere > 1, len(here) >= len(elsewhere):
		return false, nil
	case onlyHere == 0 && 2*len(here) < len(elsewhere):
		return true, nil
	}
	if supports, err := s.supportedBy(ctx, c, alone); supports || err != nil {
		return false, err
	}
	return s.supportedBy(ctx, c, others)
}

func (s scoring) supportedBy(ctx context.Context, c *labelled, evidence []corpus.Passage) (bool, error) {
	statement := c.statement
	// Only the judge's own leaning is wanted, which a withheld fact would override.
	statement.Asserted, statement.Evidence, statement.withheld = true, evidence, nil
	again, err := s.judgeAll(ctx, []Statement{statement})
	return err == nil && again[0].finding.Support == judge.Supports, err
}
