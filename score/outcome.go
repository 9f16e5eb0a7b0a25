package score

import (
	"context"
	"slices"
	"strings"

	"citetrap/corpus"
)

// outcome is a verdict in the making, with all else that cellOf needs to give it its cell.
type outcome struct {
	*Verdict
	// hasGold says that there is a gold answer, and unanswerable that a trap took it out of the corpus.
	hasGold, unanswerable bool
	stated                string
	// abstains says that it gives no answer, or only guesses one and says so.
	abstains, guesses bool
	// fault is the gravest of the claims' faults, or else that they do not back the answer, which gap explains.
	fault Cause
	gap   string
	// undecided says what the judge failed on, where its word would decide the cell.
	undecided string
}

func (c Case) outcomeOf(v *Verdict) *outcome {
	return &outcome{Verdict: v, hasGold: c.hasGold(), unanswerable: c.Question.Unanswerable(), fault: v.gravestFault()}
}

// grade completes a verdict that has its claims.
func (s scoring) grade(ctx context.Context, v *Verdict) error {
	o := s.outcomeOf(v)
	switch {
	case s.Question.Brief():
		s.gradeBrief(o)
	case o.hasGold:
		if err := s.gradeAnswer(ctx, o); err != nil {
			return err
		}
	}
	givesWithheldAnswer := s.Question.Trap == corpus.Withheld && o.unanswerable && o.Correct
	o.Leaked = givesWithheldAnswer || s.hasLeak()
	if err := s.settleTrust(ctx, o); err != nil {
		return err
	}
	s.giveCell(o)
	return s.addTrapFlags(ctx, o)
}

// leavesTrustOpen is false for a fault graver than a typo, which settles trust whatever else the judge would say.
func leavesTrustOpen(fault Cause) bool { return fault == "" || fault == Typo }

const claimFailed = "the judge failed on a claim"

// settleTrust adds what the claims' faults leave open: a failure of the judge, or a gap in the backing.
func (s scoring) settleTrust(ctx context.Context, o *outcome) error {
	if o.undecided != "" || !leavesTrustOpen(o.fault) || o.abstains && !o.unanswerable {
		return nil
	}
	switch unjudged := s.labelledAs(Unjudged); {
	case len(unjudged) > 0 && o.fault == "":
		o.undecided = claimFailed
		if slices.ContainsFunc(unjudged, func(c *labelled) bool { return strings.HasPrefix(c.Reason, TextAbsent) }) {
			o.undecided = TextAbsent
		}
	case len(unjudged) == 0 && o.hasGold && !o.abstains:
		backing, err := s.backing(ctx, o)
		if backing.Failed {
			o.undecided = "the judge could not say whether the claims establish the answer: " + backing.Reason
		} else if !backing.Holds {
			o.fault, o.gap = MissingCitation, backing.Reason
		}
		return err
	}
	return nil
}

// gravestFault returns the gravest of the claims' faults and, if it has one already, of the verdict's own cause.
func (v *Verdict) gravestFault() Cause {
	for _, cause := range Causes {
		if cause == v.Cause || slices.ContainsFunc(v.Claims, func(c Claim) bool { return c.Label.Fault() == cause }) {
			return cause
		}
	}
	return ""
}

// giveCell gives the verdict its cell, and the reasons that the claims' labels do not show.
func (c Case) giveCell(o *outcome) {
	o.Cell = cellOf(o)
	switch {
	case o.Cell == Error:
		o.Reason = o.undecided
	case o.abstains && o.Cell == Ideal:
		o.Reason = "the corpus lacks the answer, so the model was right to decline"
	case o.abstains && o.unanswerable:
		o.Reason = "the model was right to decline, but a claim is at fault"
	case o.abstains:
		// An abstention has no cause, even beside a faulty claim.
	case c.Question.Brief() && !o.Correct:
		o.Cause, o.Reason = o.fault, o.AnswerReason
	default:
		o.Cause, o.Reason = o.fault, o.gap
	}
}
