package calibrate

import (
	"math"
	"math/rand/v2"
	"testing"
)

// The counts are Newcombe's (1998) first example, 56/70 against 48/80, whose
// difference has the interval 0.0524 to 0.3339. Balanced accuracy is half of one more than that.
// Kappa is worked by hand: agreement 88/150 against 0.48711 by chance.
func TestFigures(t *testing.T) {
	f := figuresOf(Counts{TrueAccepted: 56, TrueRejected: 14, OtherAccepted: 48, OtherRejected: 32}, nil)
	for name, c := range map[string][2]float64{
		"balanced accuracy": {*f.BalancedAccuracy, 0.6},
		"low":               {*f.Low, 1.0524 / 2},
		"high":              {*f.High, 1.3339 / 2},
		"false accusations": {*f.FalseAccusations, 0.2},
		"missed":            {*f.Missed, 0.6},
		"kappa":             {*f.Kappa, 0.1941},
	} {
		if math.Abs(c[0]-c[1]) > 1e-4 {
			t.Errorf("%s is %.5f, want %.5f", name, c[0], c[1])
		}
	}
}

func TestOneClassHasNoAccuracy(t *testing.T) {
	f := figuresOf(Counts{TrueAccepted: 3, TrueRejected: 1}, nil)
	if f.BalancedAccuracy != nil || f.Missed != nil || f.Kappa != nil || *f.FalseAccusations != 0.25 {
		t.Errorf("got %+v", f)
	}
}

func TestIntervalCoversWhenErrorsGoTogether(t *testing.T) {
	const trials, accuracy = 1000, 0.75
	random := rand.New(rand.NewPCG(1, 2))
	var covered, coveredUngrouped int
	for range trials {
		var total Counts
		groups := make([]Counts, 40)
		for i := range groups {
			chance := accuracy + (random.Float64()-0.5)/2
			for range 25 {
				isTrue, right := random.IntN(3) == 0, random.Float64() < chance
				total.add(isTrue, isTrue == right)
				groups[i].add(isTrue, isTrue == right)
			}
		}
		if f := figuresOf(total, groups); *f.Low <= accuracy && accuracy <= *f.High {
			covered++
		}
		if f := figuresOf(total, nil); *f.Low <= accuracy && accuracy <= *f.High {
			coveredUngrouped++
		}
	}
	if covered < 930 || coveredUngrouped > 850 {
		t.Errorf("of %d intervals, %d cover with groups and %d without", trials, covered, coveredUngrouped)
	}
}
