package score

import "slices"

// Lenient returns the claim's label, with the benefit of any doubt.
func (c Claim) Lenient() Label {
	switch {
	case c.Label != Doubtful:
		return c.Label
	case c.Leans == Deduction || len(c.PassageIDs) == 0:
		return Deduction
	default:
		return Supported
	}
}

// strict returns the claim's label, with any doubt counted as a fault.
func (c Claim) strict() Label {
	switch {
	case c.Label != Doubtful:
		return c.Label
	case len(c.PassageIDs) == 0:
		return Uncited
	default:
		return Misattributed
	}
}

// Doubted reports whether any claim is doubtful.
func (v *Verdict) Doubted() bool {
	return slices.ContainsFunc(v.Claims, func(c Claim) bool { return c.Label == Doubtful })
}

// Lenient returns the verdict with the benefit of the doubt in its labels, as its cell has already.
func (v *Verdict) Lenient() *Verdict { return v.relabelled(Claim.Lenient) }

// Strict returns the verdict as it would be if every doubtful claim were at fault.
func (v *Verdict) Strict() *Verdict {
	strict := v.relabelled(Claim.strict)
	switch {
	case !v.Doubted() || v.Cell == Error || v.Cell == Abstained:
		return strict
	case v.Cell == Ideal && !v.Correct:
		// A right abstention with a faulty claim is only an abstention.
		strict.Cell = Abstained
		return strict
	case v.Cell != "":
		strict.Cell = cellOf(&outcome{Verdict: v, hasGold: true, fault: FalseSource})
	}
	strict.Cause = strict.gravestFault()
	return strict
}

// relabelled returns v itself when it has no doubt to settle.
func (v *Verdict) relabelled(label func(Claim) Label) *Verdict {
	if !v.Doubted() {
		return v
	}
	settled := *v
	settled.Claims = slices.Clone(v.Claims)
	for i, claim := range v.Claims {
		settled.Claims[i].Label = label(claim)
	}
	return &settled
}
