package page

import (
	"cmp"
	"math"
	"slices"

	"citetrap/internal/stats"
	"citetrap/internal/terminal"
	"citetrap/leaderboard"
	"citetrap/score"
)

// Compare is two runs side by side.
type Compare struct {
	Site
	// Names lists the runs to choose from, and Chosen the two.
	Names  []string
	Chosen [2]string
	Judges JudgeChoice
	// Problem says why they cannot be compared.
	Problem string

	*leaderboard.Comparison
	Explorer explorer

	dirs []string
}

func (*Compare) template() string { return "compare" }

// Fill lists the questions that were compared. An empty questionID opens the first on which the sides differ.
func (v *Compare) Fill(c *leaderboard.Comparison, sides []*leaderboard.Judged, questionID string) error {
	v.Comparison, v.dirs = c, []string{sides[0].Dir, sides[1].Dir}
	items, err := v.itemsOf(v.params(), sides...)
	if err != nil {
		return err
	}
	e := &v.Explorer
	e.Items = slices.DeleteFunc(items, func(i *item) bool { return c.Steps[i.ID] == nil })
	for _, i := range e.Items {
		step := c.Steps[i.ID]
		for _, cells := range step.Moves {
			i.pass("move", moveKey(cells[0], cells[1]))
		}
		for value, holds := range map[string]bool{"newly_failing": step.NewlyFailing, "newly_passing": step.NewlyPassing, "any": i.outcomes() > 1 || step.NewlyFailing} {
			if holds {
				i.pass("move", value)
				e.First = cmp.Or(e.First, i.ID)
			}
		}
	}
	byMove := filter{"move", "Outcome in A → in B", []choice{
		{Value: "any", Text: "Any that differs"}, {Value: "newly_failing", Text: "Newly failing in B"}, {Value: "newly_passing", Text: "Newly passing in B"},
	}}
	for _, from := range score.Cells {
		for _, to := range score.Cells {
			byMove.Choices = append(byMove.Choices, choice{Value: moveKey(from, to), Text: cellTitles[from] + " → " + cellTitles[to]})
		}
	}
	e.addFilters(byMove)
	// A run that is being written may have lost a verdict since it was compared.
	if len(e.Items) > 0 {
		e.First = cmp.Or(e.First, e.Items[0].ID)
	}
	e.serve(v.Site, link("/compare/traces", v.params()...), questionID, sides...)
	return nil
}

func (v *Compare) params() []string {
	return []string{"a", v.Chosen[0], "b", v.Chosen[1], "judge", v.Sides[0].Method.JudgeDigest}
}

func moveKey(from, to score.Cell) string { return string(from + "-" + to) }

// MoveURL leads to the questions that pass one choice of the filter on moves.
func (v *Compare) MoveURL(value string) string { return link("", append(v.params(), "move", value)...) }

// Shared returns a side's cells on the questions that were compared.
func (v *Compare) Shared(side int) *leaderboard.Tally {
	return &leaderboard.Tally{Cells: v.Cells[side]}
}

// Weight shades an entry of the table of moves, from 0 to 1.
func (v *Compare) Weight(count int) float64 {
	return math.Sqrt(min(1, float64(count)/float64(v.Questions)))
}

// gap is one figure's row.
type gap struct {
	Figure leaderboard.Figure
	*leaderboard.Difference
	Values [2]float64
	// Drawn is the difference on a scale with zero in the middle. It is nil for a figure that only describes.
	Drawn *stats.Estimate
}

// Gaps returns the figures that both runs have.
func (v *Compare) Gaps() []gap {
	var gaps []gap
	widest := 0.05
	for _, figure := range leaderboard.Figures {
		if d := v.Differences[figure.Name]; v.Shows(figure.Name) {
			if gaps = append(gaps, gap{Figure: figure, Difference: d, Values: v.Values[figure.Name]}); figure.Better != 0 {
				widest = max(widest, -d.Low, d.High)
			}
		}
	}
	scaled := func(x float64) float64 { return 0.5 + x/widest/2 }
	for i, g := range gaps {
		if g.Figure.Better != 0 {
			gaps[i].Drawn = &stats.Estimate{Value: scaled(g.Difference.Difference), Low: scaled(g.Low), High: scaled(g.High)}
		}
	}
	return gaps
}

// Signed spells the difference, whether or not it is noise.
func (g gap) Signed() string {
	sign := map[int]string{-1: "−", 1: "+"}[cmp.Compare(g.Difference.Difference, 0)]
	return sign + g.Figure.Gap(g.Difference.Difference)
}

// Favours names the side that is significantly better, if one is.
func (g gap) Favours() string {
	switch {
	case !g.Significant || g.Figure.Better == 0:
		return ""
	case g.Difference.Difference*float64(g.Figure.Better) > 0:
		return "A"
	default:
		return "B"
	}
}

// AllNotes says how to read the comparison.
func (v *Compare) AllNotes() []string {
	return slices.Concat([]string{leaderboard.ComparisonNote}, v.Notes, notes(v.Sides[0].Method.Judge, terminal.Quote(v.dirs...), v.Sides[0].Baseline || v.Sides[1].Baseline))
}
