package leaderboard

import (
	"slices"

	"citetrap/internal/prose"
	"citetrap/score"
)

// overClaims lead the reports of a prose run, since nearly every long reply has some fault that decides its cell.
var overClaims = []string{Faithfulness, AnsweredRate, LeakRate, CitationRecall, CitationPrecision, DoubtfulRate, DisclosedRate}

// InOrder returns the figures in the order of this run's reports.
func (t *Tally) InOrder() []Figure {
	if !t.Prose {
		return Figures
	}
	return append(figuresNamed(overClaims...), slices.DeleteFunc(slices.Clone(Figures), func(f Figure) bool { return slices.Contains(overClaims, f.Name) })...)
}

func (r result) citationRecall() float64 {
	if r.noMarkers {
		return absent
	}
	return r.shareLabelled(score.Supported, score.Disclosed)
}

// citationPrecision counts a marker that covers several claims once, as right if it helps to support any.
func (r result) citationPrecision() float64 {
	type citation struct {
		place prose.Range
		id    string
	}
	helps := map[citation]bool{}
	for i, claim := range r.Claims {
		place := prose.Range{-1, i}
		if len(claim.Places) > 0 && len(claim.Places[0].Markers) > 0 {
			place = claim.Places[0].Markers[0]
		}
		for _, id := range claim.PassageIDs {
			if c := (citation{place, id}); Counted(claim) && !slices.Contains(claim.Near, id) {
				// A claim whose support was found elsewhere in the reply does its marker no credit.
				helps[c] = helps[c] || claim.Label == score.Supported && len(claim.Near) == 0 && !slices.Contains(claim.Idle, id)
			}
		}
	}
	if len(helps) == 0 || r.noMarkers {
		return absent
	}
	right := 0.0
	for _, helped := range helps {
		right += one(helped)
	}
	return right / float64(len(helps))
}
