package page

import (
	"maps"
	"slices"

	"citetrap/internal/stats"
	"citetrap/leaderboard"
)

// reading is a figure's estimate, which is nil where the figure has no meaning.
type reading struct {
	Figure   leaderboard.Figure
	Estimate *stats.Estimate
}

func read(name string, t *leaderboard.Tally) (reading, error) {
	if t == nil {
		return estimated(name, nil)
	}
	return estimated(name, t.Figures[name])
}

func estimated(name string, e *stats.Estimate) (reading, error) {
	figure, err := leaderboard.FigureNamed(name)
	return reading{figure, e}, err
}

// Value spells the estimate.
func (r reading) Value() string { return r.Figure.Value(r.Estimate.Value) }

// Range spells its interval.
func (r reading) Range() string { return r.Figure.Range(r.Estimate.Low, r.Estimate.High) }

// breakdown is a way to split questions, and the parts that they fall into.
type breakdown struct {
	// By is "type" or "trap", as the filters are named.
	By    string
	Parts []string
}

// Of returns the tally of a part, or nil.
func (b breakdown) Of(s *leaderboard.Summary, part string) *leaderboard.Tally {
	if b.By == "trap" {
		return s.ByTrap[part]
	}
	return s.ByType[part]
}

// breakdowns returns those that split these runs' questions at all.
func breakdowns(summaries ...*leaderboard.Summary) []breakdown {
	traps, types := map[string]*leaderboard.Tally{}, map[string]*leaderboard.Tally{}
	for _, s := range summaries {
		maps.Copy(traps, s.ByTrap)
		maps.Copy(types, s.ByType)
	}
	return slices.DeleteFunc([]breakdown{{"trap", leaderboard.TrapOrder(traps)}, {"type", slices.Sorted(maps.Keys(types))}},
		func(b breakdown) bool { return len(b.Parts) == 0 || b.By == "type" && len(b.Parts) == 1 })
}
