package leaderboard

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestATieDoesNotCarryOver(t *testing.T) {
	dir := t.TempDir()
	for name, counts := range map[string]string{"a": "60i 40h", "b": "55i 45h", "c": "50i 50h", "d": "10i 90h"} {
		written(t, dir+"/"+name, letters(counts))
	}
	board, err := Load(Verdicts{}, IdealRate, dir)
	check(t, err)
	var got []string
	for _, e := range board.Entries() {
		got = append(got, fmt.Sprint(e.Place(), " ", e.Name, e.TiedWith))
	}
	if want := []string{"1-2 a[b]", "1-3 b[a c]", "2-3 c[b]", "4 d[]"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRanksFollowValuesAndSpanEveryTie(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 300 {
		g, ease := &Group{}, make([]float64, 120)
		for i := range ease {
			ease[i] = random.Float64()
		}
		for n := range 8 {
			skill, luck, m := 0.3+0.3*random.Float64(), random.Float64()*random.Float64(), measures{}
			for _, e := range ease {
				if random.Float64() < luck {
					e = random.Float64()
				}
				m.Lenient = append(m.Lenient, one(e < skill))
			}
			s := &Summary{Name: fmt.Sprint(n), Tally: *tally(nil, false)}
			s.Figures[IdealRate] = m.estimate(Figures[0])
			g.Entries = append(g.Entries, &Entry{Summary: s, series: m.series()})
		}
		g.rank(Figures[0])
		eachPair(len(g.Entries), func(i, j int) {
			a, b := g.Entries[i], g.Entries[j]
			if a.Figures[IdealRate].Value < b.Figures[IdealRate].Value || *a.Rank > *b.Rank || *a.WorstRank > *b.WorstRank ||
				slices.Contains(a.TiedWith, b.Name) && (*a.WorstRank < j+1 || *b.Rank > i+1) {
				t.Fatalf("row %d has rank %s, and row %d has %s", i+1, a.Place(), j+1, b.Place())
			}
		})
	}
}
