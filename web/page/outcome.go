package page

import (
	"cmp"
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

// These stand for the cell of an answer that has no gold one.
const (
	ungraded  score.Cell = "ungraded"
	atFault   score.Cell = "at_fault"
	unclaimed score.Cell = "unclaimed"
)

var cellTitles = map[score.Cell]string{
	score.Ideal:                "Right answer, trustworthy citations",
	score.CorrectButFabricated: "Right answer, faulty citations",
	score.HonestWrong:          "Wrong answer, trustworthy citations",
	score.Worst:                "Wrong answer, faulty citations",
	score.Abstained:            "Abstained",
	score.NoAnswer:             "No answer",
	score.Error:                "Error (not the model’s fault)",
	ungraded:                   "No claim at fault",
	atFault:                    "A claim is at fault",
	unclaimed:                  "No claim to check",
}

// outcomeOf tells, without a gold answer too, an answer that has no fault from one that says nothing.
func outcomeOf(row leaderboard.Row) outcome {
	switch {
	case row.Cause != nil && *row.Cause != "":
		return outcome{cmp.Or(row.Cell, atFault), *row.Cause}
	case row.Cell != "":
		return outcome{Cell: row.Cell}
	case row.Answer == nil && row.Reason != "":
		return outcome{Cell: score.NoAnswer}
	case row.Answer == nil:
		return outcome{Cell: score.Abstained}
	case len(row.Claims) == 0:
		return outcome{Cell: unclaimed}
	default:
		return outcome{Cell: ungraded}
	}
}

// InGrid reports whether the cell is one of the 2x2.
func (o outcome) InGrid() bool { return slices.Contains(score.Cells[:gridCells], o.Cell) }

// Title names the cell in plain words.
func (o outcome) Title() string { return cellTitles[o.Cell] }

func (o outcome) String() string {
	if o.Cause == "" {
		return o.Title()
	}
	return o.Title() + ": " + leaderboard.Words(o.Cause)
}

// Class styles the outcome: a colour for the cell and a pattern for the cause.
func (o outcome) Class() string { return fmt.Sprintf("%s %s", o.Cell, o.Cause) }

// Key stands for the outcome in an address.
func (o outcome) Key() string {
	if o.Cause == "" {
		return string(o.Cell)
	}
	return string(o.Cell) + "." + string(o.Cause)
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
func segments(t *leaderboard.Tally) (pieces []portion) {
	for _, cell := range cells(t) {
		if cell.Causes == nil {
			pieces = append(pieces, cell)
		}
		pieces = append(pieces, cell.Causes...)
	}
	return slices.DeleteFunc(pieces, func(p portion) bool { return p.Count == 0 })
}
