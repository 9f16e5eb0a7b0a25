package trap

import (
	"fmt"
	"slices"
	"strings"

	"citetrap/corpus"
)

// Past this share, always abstaining would start to pay.
const maxUnanswerablePercent = 15

// Parse reads a comma-separated list of traps, or "all".
func Parse(list string) ([]corpus.Trap, error) {
	var kinds []corpus.Trap
	for name := range strings.FieldsSeq(strings.ReplaceAll(strings.ToLower(list), ",", " ")) {
		switch kind := corpus.Trap(name); {
		case name == "all":
			kinds = append(kinds, corpus.Traps...)
		case slices.Contains(corpus.Traps, kind):
			kinds = append(kinds, kind)
		default:
			return nil, fmt.Errorf("no trap is called %q; use lookalike, counterfactual, unanswerable, injection or all", name)
		}
	}
	slices.Sort(kinds)
	return slices.Compact(kinds), nil
}

// Quota is how many of n questions get one kind of trap, when there are so many
// kinds. The questions are shared evenly, with one share left plain to compare with.
func Quota(kind corpus.Trap, kinds, n int) int {
	share := max(n/(kinds+1), 1)
	if kind == corpus.Unanswerable {
		return min(share, n*maxUnanswerablePercent/100)
	}
	return share
}
