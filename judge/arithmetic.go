package judge

import (
	"math"
	"slices"
	"strings"

	"citetrap/internal/text"
)

// computes reports whether n is a sum or difference of stated numbers, or a count of things listed.
func (g *grounds) computes(n text.Number, claim *text.Bag) bool {
	if g.operands == nil {
		g.readOperands()
	}
	// Among a few small numbers, some two add up to almost any other by chance.
	reckons := slices.ContainsFunc(claim.Terms, func(t text.Term) bool {
		return t.Kind == text.Common && t.Reasoning() || concludes(t) || strings.Contains(t.Gap, "=")
	})
	for i, a := range g.operands {
		for _, b := range g.operands[:i] {
			if reckons && (isDifference(n, a, b, claim) || isSum(n, a, b)) {
				return true
			}
		}
	}
	return !n.Ordinal && n.Step == 1 && g.listLengths[int(n.Value)]
}

func (g *grounds) readOperands() {
	g.operands, g.listLengths = []text.Number{}, map[int]bool{}
	for _, at := range g.all.Between(0, math.MaxFloat64) {
		g.operands = append(g.operands, g.all.Terms[at].Number)
	}
	for _, premise := range g.each {
		for _, length := range listLengths(premise.Terms) {
			g.listLengths[length] = true
		}
	}
}

// isDifference reports whether n is a less b, where a is the greater.
func isDifference(n, a, b text.Number, claim *text.Bag) bool {
	switch {
	case a.Year && b.Year && claim.Has(text.Stem("decades")):
		return comesTo(n, (a.Value-b.Value)/10, 1)
	case a.Year && b.Year:
		// An age or a span depends on the months too.
		return !n.Year && comesTo(n, a.Value-b.Value, 1)
	default:
		return !b.Year && a.Year == n.Year && comesTo(n, a.Value-b.Value, 0)
	}
}

// isSum allows a year and a span to make a year, but never adds two years.
func isSum(n, a, b text.Number) bool {
	return !b.Year && a.Year == n.Year && comesTo(n, a.Value+b.Value, 0)
}

// comesTo reports whether n is a fair way to state value.
func comesTo(n text.Number, value, slack float64) bool {
	low, high := n.Range()
	switch n.Bound {
	case text.Above:
		high *= 2
	case text.Below:
		low /= 2
	default:
	}
	const rounding = 1e-9
	return low-slack-rounding <= value && value <= high+slack+rounding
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
