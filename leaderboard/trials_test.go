package leaderboard

import (
	"math"
	"math/rand/v2"
	"os"
	"testing"

	"citetrap/run"
)

func TestTrialsShareARow(t *testing.T) {
	dir := t.TempDir()
	check(t, run.PlanTrials(dir+"/m", 3))
	for i, cells := range []string{"iiih", "iifh", "ihih"} {
		written(t, run.TrialDir(dir+"/m", i+1), cells, func(m *run.Manifest) { m.Settings.Model = "m" })
	}
	written(t, dir+"/once", "ihhh")
	board, err := Load(Verdicts{}, IdealRate, dir)
	check(t, err)
	m := board.Entries()[0]
	if ideal := m.Figures[IdealRate]; len(board.Groups) != 1 || len(board.Entries()) != 2 || m.Name != "m" || m.Trials != 3 || m.Rank == nil ||
		ideal.N != 4 || math.Abs(ideal.Value-7.0/12) > 1e-12 || m.Figures[idealThroughout.Name].Value != 0.25 || board.Runs()[1].Name != "m-trial-2" {
		t.Errorf("got %+v, with %+v", m.Summary, ideal)
	}
	comparisons, err := board.Compare(dir+"/m", dir+"/once")
	check(t, err)
	if d := comparisons[0].Differences[IdealRate]; d.N != 4 || math.Abs(d.Difference-4.0/12) > 1e-12 {
		t.Errorf("got %+v", d)
	}

	check(t, os.RemoveAll(run.TrialDir(dir+"/m", 2)))
	board, err = Load(Verdicts{}, IdealRate, dir)
	check(t, err)
	if last := board.Entries()[1]; last.Name != "m" || last.Rank != nil || last.Pending != 4 {
		t.Errorf("without its worst trial it has %+v", last.Summary)
	}
}

// simulatedTrials plays questions whose chances of being ideal are given.
func simulatedTrials(random *rand.Rand, chances []float64, trials int) (m measures, places [][]int) {
	places = make([][]int, len(chances))
	for range trials {
		for q, chance := range chances {
			places[q], m.Lenient = append(places[q], len(m.Lenient)), append(m.Lenient, one(random.Float64() < chance))
		}
	}
	return m, places
}

func TestPooledTrialsInSimulation(t *testing.T) {
	const simulations = 2000
	random, leastCover, mostAlarms := rand.New(rand.NewPCG(7, 8)), 1.0, 0.0
	for name, world := range map[string]struct {
		truth  float64
		chance func() float64
	}{
		"any ease":      {0.5, random.Float64},
		"all alike":     {0.6, func() float64 { return 0.6 }},
		"nearly always": {0.9, func() float64 { return math.Pow(random.Float64(), 1.0/9) }},
		"nearly fixed":  {0.68, func() float64 { return 0.05 + 0.9*one(random.Float64() < 0.7) }},
	} {
		for _, size := range []struct{ questions, trials, rivalTrials int }{{25, 3, 3}, {25, 5, 1}, {100, 2, 2}, {100, 10, 1}, {300, 3, 3}} {
			covered, alarms, chances := 0.0, 0.0, make([]float64, size.questions)
			for range simulations {
				for q := range chances {
					chances[q] = world.chance()
				}
				a, places := simulatedTrials(random, chances, size.trials)
				b, rivalPlaces := simulatedTrials(random, chances, size.rivalTrials)
				e := a.overTrials(Figures[0], places)
				covered += one(e.Low <= world.truth && world.truth <= e.High) / simulations
				tests := testAll([]series{a.byQuestion(places, open).series(), b.byQuestion(rivalPlaces, open).series()})
				alarms += one(!tests.tied(0, 1)) / simulations
			}
			if leastCover, mostAlarms = min(leastCover, covered), max(mostAlarms, alarms); covered < 0.94 || alarms > 0.06 {
				t.Errorf("%s, %+v: covered %.3f, told apart %.3f", name, size, covered, alarms)
			}
		}
	}
	t.Logf("the least coverage was %.4f, and equal models were told apart in at most %.4f", leastCover, mostAlarms)
}
