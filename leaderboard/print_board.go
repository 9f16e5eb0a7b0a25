package leaderboard

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"citetrap/internal/spend"
	"citetrap/internal/terminal"
	"citetrap/run"
	"citetrap/score"
)

// page writes the parts of a report, for a terminal or as Markdown.
type page struct {
	io.Writer
	markdown bool
}

func (p page) heading(text string) {
	if p.markdown {
		fmt.Fprintf(p, "### %s\n\n", terminal.Markdown(text))
		return
	}
	fmt.Fprintf(p, "%s\n\n", terminal.Wrap(text, terminal.Width(p.Writer, math.MaxInt), ""))
}

func (p page) line(text string) string {
	if p.markdown {
		return terminal.Markdown(text)
	}
	return terminal.Line(text)
}

// table writes a table whose first keys columns say what a row is about.
func (p page) table(table terminal.Table, keys int) {
	if p.markdown {
		table.PrintMarkdown(p)
	} else {
		table.PrintFitted(p.Writer, keys)
	}
	fmt.Fprintln(p)
}

func (p page) note(text string) {
	if p.markdown {
		fmt.Fprintf(p, "- %s\n", terminal.Markdown(text))
		return
	}
	paragraph(p.Writer, text)
}

// Print writes the board for a terminal, or as Markdown. by is "", "type" or "trap".
func (b *Board) Print(w io.Writer, markdown bool, by string) {
	p := page{w, markdown}
	for _, group := range b.Groups {
		p.heading(group.Title())
		p.table(group.figureTable(b.Metric), 2)
		first := group.Entries[0]
		if first.Cells != nil {
			p.table(group.cellTable(), 1)
		}
		if by == "type" {
			p.table(group.breakdownTable(b.Metric, by), 2)
		} else if first.ByTrap != nil {
			p.table(group.breakdownTable(b.Metric, "trap"), 2)
		}
	}
	if slices.ContainsFunc(b.Entries(), func(e *Entry) bool { return e.Cells != nil }) {
		p.note("The counts in brackets are the causes: false source / missing citation / typo.")
	}
	for _, note := range b.Notes() {
		p.note(note)
	}
	if sweeps := b.Sweeps(); len(sweeps) > 0 && !markdown {
		p.note(fmt.Sprintf("Some runs differ in one setting alone. See them side by side with --across %s.", sweeps[0].Setting))
	}
}

// Notes says how to read the board.
func (b *Board) Notes() []string {
	notes := []string{fmt.Sprintf("Ranked by %s (%s), with its 95%% interval. "+
		"A rank such as 2-4 is a tie: the gaps between this run and the others in those rows could be chance.", b.Metric.Name, b.Metric.Meaning)}
	notes = append(notes, b.commonNotes...)
	for _, e := range b.Entries() {
		if e.WithoutErrors != nil {
			notes = append(notes, fmt.Sprintf("Errors lower the figures of %s: its %s is %s, and %s without the %s, which the tests leave out.",
				e.Name, b.Metric.Name, b.Metric.Value(e.Figures[b.Metric.Name].Value), b.Metric.Value(*e.WithoutErrors), Plural(e.Errors, "error")))
		}
	}
	note := func(text string, applies func(*Entry) bool) {
		if slices.ContainsFunc(b.Entries(), applies) {
			notes = append(notes, text)
		}
	}
	note(GapNote, func(e *Entry) bool { return e.Gap != nil && !e.Gap.Significant })
	note("A run has no rank while it is unfinished or more than 1% of it is errors. "+
		"--common ranks on the questions that all have finished.", func(e *Entry) bool { return !e.Rankable() })
	note("A run without gold answers has no grid; rank it with --metric faithfulness.", func(e *Entry) bool { return e.Cells == nil && e.Rank == nil })
	note("The tables differ in corpus, questions, rules, judge or origin, so do not compare across them.", func(e *Entry) bool { return e.Group > 1 })
	note(TrialsNote, func(e *Entry) bool { return e.Trials > 0 })
	note(BaselineNote, func(e *Entry) bool { return e.Baseline })
	note(DoubtNote, func(e *Entry) bool { return e.Doubted() })
	runs := "RUN..."
	if b.Paths != nil {
		runs = terminal.Quote(b.Paths...)
	}
	for _, group := range b.Groups {
		for _, text := range group.trapNotes() {
			if !slices.Contains(notes, text) {
				notes = append(notes, text)
			}
		}
		if group.HeldBack != "" {
			// Its command is the one to give.
			notes, runs = append(notes, group.HeldBack), ""
		}
	}
	for _, group := range b.Groups {
		if text := JudgeNote(group.Entries[0].Method.Judge, runs); !slices.Contains(notes, text) {
			notes = append(notes, text)
		}
	}
	return notes
}

