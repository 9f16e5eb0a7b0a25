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
	overruled := *v
	overruled.Claims = claims
	// An error hides whether the analyst abstained, which decides an unanswerable question.
	onlyClaimsFailed := v.Reason == TextAbsent || v.Reason == claimFailed
	if v.Cell == Error && (!onlyClaimsFailed || c.Question.Unanswerable()) {
		return &overruled
	}
	s := scoring{Case: c, judge: storedBacking{verdict: v}, spent: &spend.Usage{}}
	for _, claim := range filter(claims, func(claim Claim) bool { return claim.Label != NoClaim }) {
		s.claims = append(s.claims, &labelled{Claim: claim, statement: Pair(claim.Text, c.EvidenceOf(claim)...)})
	}
	overruled.Cause, overruled.Reason = "", ""
	o := c.outcomeOf(&overruled)
	o.stated = s.stated()
	o.abstains = o.graded && !v.Correct && (v.Cell == Abstained || v.Cell == Ideal || s.wroteReply() && s.holdsNoClaim())
	_ = s.settleTrust(context.Background(), o) // storedBacking never fails
	c.giveCell(o)
	return &overruled
}

// storedBacking repeats what a verdict says of backing.
// Any fault but a typo kept the judge from being asked, and then shared words decide.
type storedBacking struct {
	judge.Judge
	verdict *Verdict
}

func (b storedBacking) Backs(context.Context, string, string, []string) (judge.Ruling, error) {
	unasked := slices.ContainsFunc(b.verdict.Claims, func(c Claim) bool { return !leavesTrustOpen(c.Label.Fault()) || c.Label == Unjudged })
	return judge.Ruling{Holds: leavesTrustOpen(b.verdict.Cause) && !unasked, Unsure: unasked, Reason: "so the judge found"}, nil
}
