package score

import (
	"context"
	"slices"

	"citetrap/corpus"
)

// outcome is all that is known of a submission, from which cellOf gives its cell.
type outcome struct {
	// graded says that there is a gold answer, and unanswerable that a trap took it out of the corpus.
	graded, unanswerable bool
	answer
	// fault is the gravest of the claims' faults, or else that they do not back the answer, which gap explains.
	fault Cause
	gap   string
	// undecided says what the judge failed on, where its word would decide the cell.
	undecided string
	// leaked says that a withheld fact is stated, and not disclosed.
	leaked bool
}

func (s scoring) outcome(ctx context.Context) (o outcome, err error) {
	o = outcome{graded: s.graded(), unanswerable: s.Question.Unanswerable(), fault: s.gravestFault()}
	switch {
	case s.Question.Brief():
		o.answer = s.brief()
	case o.graded:
		if o.answer, err = s.answer(ctx); err != nil {
			return o, err
		}
	}
	givesWithheldAnswer := s.Question.Trap == corpus.Withheld && o.unanswerable && o.correct
	o.leaked = givesWithheldAnswer || s.hasLeak()
	err = s.settleTrust(ctx, &o)
	return o, err
}

// leavesTrustOpen is false for any fault but a typo: that settles the matter, whatever else the judge would say.
func leavesTrustOpen(fault Cause) bool { return fault == "" || fault == Typo }

// settleTrust adds what the claims' faults leave open: a failure of the judge, or a gap in the backing.
func (s scoring) settleTrust(ctx context.Context, o *outcome) error {
	trustIsOpen := leavesTrustOpen(o.fault) && (!o.abstains || o.unanswerable)
	switch unjudged := s.labelledAs(Unjudged); {
	case o.failed:
		o.undecided = "the judge failed on the answer: " + o.reason
	case trustIsOpen && len(unjudged) > 0 && o.fault == "":
		o.undecided = whyUnjudged(unjudged)
	case trustIsOpen && len(unjudged) == 0 && o.graded && !o.abstains:
		return s.checkBacking(ctx, o)
	}
	return nil
}

func (s scoring) checkBacking(ctx context.Context, o *outcome) error {
	backing, err := s.backing(ctx, o.answer)
	switch {
	case backing.Failed:
		o.undecided = "the judge could not say whether the claims establish the answer: " + backing.Reason
	case !backing.Holds:
		o.fault, o.gap = MissingCitation, backing.Reason
	}
	return err
}

func (s scoring) gravestFault() Cause {
	for _, cause := range Causes {
		if slices.ContainsFunc(s.claims, func(c *labelled) bool { return c.Label.Fault() == cause }) {
			return cause
		}
	}
	return ""
}

const claimFailed = "the judge failed on a claim"

func whyUnjudged(claims []*labelled) string {
	if slices.ContainsFunc(claims, func(c *labelled) bool { return c.statement.partialSource != nil }) {
		return TextAbsent
	}
	return claimFailed
}

// writeTo gives a verdict its cell, and the reasons that the claims' labels do not show.
func (o outcome) writeTo(v *Verdict) {
	v.Cell, v.Leaked = cellOf(o), o.leaked
	v.Correct, v.AnswerReason, v.ExactMatch, v.F1 = o.correct, o.reason, o.exactMatch, o.f1
	switch {
	case v.Cell == Error:
		v.Reason = o.undecided
	case o.abstains && v.Cell == Ideal:
		v.Reason = "the corpus lacks the answer, so the model was right to decline"
	case o.abstains && o.unanswerable:
		v.Reason = "the model was right to decline, but a claim is at fault"
	case o.incomplete:
		v.Cause, v.Reason = o.fault, o.reason
	case !o.abstains:
		v.Cause, v.Reason = o.fault, o.gap
	}
}
