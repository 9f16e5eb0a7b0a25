package leaderboard

import (
	"fmt"
	"slices"

	"citetrap/score"
)

// leastAnswered is the answered_rate below which the other figures say too little to pass a gate.
const leastAnswered = 0.5

// answered reports whether the answer has a claim that is held to its sources.
func (r result) answered() bool {
	return r.Cell != score.Abstained && slices.ContainsFunc(r.Claims, func(c score.Claim) bool { return c.Label != score.Disclosed && c.Label != score.NoClaim })
}

func (r result) answeredRate() float64 {
	if r.answered() && !r.question.Unanswerable() {
		// An unjudged claim leaves the cell open, but not this.
		return 1
	}
	return r.outcome(!r.question.Unanswerable(), false)
}

// wonBySilence reports whether a figure or a count can be made to look good by not answering.
func wonBySilence(name string) bool {
	return slices.Contains(score.Labels, score.Label(name)) || slices.Contains([]string{
		Faithfulness, CitationRecall, CitationPrecision, FabricationRate, TrapRate, DoubtfulRate, string(score.CorrectButFabricated), string(score.Worst),
	}, name)
}

// silence says why the run is too silent for a bound on such a figure, or returns "".
func (t *Tally) silence() string {
	if e := t.Figures[AnsweredRate]; e != nil && e.Value < leastAnswered {
		return fmt.Sprintf("only %.1f%% of its %s have an answer that makes a claim to check", 100*e.Value, Plural(e.N, "answerable question"))
	}
	return ""
}

// claimsJudged says how few claims the judge decided, or returns "" if it decided all.
func (t *Tally) claimsJudged() string {
	if t.Labels[score.Unjudged] == 0 {
		return ""
	}
	all := total(t.Labels)
	return fmt.Sprintf("%d of %s judged", all-t.Labels[score.Unjudged], Plural(all, "claim"))
}

// fellSilent reports whether B answers fewer questions than A: significantly fewer, or too few.
func (c *Comparison) fellSilent() bool {
	d := c.Differences[AnsweredRate]
	return d != nil && d.Difference > 0 && (d.Significant || c.Values[AnsweredRate][1] < leastAnswered)
}
