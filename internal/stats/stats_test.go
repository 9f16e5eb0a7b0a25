package stats

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-9*math.Abs(want)+1e-30) {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func repeat(value float64, n int) []float64 { return slices.Repeat([]float64{value}, n) }

func disagreeing(above, below, agreeing int) Paired {
	return Pair(
		NewSeries(slices.Concat(repeat(1, above), repeat(0, below), repeat(1, agreeing))),
		NewSeries(slices.Concat(repeat(0, above), repeat(1, below), repeat(1, agreeing))))
}

// The bounds are from statsmodels 0.15: proportion_confint with "wilson" and "agresti_coull".
func TestIntervals(t *testing.T) {
	for name, c := range map[string]struct{ got, want Estimate }{
		"none":          {Share(0, 10), Estimate{0, 0, 0.27753279986288926, 10}},
		"some":          {Share(7, 10), Estimate{0.7, 0.39677814746114537, 0.8922087325936989, 10}},
		"most":          {Share(465, 500), Estimate{0.93, 0.9042028101480832, 0.949240257054982, 500}},
		"all":           {Share(500, 500), Estimate{1, 0.9923756595384479, 1, 500}},
		"mean":          {MeanShare(append(repeat(1, 7), 0, 0, 0)), Estimate{0.7, 0.39232529797726956, 0.8966615820775747, 10}},
		"perfect means": {MeanShare(repeat(1, 20)), Estimate{1, 0.810190439457511, 1, 20}},
	} {
		near(t, name+" value", c.got.Value, c.want.Value)
		near(t, name+" low", c.got.Low, c.want.Low)
		near(t, name+" high", c.got.High, c.want.High)
		near(t, name+" n", float64(c.got.N), float64(c.want.N))
	}
}

// The values are from statsmodels 0.15: mcnemar(exact=True).
func TestMcNemar(t *testing.T) {
	for _, c := range []struct {
		above, below int
		want         float64
	}{
		{0, 0, 1}, {3, 4, 1}, {5, 0, 0.0625}, {6, 0, 0.03125}, {12, 25, 0.04703102743951604},
		{60, 40, 0.05688793364098089}, {300, 120, 7.04358415787239e-19},
	} {
		near(t, "p", disagreeing(c.above, c.below, 80).PValue(), c.want)
	}
}

// The values are the published formulas, worked with SciPy 1.17.
func TestDifference(t *testing.T) {
	shares := disagreeing(12, 25, 163).Difference()
	near(t, "value", shares.Value, -0.065)
	near(t, "low", shares.Low, -0.12429689401011593)
	near(t, "high", shares.High, -0.004415977277012796)

	a := slices.Concat(repeat(1, 30), repeat(0.25, 20), repeat(0.5, 50), repeat(math.NaN(), 9))
	means := Pair(NewSeries(a), NewSeries(repeat(0.5, len(a))))
	near(t, "pairs", float64(means.N()), 100)
	near(t, "p of means", means.PValue(), 0.0013773896419191315)
}

func TestSmallestGap(t *testing.T) {
	near(t, "no disagreement", disagreeing(0, 0, 500).SmallestGap(Alpha), 6.0/500)
	// 60 to 40 has p 0.057, so it takes 61 to 39.
	near(t, "100 disagreements", disagreeing(50, 50, 400).SmallestGap(Alpha), 22.0/500)
}

// The values are from statsmodels 0.15: multipletests(method="holm").
func TestHolm(t *testing.T) {
	want := []float64{0.04, 0.09, 0.09, 0.025, 0.6}
	for i, got := range Holm([]float64{0.01, 0.04, 0.03, 0.005, 0.6}) {
		near(t, "adjusted p", got, want[i])
	}
}

func TestMeanShareCoversTheTruth(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	const trials, supported = 2000, 0.95
	for _, n := range []int{20, 500} {
		covered := 0
		for range trials {
			values := make([]float64, n)
			for i := range values {
				for range 2 {
					if random.Float64() < supported {
						values[i] += 0.5
					}
				}
			}
			if e := MeanShare(values); e.Low <= supported && supported <= e.High {
				covered++
			}
		}
		if covered < trials*94/100 {
			t.Errorf("n=%d: covered %d of %d", n, covered, trials)
		}
	}
}
