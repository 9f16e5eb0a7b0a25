package judge

import (
	"context"
	"math"
	"slices"
	"strings"

	"citetrap/internal/text"
)

// inference is what the free rules make of a claim as a deduction.
type inference int

const (
	// newFact is a claim with a name or number that the premises lack.
	newFact inference = iota
	// undecided is a claim whose other words the rules cannot vouch for.
	undecided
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
		case outcome == follows:
			claim.Finding = Finding{Label: Deduction, Reason: "it follows from the supported claims"}
		case hoped != nil && hoped.mayYield(claim):
			claim.Finding = Finding{Label: Unjudged, Reason: "it may follow from a claim that the judge failed on"}
		case outcome == undecided && can:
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
			claim.Missing = missing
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

// grounds is what deductions may draw on.
type grounds struct {
	// each holds one premise with the titles that it cites, which say who its "he" is.
	each          []*text.Bag
	all, question *text.Bag
}

func (s *scoring) groundsOf(premises []*cited) *grounds {
	g := &grounds{question: text.NewBag(s.Question.Text)}
	var all []string
	for _, premise := range premises {
		texts := []string{premise.Text}
		for _, passage := range premise.evidence {
			texts = append(texts, passage.Title)
		}
		g.each, all = append(g.each, text.NewBag(texts...)), append(all, texts...)
	}
	g.all = text.NewBag(all...)
	return g
}

func (g *grounds) mayYield(claim *cited) bool {
	outcome, _ := g.infer(claim)
	return outcome != newFact
}

// infer applies the free rules, and returns the words that the premises lack.
func (g *grounds) infer(claim *cited) (inference, []string) {
	terms := claim.bag().Terms
	found, asked := g.all.Find(terms), g.question.Find(terms)
	outcome, askedWords := follows, 0
	var missing []string
	for i, term := range terms {
		switch {
		case found[i] != text.Absent, !term.Content(), term.Reasoning(), term.Light():
			continue
		case term.Kind == text.Numeral && g.computes(term.Number, terms):
			continue
		case term.Kind == text.Name && asked[i] != text.Absent && (term.Generic() || completesName(terms, found, i) || term.Place() && text.Denies(terms)):
			continue
		case term.Kind != text.Common:
			outcome = newFact
		case asked[i] != text.Absent && askedWords < mostAskedWords:
			askedWords++
			continue
		default:
			outcome = min(outcome, undecided)
		}
		missing = append(missing, term.Text)
	}
	used := g.premisesOf(terms)
	switch {
	case len(g.each) == 0, len(claim.sources) > 0 && len(used) < 2, miscompares(terms):
		return newFact, missing
	case outcome == follows && !g.joins(terms, used):
		return undecided, missing
	default:
		return outcome, missing
	}
}

// completesName reports whether terms[i] touches a known part of the same name.
func completesName(terms []text.Term, found []int, i int) bool {
	known := func(at int) bool {
		return terms[at].Kind == text.Name && found[at] != text.Absent && !terms[max(at, i)].Break()
	}
	return i > 0 && known(i-1) || i+1 < len(terms) && known(i+1)
}

// mostOperands bounds the stated numbers that are tried in sums and differences.
const mostOperands = 24

// computes reports whether n is a sum or difference of stated numbers, or a count of stated names.
func (g *grounds) computes(n text.Number, claim []text.Term) bool {
	low, high := n.Range()
	operands := g.all.Between(0, math.MaxFloat64)
	ofYears := slices.ContainsFunc(claim, func(t text.Term) bool { return t.Key == "year" || t.Key == "ag" || t.Key == "age" })
	scale := 1.0
	if slices.ContainsFunc(claim, func(t text.Term) bool { return t.Word == "decades" }) {
		scale = 10
	}
	for i, first := range operands[:min(len(operands), mostOperands)] {
		for _, second := range operands[:i] {
			a, b := g.all.Terms[first].Number, g.all.Terms[second].Number
			gap, slack := a.Value-b.Value, 1e-9
			if a.Year && b.Year && (ofYears || scale > 1) {
				// An age depends on the month too, and decades are rounded.
				gap, slack = gap/scale, 1
			}
			fits := func(value float64) bool {
				return low-slack <= value && value <= high+slack || n.Bound == text.Above && value > low && value < 2*low || n.Bound == text.Below && value < high && 2*value > high
			}
			if fits(gap) && (a.Year || !b.Year) && !(n.Year && b.Year) && a.Year == (b.Year || n.Year) || !(a.Year && b.Year) && (a.Year || b.Year) == n.Year && fits(a.Value+b.Value) {
				return true
			}
		}
	}
	return !n.Ordinal && n.Step == 1 && slices.ContainsFunc(g.each, func(premise *text.Bag) bool { return slices.Contains(listLengths(premise.Terms), int(n.Value)) })
}

// listLengths returns the number of items in each list, such as "A, B and C", among terms.
func listLengths(terms []text.Term) []int {
	var lengths []int
	commas := 0
	for i, term := range terms {
		if term.Word == "and" && i > 0 {
			// Not every earlier comma need belong to the list.
			for n := range min(commas, 20) + 1 {
				lengths = append(lengths, n+2)
			}
			commas = 0
		} else if strings.Contains(term.Gap, ",") {
			commas++
		}
	}
	return lengths
}

// premisesOf returns the premises that the claim needs: it takes the one that
// covers most of the claim, again and again, while that adds a name or number or word.
func (g *grounds) premisesOf(terms []text.Term) []*text.Bag {
	found := make([][]int, len(g.each))
	for i, premise := range g.each {
		found[i] = premise.Find(terms)
	}
	covered := make([]bool, len(terms))
	var used []*text.Bag
	for {
		best, most := 0, 0
		for i := range g.each {
			gain := 0
			for at, term := range terms {
				if !covered[at] && found[i][at] != text.Absent && term.Content() && !term.Light() {
					gain++
				}
			}
			if gain > most {
				best, most = i, gain
			}
		}
		if most == 0 {
			break
		}
		for at := range terms {
			covered[at] = covered[at] || found[best][at] != text.Absent
		}
		used = append(used, g.each[best])
	}
	// "Both are poets" names no premise, yet speaks of two.
	if len(used) < 2 && len(g.each) > 1 && slices.ContainsFunc(terms, func(t text.Term) bool { return t.Word == "both" || t.Word == "neither" }) {
		return g.each
	}
	return used
}

var comparing = text.WordSet("comparing")

// joins reports whether the claim puts its premises together fairly: it compares
// them, or they form a chain. Otherwise it gives one thing the facts of another.
func (g *grounds) joins(terms []text.Term, used []*text.Bag) bool {
	if text.LeaningOf(terms) != 0 || slices.ContainsFunc(terms, func(t text.Term) bool { return comparing(t.Word) }) {
		return true
	}
	if text.Denies(terms) && len(used) < 2 && !text.Denies(g.all.Terms) {
		return slices.ContainsFunc(terms, func(t text.Term) bool { return t.Content() && !g.all.Has(t.Key) })
	}
	if len(used) < 2 {
		return true
	}
	chain := []*text.Bag{used[0]}
	for i := 0; i < len(chain); i++ {
		for _, premise := range g.each {
			if !slices.Contains(chain, premise) && shareName(chain[i], premise) {
				chain = append(chain, premise)
			}
		}
	}
	return !slices.ContainsFunc(used, func(premise *text.Bag) bool { return !slices.Contains(chain, premise) })
}

func shareName(a, b *text.Bag) bool {
	return slices.ContainsFunc(a.Terms, func(t text.Term) bool { return t.Kind == text.Name && b.Has(t.Key) && !t.Generic() })
}

// miscompares reports whether the claim orders two bare numbers wrongly, as "1954 is earlier than 1882" does.
func miscompares(terms []text.Term) bool {
	for i := 0; i+3 < len(terms); i++ {
		if terms[i].Kind != text.Numeral || terms[i+1].Break() || !slices.Contains([]string{"is", "was", "comes", "came"}, terms[i+1].Word) {
			continue
		}
		other := i + 3
		if terms[other].Word == "than" && other+1 < len(terms) {
			other++
		}
		leaning := text.LeaningOf(terms[i+2 : i+3])
		if terms[other].Kind == text.Numeral && float64(leaning)*(terms[i].Number.Value-terms[other].Number.Value) < 0 {
			return true
		}
	}
	return false
}
