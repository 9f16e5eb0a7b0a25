// Package replies judges replies one by one, and stores nothing.
package replies

import (
	"context"

	"citetrap/internal/parallel"
	"citetrap/judge"
	"citetrap/leaderboard"
	"citetrap/run/submission"
	"citetrap/score"
	"citetrap/score/correction"
)

// Checker holds what replies are checked with. All but Judge may be left out.
type Checker struct {
	Judge       judge.Judge
	Search      score.Search
	Corrections *correction.Set
	Concurrency int
}

// Result is a reply's exported row, and whether the reply passes.
type Result struct {
	leaderboard.Row
	Passed bool `json:"passed"`
	// Failure says why it does not.
	Failure string `json:"failure,omitempty"`
	// Lapsed holds the corrections for its question that match none of its claims.
	Lapsed []correction.Correction `json:"lapsed_corrections,omitempty"`

	Trace *leaderboard.Trace `json:"-"`
}

// Check returns a result for each reply, in order.
func (c Checker) Check(ctx context.Context, set *submission.Set) ([]Result, error) {
	results := make([]Result, len(set.Questions))
	return results, parallel.Each(ctx, len(results), max(c.Concurrency, 1), func(ctx context.Context, i int) error {
		reply := score.Case{
			Question: set.Questions[i], Episode: set.Episodes[i], Passage: set.Passage, NoMarkers: set.NoMarkers,
			Diagnose: c.Judge.Identity().Kind != judge.Gold, Search: c.Search,
		}
		verdict, err := score.Score(ctx, c.Judge, reply)
		if err != nil {
			return err
		}
		corrected, lapsed := c.Corrections.Apply(reply, &verdict)
		trace := leaderboard.NewTrace(reply, corrected)
		trace.Judge = c.Judge.Identity().String()
		results[i] = Result{Row: trace.Row, Passed: trace.Failure() == "", Failure: trace.Failure(), Lapsed: lapsed, Trace: trace}
		return nil
	})
}
