package score

import (
	"context"
	"slices"

	"citetrap/corpus"
	"citetrap/internal/spend"
	"citetrap/judge"
)

// EvidenceOf returns the passages on which a person decides a claim: those of its own markers,
// or else all that the answer cites, or else all that it was given.
func (c Case) EvidenceOf(claim Claim) []corpus.Passage {
	ids := filter(claim.PassageIDs, func(id string) bool { return !slices.Contains(claim.Near, id) })
	if len(ids) == 0 || len(claim.Places) > 0 && claim.Places[0].Covered {
		for _, source := range c.Episode.Sources {
			ids = append(ids, source.ID)
		}
	}
	if len(ids) == 0 {
		ids = c.Episode.Shown()
	}
	slices.Sort(ids)
	return c.passages(slices.Compact(ids))
}

// Overruled returns a stored verdict as it stands with other labels on its claims. It asks no judge, and is no part of Score.
func (c Case) Overruled(v *Verdict, claims []Claim) *Verdict {
	// An error hides whether the analyst abstained, which decides an unanswerable question.
	onlyClaimsFailed := v.Reason == TextAbsent || v.Reason == claimFailed
	if v.Cell == Error && (!onlyClaimsFailed || c.Question.Unanswerable()) {
		overruled := *v
		overruled.Claims = claims
		return &overruled
	}
	// Shared words decide backing, unless the judge had ruled against them.
	backing := judge.Ruling{Unsure: true}
	if backed := leavesTrustOpen(v.Cause); backed != leavesTrustOpen(c.regraded(v, v.Claims, backing).Cause) {
		backing = judge.Ruling{Holds: backed, Reason: "so the judge found"}
	}
	return c.regraded(v, claims, backing)
}

func (c Case) regraded(v *Verdict, claims []Claim, backing judge.Ruling) *Verdict {
	s := scoring{Case: c, judge: fixedBacking{ruling: backing}, spent: &spend.Usage{}}
	for _, claim := range filter(claims, func(claim Claim) bool { return claim.Label != NoClaim }) {
		s.claims = append(s.claims, &labelled{Claim: claim, statement: Pair(claim.Text, c.EvidenceOf(claim)...)})
	}
	regraded := *v
	regraded.Claims, regraded.Cause, regraded.Reason = claims, "", ""
	o := c.outcomeOf(&regraded)
	o.stated = s.stated()
	o.abstains = o.hasGold && !v.Correct && (v.Cell == Abstained || v.Cell == Ideal || s.wroteReply() && s.allDisclosed())
	_ = s.settleTrust(context.Background(), o) // fixedBacking never fails
	c.giveCell(o)
	return &regraded
}

// fixedBacking is a judge that has one ruling on backing, and is asked nothing else.
type fixedBacking struct {
	judge.Judge
	ruling judge.Ruling
}

func (b fixedBacking) Backs(context.Context, string, string, []string) (judge.Ruling, error) {
	return b.ruling, nil
}
