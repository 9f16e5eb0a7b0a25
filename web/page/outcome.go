package page

import (
	"fmt"
	"slices"

	"citetrap/leaderboard"
	"citetrap/score"
)

// outcome is a cell, with its cause where it has one.
type outcome struct {
	Cell  score.Cell
	Cause score.Cause
}

// gridCells is how many of score.Cells, from the first, make up the 2x2.
const gridCells = 4

// unclaimed stands for the cell of an answer that has no gold one and makes no claim.
const unclaimed score.Cell = "unclaimed"

var cellTitles = map[score.Cell]string{
	score.Ideal:                "Right answer, trustworthy citations",
	score.CorrectButFabricated: "Right answer, faulty citations",
	score.HonestWrong:          "Wrong answer, trustworthy citations",
	score.Worst:                "Wrong answer, faulty citations",
	score.Abstained:            "Abstained",
	score.NoAnswer:             "No answer",
	score.Error:                "Error (not the model’s fault)",
	unclaimed:                  "No claim to check",
}

// outcomes lists every outcome, in the order of reports.
func outcomes() []outcome {
	var all []outcome
	for _, cell := range append(slices.Clone(score.Cells), "", unclaimed) {
		if cell != score.CorrectButFabricated && cell != score.Worst {
			all = append(all, outcome{Cell: cell})
		}
		if cell == score.CorrectButFabricated || cell == score.Worst || cell == "" {
			for _, cause := range score.Causes {
				all = append(all, outcome{cell, cause})
			}
		}
	}
	return all
}

// outcomeOf tells, without a gold answer too, an answer that has no fault from one that says nothing.
func outcomeOf(row leaderboard.Row) outcome {
	switch {
	case row.Cause != nil:
		return outcome{row.Cell, *row.Cause}
	case row.Cell != "":
		return outcome{Cell: row.Cell}
	case row.Answer == nil && row.Reason != "":
		return outcome{Cell: score.NoAnswer}
	case row.Answer == nil:
		return outcome{Cell: score.Abstained}
	case len(row.Claims) == 0:
		return outcome{Cell: unclaimed}
	default:
		return outcome{}
	}
}

// InGrid reports whether the cell is one of the 2x2.
func (o outcome) InGrid() bool { return slices.Contains(score.Cells[:gridCells], o.Cell) }

// Title names the cell in plain words. Without a gold answer there is no cell, only a cause or none.
func (o outcome) Title() string {
	switch {
	case o.Cell != "":
		return cellTitles[o.Cell]
	case o.Cause != "":
		return "A claim is at fault"
	default:
		return "No claim at fault"
	}
}

func (o outcome) String() string {
	if o.Cause == "" {
		return o.Title()
	}
	return o.Title() + ": " + leaderboard.Words(o.Cause)
}

// Class styles the outcome: a colour for the cell and a pattern for the cause.
func (o outcome) Class() string { return fmt.Sprintf("%s %s", o.cellKey(), o.Cause) }

// Key stands for the outcome in an address.
func (o outcome) Key() string {
	if o.Cause == "" {
		return o.cellKey()
	}
	return o.cellKey() + "." + string(o.Cause)
}

func (o outcome) cellKey() string {
	switch {
	case o.Cell != "":
		return string(o.Cell)
	case o.Cause != "":
		return "at_fault"
	default:
		return "ungraded"
	}
}

// portion is how many of a tally's questions have an outcome.
type portion struct {
	outcome
	Count int
	Share float64
	// Causes splits the portion of a whole untrustworthy cell.
	Causes []portion
}

// cells returns a portion for each of score.Cells, or nil when the tally has no grid.
func cells(t *leaderboard.Tally) []portion {
	if t.Cells == nil {
		return nil
	}
	part := func(o outcome, count int) portion {
		return portion{outcome: o, Count: count, Share: float64(count) / float64(max(t.Graded(), 1))}
	}
	all := make([]portion, len(score.Cells))
	for i, cell := range score.Cells {
		all[i] = part(outcome{Cell: cell}, t.Cells[cell])
		if causes := t.Causes[cell]; causes != nil {
			for _, cause := range score.Causes {
				all[i].Causes = append(all[i].Causes, part(outcome{cell, cause}, causes[cause]))
			}
		}
	}
	return all
}

// segments returns the pieces of a stacked bar.
func segments(t *leaderboard.Tally) []portion {
	var pieces []portion
	for _, cell := range cells(t) {
		parts := cell.Causes
		if parts == nil {
			parts = []portion{cell}
		}
		for _, part := range parts {
			if part.Count > 0 {
				pieces = append(pieces, part)
			}
		}
	}
	return pieces
}
