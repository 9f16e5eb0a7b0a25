package leaderboard

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"citetrap/internal/llm"
	"citetrap/internal/run"
	"citetrap/internal/terminal"
	"citetrap/judge"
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
	fmt.Fprintf(p, "%s\n\n", terminal.Line(text))
}

func (p page) table(table terminal.Table) {
	if p.markdown {
		table.PrintMarkdown(p)
	} else {
		table.Print(p)
	}
	fmt.Fprintln(p)
}

func (p page) note(text string) {
	if p.markdown {
		fmt.Fprintf(p, "- %s\n", terminal.Markdown(text))
		return
	}
	paragraph(p, text)
}

// Print writes the board for a terminal, or as Markdown. by is "", "type" or "trap".
func (b *Board) Print(w io.Writer, markdown bool, by string) {
	p := page{w, markdown}
	for i, group := range b.Groups {
		if i > 0 {
			fmt.Fprintln(w)
		}
		p.heading(group.Title())
		p.table(group.figureTable(b.Metric))
		first := group.Entries[0]
		if first.Cells != nil {
			p.table(group.cellTable())
		}
		switch {
		case by == "type":
			p.table(group.breakdownTable(b.Metric, by))
		case by == "trap" || first.ByTrap != nil:
			p.table(group.breakdownTable(b.Metric, "trap"))
		}
		for _, note := range group.Notes(b.Metric) {
			p.note(note)
		}
		if first.Cells != nil {
			p.note("The counts in brackets are the causes: false source / missing citation / typo.")
		}
	}
	if len(b.Groups) > 1 {
		fmt.Fprintln(w)
	}
	for _, note := range b.Notes() {
		p.note(note)
	}
}

// Notes says how to read the group's ranks.
func (g *Group) Notes(metric Figure) []string {
	notes := []string{fmt.Sprintf("Ranked by %s (%s), with its 95%% interval. Runs share a rank unless a paired test tells them apart.", metric.Name, metric.Meaning)}
	smallest := 0.0
	for _, entry := range g.Entries {
		if entry.Gap != nil && !entry.Gap.Significant {
			smallest = max(smallest, entry.Gap.SmallestGap)
		}
	}
	if smallest > 0 {
		notes = append(notes, "~ is a gap to the run above that is within noise; "+metric.Resolution(smallest)+".")
	}
	if slices.ContainsFunc(g.Entries, func(e *Entry) bool { return !e.Rankable() }) {
		notes = append(notes, "A run has no rank while it is unfinished or more than 1% of it is errors.")
	}
	return notes
}

// Notes says what holds for the whole board.
func (b *Board) Notes() []string {
	var notes []string
	if len(b.Groups) > 1 {
		notes = append(notes, "The tables differ in corpus, questions, rules, judge or origin, so do not compare across them.")
	}
	if slices.ContainsFunc(b.Entries(), func(e *Entry) bool { return e.Baseline }) {
		notes = append(notes, BaselineNote)
	}
	runs := "RUN..."
	if b.Dir != "" {
		runs = terminal.Quote(b.Dir)
	}
	for _, group := range b.Groups {
		if note := JudgeNote(group.Entries[0].Method.Judge, runs); !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	return notes
}

func (g *Group) figureTable(metric Figure) terminal.Table {
	others := slices.DeleteFunc(figuresNamed(IdealRate, Accuracy, FabricationRate, Faithfulness), func(f Figure) bool { return f.Name == metric.Name })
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
		rank, gap := none, ""
		if entry.Rank != nil {
			rank = strconv.Itoa(*entry.Rank)
		}
		if entry.Gap != nil {
			gap = metric.gapMark(entry.Gap)
		}
		row := []string{rank, entry.Name, metric.full(entry.Figures[metric.Name]), gap}
		for _, figure := range others {
			row = append(row, figure.brief(entry.Figures[figure.Name]))
		}
		switch {
		case paid && entry.AnalystUsage.Calls == 0:
			row = append(row, none)
		case paid:
			row = append(row, llm.Dollars(entry.AnalystUsage.Cost))
		}
		notes := entry.Marks
		if entry.Name != run.FolderName(entry.Model, entry.Method.Settings.Corpus.Name) && entry.Name != entry.Model {
			notes = append([]string{entry.Model}, notes...)
		}
		table.Add(append(row, strings.Join(notes, "; "))...)
	}
	return table
}

func (f Figure) gapMark(d *Difference) string {
	if !d.Significant {
		return "~"
	}
	return f.signed(d.Difference)
}

func (g *Group) cellTable() terminal.Table {
	table := terminal.Table{{"run"}}
	for _, cell := range judge.Cells {
		table[0] = append(table[0], string(cell))
	}
	for _, entry := range g.Entries {
		row := []string{entry.Name}
		for _, cell := range judge.Cells {
			text := strconv.Itoa(entry.Cells[cell])
			if causes := entry.Causes[cell]; causes != nil {
				text = fmt.Sprintf("%d (%d/%d/%d)", entry.Cells[cell], causes[judge.FalseSource], causes[judge.MissingCitation], causes[judge.Typo])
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
			table.Add(entry.Name, name, strconv.Itoa(t.Scored), metric.full(t.Figures[metric.Name]), strings.Join(abstained, ","))
		}
	}
	return table
}
