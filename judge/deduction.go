package judge

import (
	"context"
	"slices"

	"citetrap/internal/text"
)

// inference is what the free rules make of a claim as a deduction.
type inference int

const (
	// newFact is a claim with a name or number that the premises lack.
	newFact inference = iota
	// undecided is a claim whose other words the rules cannot vouch for.
	undecided
	// probable is a comparison or conclusion with a word or two that the premises lack.
	probable
	follows
)

// mostAskedWords is how many words a deduction may take from the question alone.
// More would let it restate the question as if that had been shown.
const mostAskedWords = 3

// labelDeductions relabels the claims that follow from the supported ones.
// A miscopied claim counts as a premise, so that a typo stays only a typo.
func (s *scoring) labelDeductions(ctx context.Context) error {
	candidates, premises := s.labelled(Uncited, Misattributed), s.labelled(Supported, Miscopied)
	if len(candidates) == 0 {
		return nil
	}
	known, hoped := s.groundsOf(premises), (*grounds)(nil)
	if s.unjudged() {
		hoped = s.groundsOf(s.labelled(Supported, Miscopied, Unjudged))
	}
	deducer, can := s.judge.(DeductionJudge)
	for _, claim := range candidates {
		switch outcome, missing := known.infer(claim); {
		case outcome == follows, outcome == probable && !can:
			claim.Finding = Finding{Label: Deduction, Reason: "it follows from the supported claims"}
		case outcome == newFact && hoped != nil && hoped.mayYield(claim), outcome == undecided && hoped != nil:
			claim.Finding = Finding{Label: Unjudged, Reason: "it may follow from a claim that the judge failed on"}
		case outcome != newFact && can:
			ruling, err := deducer.Follows(ctx, textsOf(premises), claim.Text)
			if err != nil {
				return err
			}
			if ruling.Failed {
				claim.Finding = Finding{Label: Unjudged, Reason: ruling.Reason}
			} else if ruling.Holds {
				claim.Finding = Finding{Label: Deduction, Reason: ruling.Reason}
			}
		case claim.Label == Uncited:
			for _, term := range missing[:min(len(missing), MostMissing)] {
				claim.Missing = append(claim.Missing, term.Text)
			}
		}
	}
	return nil
}

func textsOf(claims []*cited) []string {
	texts := make([]string, len(claims))
	for i, claim := range claims {
		texts[i] = claim.Text
	}
	return texts
}

// additions sorts the words of a claim that the premises lack.
type additions struct {
	// facts are names and numbers, asked are other words of the question, and strange is the rest.
	facts, asked, strange []text.Term
	// computed says that a number follows from stated ones; known counts the telling words that premises hold.
	computed bool
	known    int
}

func (a additions) all() []text.Term { return slices.Concat(a.facts, a.asked, a.strange) }

func (g *grounds) additionsOf(claim *cited) additions {
	terms := claim.bag().Terms
	found, asked := g.all.Find(terms), g.question.Find(terms)
	var added additions
	for i, term := range terms {
		// A year that is cited to a passage must come from it, not from a sum.
		mayCompute := term.Kind == text.Numeral && (len(claim.sources) == 0 || !term.Number.Year)
		inQuestion := asked[i] != text.Absent
		switch {
		case !telling(term), term.Reasoning():
		case found[i] != text.Absent:
			added.known++
		case mayCompute && g.computes(term.Number, claim.bag()):
			added.computed = true
		case term.Kind == text.Name && inQuestion && (term.Generic() || completesName(terms, found, i) || g.weighsPlace(term, terms)):
		case term.Kind != text.Common:
			added.facts = append(added.facts, term)
		case inQuestion:
			added.asked = append(added.asked, term)
		default:
			added.strange = append(added.strange, term)
		}
	}
	return added
}

// leastKnown is how many known words outweigh a single strange one in a conclusion.
const leastKnown = 3

// infer applies the free rules, and returns the words that the premises lack.
func (g *grounds) infer(claim *cited) (inference, []text.Term) {
	terms, added := claim.bag().Terms, g.additionsOf(claim)
	used, missing := g.premisesOf(terms), added.all()
	joinsTwo, concluding := len(used) > 1, slices.ContainsFunc(terms, concludes)
	switch {
	case len(added.facts) > 0, len(g.each) == 0, len(claim.sources) > 0 && (!joinsTwo || !citesAny(claim, g.passages)), miscompares(terms):
		return newFact, missing
	case !g.joins(claim, used), len(added.asked) > mostAskedWords, len(added.strange) > 1:
		return undecided, missing
	case len(missing) == 0:
		return follows, nil
	case joinsTwo && (added.computed || text.LeaningOf(terms) != 0):
		return probable, missing
	case speaksOfBoth(terms) && !text.Denies(terms):
		// "Both are poets" is a fact about each, which the question's asking does not show.
		if g.statesAnyOf(terms) || g.passagesHold(missing, 2) {
			return probable, missing
		}
		return undecided, missing
	case len(added.strange) == 0, concluding && (added.known >= leastKnown || g.passagesHold(added.strange, 1)):
		return probable, missing
	default:
		return undecided, missing
	}
}

func (g *grounds) mayYield(claim *cited) bool {
	outcome, _ := g.infer(claim)
	return outcome != newFact
}

func speaksOfBoth(terms []text.Term) bool {
	return slices.ContainsFunc(terms, func(t text.Term) bool { return t.Word == "both" || t.Word == "neither" })
}

func concludes(t text.Term) bool {
	return comparing(t.Word) || slices.Contains([]string{"therefore", "thus", "hence", "so", "since", "because", "consequently"}, t.Word)
}
