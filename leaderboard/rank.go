package leaderboard

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"citetrap/internal/stats"
)

// Difference is one run less another on a figure, question by question.
type Difference struct {
	Difference float64 `json:"difference"`
	Low        float64 `json:"low"`
	High       float64 `json:"high"`
	// N counts the questions where the figure has a value for both runs.
	N      int     `json:"n"`
	PValue float64 `json:"p_value"`
	// Adjusted is PValue after Holm's correction for all the pairs compared. It decides Significant.
	Adjusted    float64 `json:"p_adjusted"`
	Significant bool    `json:"significant"`
	// RestsOnDoubt says that the gap would be significant, but does not hold with doubtful claims counted as faults.
	RestsOnDoubt bool `json:"rests_on_doubt,omitzero"`
	// SmallestGap is about the least difference that these questions could have shown.
	SmallestGap float64 `json:"smallest_gap"`
}

// family is every pair of some runs, tested together.
type family struct {
	series []series
	// adjusted and firstHigher are in the order of pairAt.
	adjusted    []float64
	firstHigher []bool
	// unresolved counts the pairs that are not significant, which sets the level that they fell short of.
	unresolved int
}

func testAll(series []series) *family {
	f := &family{series: series}
	var pValues []float64
	eachPair(len(series), func(a, b int) {
		pair := contrastOf(series[a], series[b])
		pValues = append(pValues, pair.pValue())
		f.firstHigher = append(f.firstHigher, pair.lenient.N() > 0 && pair.lenient.Difference().Value > 0)
	})
	f.adjusted = stats.Holm(pValues)
	eachPair(len(series), func(a, b int) { f.unresolved += int(one(f.tied(a, b))) })
	return f
}

func (f *family) tied(a, b int) bool { return f.adjusted[pairAt(a, b)] >= stats.Alpha }

// eachPair visits the pairs a < b in the order of pairAt.
func eachPair(n int, visit func(a, b int)) {
	for b := range n {
		for a := range b {
			visit(a, b)
		}
	}
}

func pairAt(a, b int) int { return max(a, b)*(max(a, b)-1)/2 + min(a, b) }

// difference returns a less b, or nil when no question has a value for both.
func (f *family) difference(a, b int) *Difference {
	pair := contrastOf(f.series[a], f.series[b])
	if pair.lenient.N() == 0 {
		return nil
	}
	estimate, adjusted, level := pair.difference(), f.adjusted[pairAt(a, b)], stats.Alpha/float64(max(1, f.unresolved))
	return &Difference{
		Difference: estimate.Value, Low: estimate.Low, High: estimate.High, N: estimate.N,
		PValue: pair.pValue(), Adjusted: adjusted, Significant: adjusted < stats.Alpha,
		SmallestGap:  pair.lenient.SmallestGap(level),
		RestsOnDoubt: pair.doubted && adjusted >= stats.Alpha && pair.lenient.PValue() < level,
	}
}

// rank orders the runs by their value, the unranked last. A tie does not carry over: a may tie
// with b, and b with c, while a beats c. No single number can say that, so a rank is a range.
func (g *Group) rank(metric Figure) {
	hasRank := func(e *Entry) bool { return e.Rankable() && e.Figures[metric.Name] != nil }
	ranked := slices.DeleteFunc(slices.Clone(g.Entries), func(e *Entry) bool { return !hasRank(e) })
	slices.SortStableFunc(ranked, func(a, b *Entry) int {
		return metric.Better * cmp.Compare(b.Figures[metric.Name].Value, a.Figures[metric.Name].Value)
	})
	g.Entries = slices.Concat(ranked, slices.DeleteFunc(g.Entries, hasRank))

	series := make([]series, len(ranked))
	for i, entry := range ranked {
		series[i], entry.Rank, entry.WorstRank, entry.TiedWith = entry.series, new(i+1), new(i+1), []string{}
	}
	// reach holds the last row that each run is not shown to beat. The runs between share that range,
	// so that a lower value never has the better rank.
	reach := make([]int, len(ranked))
	tests := testAll(series)
	eachPair(len(ranked), func(a, b int) {
		if tests.tied(a, b) {
			ranked[a].TiedWith, ranked[b].TiedWith = append(ranked[a].TiedWith, ranked[b].Name), append(ranked[b].TiedWith, ranked[a].Name)
		}
		// Errors lower a value and are left out of the test, so the two can disagree.
		if tests.tied(a, b) || tests.firstHigher[pairAt(a, b)] != (metric.Better > 0) {
			reach[a] = max(reach[a], b)
		}
	})
	for i, entry := range ranked {
		for _, below := range ranked[i : max(i, reach[i])+1] {
			*below.Rank, *below.WorstRank = min(*below.Rank, i+1), max(*below.WorstRank, reach[i]+1)
		}
		if i > 0 {
			entry.Gap = tests.difference(i, i-1)
		}
	}
}

// Place spells the rank, such as "1" or "2-4", or "-" for a run that has none.
func (e *Entry) Place() string {
	switch {
	case e.Rank == nil:
		return none
	case *e.Rank == *e.WorstRank:
		return strconv.Itoa(*e.Rank)
	default:
		return fmt.Sprintf("%d-%d", *e.Rank, *e.WorstRank)
	}
}
