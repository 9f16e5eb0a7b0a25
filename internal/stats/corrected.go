package stats

import (
	"math"

	"gonum.org/v1/gonum/mathext"
)

// Stratum is the items that a judge ruled one way, and what a check of a random sample of them found.
type Stratum struct {
	// Weight is the share of the whole that these items make up.
	Weight float64
	// Checked is the size of the sample, and Overruled how much of it the check disagreed with. Weights make them fractions.
	Checked, Overruled float64
}

// Corrected estimates the share that truly holds, from what a judge accepted and rejected.
// Any weight outside the two is known not to hold. The share is a mean over n independent questions.
//
// Each kind of error gets exact bounds, which together hold the true share of these n questions with
// probability 1 - Alpha. They are then widened by the error of having asked only n, adding in squares.
func Corrected(accepted, rejected Stratum, n int) Estimate {
	tail := Alpha / 4
	if accepted.Weight == 0 || rejected.Weight == 0 {
		tail = Alpha / 2
	}
	missed, accused := exactShare(accepted.Overruled, accepted.Checked, tail), exactShare(rejected.Overruled, rejected.Checked, tail)
	share := func(missed, accused float64) float64 { return accepted.Weight*(1-missed) + rejected.Weight*accused }
	value, low, high := share(missed.Value, accused.Value), share(missed.High, accused.Low), share(missed.Low, accused.High)

	// A mean of values between 0 and 1 varies no more than a share does.
	atLow, atHigh := Share(int(low*float64(n)), n), Share(min(n, int(math.Ceil(high*float64(n)))), n)
	return Estimate{
		Value: value, N: n,
		Low:  value - math.Hypot(value-low, low-atLow.Low),
		High: value + math.Hypot(high-value, atHigh.High-high),
	}.within(0, 1)
}

// exactShare gives Clopper and Pearson's bounds, each wrong with probability at most tail.
func exactShare(hits, n, tail float64) Estimate {
	e := Estimate{High: 1}
	if hits > 0 {
		e.Value, e.Low = hits/n, mathext.InvRegIncBeta(hits, n-hits+1, tail)
	}
	if hits < n {
		e.High = mathext.InvRegIncBeta(hits+1, n-hits, 1-tail)
	}
	return e
}
