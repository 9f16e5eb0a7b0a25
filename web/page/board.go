package page

import (
	"slices"

	"citetrap/leaderboard"
	"citetrap/score"
)

// Board is the leaderboard.
type Board struct {
	Site
	*leaderboard.Board
	Judges JudgeChoice
	Watch  *Watch

	Example *example
}

func (*Board) template() string { return "board" }

// NewBoard makes the view of a board.
func NewBoard(site Site, board *leaderboard.Board) *Board {
	view := &Board{Site: site, Board: board}
	if site.NoTraces {
		return view
	}
	if specimen, err := board.Specimen(); err != nil {
		board.Problems = append(board.Problems, err)
	} else if specimen != nil {
		view.Example = exampleOf(site, specimen)
	}
	return view
}

// RankingFirst holds for a board of written replies, whose long claims and passages would push the ranking off the screen.
func (b *Board) RankingFirst() bool {
	return slices.ContainsFunc(b.Entries(), func(e *leaderboard.Entry) bool { return e.Prose || e.Briefs })
}

// Metrics lists the figures that the board can be ranked by.
func (b *Board) Metrics() []leaderboard.Figure {
	entries := b.Entries()
	return slices.DeleteFunc(slices.Clone(leaderboard.Figures), func(f leaderboard.Figure) bool {
		return f.Better == 0 || f.Name != b.Metric.Name && !slices.ContainsFunc(entries, func(e *leaderboard.Entry) bool { return e.Figures[f.Name] != nil })
	})
}

// Tables returns a view of each group.
func (b *Board) Tables() []table {
	tables := make([]table, len(b.Groups))
	for i, group := range b.Groups {
		tables[i] = table{b.Site, group, b.Metric, b.Folders}
	}
	return tables
}

// table is a group of runs that can be ranked together.
type table struct {
	Site
	*leaderboard.Group
	Metric  leaderboard.Figure
	folders leaderboard.Folders
}

// Notes says how to read the table.
func (t table) Notes() []string {
	alone := leaderboard.Board{Folders: t.folders, Metric: t.Metric, Groups: []*leaderboard.Group{t.Group}}
	return alone.Notes()
}

// First is any run of the group, for what they all share.
func (t table) First() *leaderboard.Entry { return t.Entries[0] }

// Spends reports whether any run called a model.
func (t table) Spends() bool {
	return slices.ContainsFunc(t.Entries, func(e *leaderboard.Entry) bool { return e.AnalystUsage.Calls > 0 })
}

// Parts returns the ranked runs, then those that have no rank. Sorting keeps them apart.
func (t table) Parts() [2][]*leaderboard.Entry {
	at := slices.IndexFunc(t.Entries, func(e *leaderboard.Entry) bool { return e.Rank == nil })
	if at < 0 {
		at = len(t.Entries)
	}
	return [2][]*leaderboard.Entry{t.Entries[:at], t.Entries[at:]}
}

// Legend returns the cells of the grid, and those outside it that some run has.
func (t table) Legend() []outcome {
	var shown []outcome
	for _, cell := range score.Cells {
		if (outcome{Cell: cell}).InGrid() || slices.ContainsFunc(t.Entries, func(e *leaderboard.Entry) bool { return e.Cells[cell] > 0 }) {
			shown = append(shown, outcome{Cell: cell})
		}
	}
	return shown
}

// Causes lists the causes, for the legend.
func (table) Causes() []score.Cause { return score.Causes }

// Breakdowns returns the ways to split the group's questions.
func (t table) Breakdowns() []breakdown {
	summaries := make([]*leaderboard.Summary, len(t.Entries))
	for i, entry := range t.Entries {
		summaries[i] = entry.Summary
	}
	return breakdowns(summaries...)
}
