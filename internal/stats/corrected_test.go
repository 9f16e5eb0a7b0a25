package stats

import (
	"math"
	"testing"
)

func TestExactShare(t *testing.T) {
	// From SciPy: binomtest(hits, n).proportion_ci(0.95).
	for _, test := range []struct {
		hits, n   float64
		low, high float64
	}{{0, 30, 0, 0.115703}, {3, 30, 0.021117, 0.265288}, {10, 10, 0.691503, 1}, {0, 0, 0, 1}} {
		if got := exactShare(test.hits, test.n, Alpha/2); math.Abs(got.Low-test.low) > 1e-6 || math.Abs(got.High-test.high) > 1e-6 {
			t.Errorf("%g of %g: got %+v", test.hits, test.n, got)
		}
	}
}

func TestCorrected(t *testing.T) {
	// The judge accepts 70% and rejects 20%; it misses a tenth of the first, and half of the second are true.
	got := Corrected(Stratum{0.7, 80, 8}, Stratum{0.2, 20, 10}, 500)
	if math.Abs(got.Value-0.73) > 1e-9 || got.Low > 0.62 || got.Low < 0.55 || got.High < 0.8 || got.High > 0.87 {
		t.Errorf("got %+v", got)
	}
	// No disagreement in 30 labels is no proof of none.
	if perfect := Corrected(Stratum{1, 30, 0}, Stratum{}, 500); perfect.Value != 1 || perfect.Low > 1-0.115703 {
		t.Errorf("got %+v", perfect)
	}
}