// trapNotes says what the group's figures are worth on its corpus.
func (g *Group) trapNotes() (notes []string) {
	s := g.Entries[0].Summary
	if s.Briefs {
		notes = append(notes, fmt.Sprintf("A brief is right when it is complete: its cited claims cover %.0f%% of each subject's page, "+
			"and under half of them are copied. Any other has a faithfulness of 0.", 100*score.ShareOfPage))
	}
	if s.AlwaysAbstaining > 0 {
		notes = append(notes, fmt.Sprintf("On %s, always abstaining would score an ideal_rate of %.1f%%.", s.Method.Settings.Corpus.Name, 100*s.AlwaysAbstaining))
	}
	return notes
}

// OtherFigures are those that a table gives beside the metric, in every format.
func (g *Group) OtherFigures(metric Figure) []Figure {
	return slices.DeleteFunc(figuresNamed(LeakRate, IdealRate, Accuracy, FabricationRate, Faithfulness, DoubtfulRate), func(f Figure) bool {
		return f.Name == metric.Name || !slices.ContainsFunc(g.Entries, func(e *Entry) bool { return e.Shows(f.Name) })
	})
}

// columns are the figures that a printed table gives beside the metric.
func (g *Group) columns(metric Figure) []Figure {
	if slices.ContainsFunc(g.Entries, func(e *Entry) bool { return e.Shows(idealThroughout.Name) }) {
		return append(g.OtherFigures(metric), idealThroughout)
	}
	return g.OtherFigures(metric)
}

func (g *Group) figureTable(metric Figure) terminal.Table {
	others := g.columns(metric)
	paid := slices.ContainsFunc(g.Entries, func(e *Entry) bool { return e.AnalystUsage.Cost != nil })
	header := []string{"rank", "run", metric.Name, "gap"}
	for _, figure := range others {
		header = append(header, figure.Name)
	}
	if paid {
		header = append(header, "cost")
	}
	table := terminal.Table{append(header, "notes")}
	for _, entry := range g.Entries {
		gap := ""
		if entry.Gap != nil {
			gap = metric.Finding(entry.Gap)
		}
		row := []string{entry.Place(), entry.Name, metric.full(entry.Figures[metric.Name]), gap}
		for _, figure := range others {
			row = append(row, figure.brief(entry.Figures[figure.Name]))
		}
		switch {
		case paid && entry.AnalystUsage.Calls == 0:
			row = append(row, none)
		case paid:
			row = append(row, spend.Dollars(entry.AnalystUsage.Cost))
		}
		notes := entry.Marks
		if entry.Name != run.FolderName(entry.Model, entry.Method.Settings.Corpus.Name) && entry.Name != entry.Model {
			notes = append([]string{entry.Model}, notes...)
		}
		table.Add(append(row, strings.Join(notes, "; "))...)
	}
	return table
}

func (g *Group) cellTable() terminal.Table {
	table := terminal.Table{{"run"}}
	for _, cell := range score.Cells {
		table[0] = append(table[0], string(cell))
	}
	for _, entry := range g.Entries {
		row := []string{entry.Name}
		for _, cell := range score.Cells {
			text := strconv.Itoa(entry.Cells[cell])
			if causes := entry.Causes[cell]; causes != nil {
				text = fmt.Sprintf("%d (%d/%d/%d)", entry.Cells[cell], causes[score.FalseSource], causes[score.MissingCitation], causes[score.Typo])
			}
			row = append(row, text)
		}
		table.Add(row...)
	}
	return table
}

func (g *Group) breakdownTable(metric Figure, by string) terminal.Table {
	table := terminal.Table{{"run", by, "n", metric.Name, "abstained"}}
	abstentions := figuresNamed(RightAbstention, FalseAbstention)
	for _, entry := range g.Entries {
		tallies, order := entry.ByTrap, TrapOrder(entry.ByTrap)
		if by == "type" {
			tallies, order = entry.ByType, sortedKeys(entry.ByType)
		}
		for _, name := range order {
			t := tallies[name]
			var abstained []string
			for i, word := range []string{" rightly", " falsely"} {
				if estimate := t.Figures[abstentions[i].Name]; estimate != nil {
					abstained = append(abstained, abstentions[i].brief(estimate)+word)
				}
			}
			table.Add(entry.Name, name, strconv.Itoa(t.questions()), metric.full(t.Figures[metric.Name]), strings.Join(abstained, ","))
		}
	}
	return table
}
