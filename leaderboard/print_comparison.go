package leaderboard

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"

	"citetrap/internal/terminal"
)

// GapNote goes wherever a Finding does.
const GapNote = `~ marks a gap within noise. The number after "needs" is how far apart those two runs would have had to be for the test to call it real. ` +
	"The more questions two runs disagree on, the larger that is."

// ComparisonNote says how to read a table of differences.
const ComparisonNote = "Each row counts only the n questions where both runs have the figure. " + GapNote

// PrintComparisons writes a table for each pair, and ends with their sentences. runs is as for JudgeNote.
func PrintComparisons(w io.Writer, markdown bool, comparisons []*Comparison, runs string) {
	p := page{w, markdown}
	var notes []string
	noted := map[string]bool{}
	for _, c := range comparisons {
		p.heading(fmt.Sprintf("%s (a) against %s (b), %s, judge %s", c.A, c.B, Plural(c.Questions, "question"), c.Judge))
		table := terminal.Table{{"figure", "     a", "     b", "a - b", "95% interval", "test", "n"}}
		for _, figure := range Figures {
			d, values := c.Differences[figure.Name], c.Values[figure.Name]
			if !c.Shows(figure.Name) {
				continue
			}
			table.Add(figure.Name, fmt.Sprintf("%6s", figure.Value(values[0])), fmt.Sprintf("%6s", figure.Value(values[1])),
				figure.Finding(d), figure.Range(d.Low, d.High), PValue(d.Adjusted), strconv.Itoa(d.N))
		}
		p.table(table, 1)
		c.printFailures(p)
		for _, note := range c.Notes {
			if !noted[note] {
				notes, noted[note] = append(notes, note), true
			}
		}
	}
	p.note(ComparisonNote)
	for _, note := range append(notes, JudgeNote(comparisons[0].Sides[0].Method.Judge, runs)) {
		p.note(note)
	}
	for _, c := range comparisons {
		fmt.Fprintf(w, "\n%s\n", p.line(c.Sentence))
	}
}

// A terminal lists a few failures, and a comment as many as fit GitHub's 65,536 characters.
const (
	failuresInTerminal = 5
	failuresInMarkdown = 50
	failureBytes       = 200
)

func (c *Comparison) printFailures(p page) {
	if len(c.NewlyFailing) == 0 {
		return
	}
	shown, title := failuresInTerminal, fmt.Sprintf("Newly failing in %s: %s (newly passing: %d)", c.B, Plural(len(c.NewlyFailing), "question"), c.NewlyPassing)
	if p.markdown {
		shown = failuresInMarkdown
	}
	if len(c.NewlyFailing) > shown {
		title += fmt.Sprintf(". The first %d", shown)
	}
	p.heading(title)
	table := terminal.Table{{"id", "question", "now", "why"}}
	for _, f := range c.NewlyFailing[:min(shown, len(c.NewlyFailing))] {
		table.Add(f.QuestionID, terminal.Shorten(f.Question, failureBytes), cmp.Or(string(f.Cell), "failing"), terminal.Shorten(f.Fault, failureBytes))
	}
	p.table(table, 1)
}

// PrintGate writes a gate's outcome in Markdown, to lead a comment.
func PrintGate(w io.Writer, warnings []string, failure error) {
	p, outcome := page{w, true}, "passes"
	if failure != nil {
		outcome, warnings = "fails", append(strings.Split(failure.Error(), "\n"), warnings...)
	}
	fmt.Fprintf(w, "**The gate %s.**\n", outcome)
	for _, text := range warnings {
		p.note(text)
	}
	fmt.Fprintln(w)
}

// Finding spells a difference, and beside one within noise the smallest that would have shown.
func (f Figure) Finding(d *Difference) string {
	switch {
	case d.Significant:
		return f.signed(d.Difference)
	case d.RestsOnDoubt:
		return "~ (rests on doubt)"
	case f.scale == count || d.SmallestGap <= 1:
		return "~ (needs " + f.number(d.SmallestGap) + ")"
	default:
		return "~"
	}
}
