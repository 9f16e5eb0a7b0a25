package leaderboard

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"citetrap/corpus"
	"citetrap/internal/terminal"
	"citetrap/score"
)

// pageWidth is where prose is wrapped.
const pageWidth = 100

// Print writes the summary for a terminal. dir is the run's folder, for the commands that it suggests.
func (s *Summary) Print(w io.Writer, dir string) {
	paragraph(w, fmt.Sprintf("%s: %s on %s, %s, judge %s", s.Name, s.Model, s.Method.Settings.Corpus.Name, Plural(s.Questions, "question"), s.Judge))
	if len(s.Marks) > 0 {
		paragraph(w, "["+strings.Join(s.Marks, "; ")+"]")
	}
	if s.Cells != nil && !s.Prose {
		fmt.Fprintln(w)
		s.printGrid(w)
	}
	fmt.Fprintln(w)
	table := terminal.Table{{"figure", " value (95% interval)", "n", ""}}
	for _, figure := range s.InOrder() {
		// Without unanswerable questions the grid already shows all that these two would.
		redundant := figure.Name == FalseAbstention && s.Figures[RightAbstention] == nil
		if estimate := s.Figures[figure.Name]; s.Shows(figure.Name) && !redundant {
			table.Add(figure.Name, figure.full(estimate)+s.restsOn(figure), strconv.Itoa(estimate.N), figure.Meaning)
		}
	}
	if e := s.IdealThroughout; e != nil {
		table.Add(idealThroughout, Figures[0].full(e), strconv.Itoa(e.N), "questions that are ideal in every trial")
	}
	table.PrintFitted(w, 1)
	if s.Cells != nil && s.Prose {
		fmt.Fprintln(w)
		s.printGrid(w)
	}
	printBreakdown(w, "type", s.ByType, sortedKeys(s.ByType))
	printBreakdown(w, "trap", s.ByTrap, TrapOrder(s.ByTrap))

	fmt.Fprintln(w)
	line := func(name, text string) {
		if text != "" {
			paragraph(w, name+": "+text)
		}
	}
	line("Claims", counts(s.Labels, score.Labels))
	if s.Corrected > 0 {
		line("Corrected", Plural(s.Corrected, "claim")+", by a person")
	}
	line("Flags", counts(s.Flags, sortedKeys(s.Flags)))
	line("No answer", counts(s.NoAnswer, sortedKeys(s.NoAnswer)))
	if s.AnalystUsage.Calls > 0 {
		line("Analyst", fmt.Sprintf("%s; %.1f s an episode at the median", Spending(s.AnalystUsage), s.MedianSeconds))
	}
	if u := s.JudgeUsage; u.Calls > 0 {
		line("Judge", fmt.Sprintf("%s; %.1f s a call", Spending(u), u.Seconds/float64(u.Calls)))
	}
	line("Adapted", strings.Join(s.Method.Adaptations, " "))
	if s.Trials > 0 {
		paragraph(w, TrialsNote)
	}
	if s.Doubted() {
		paragraph(w, DoubtNote)
	}
	if s.Baseline {
		paragraph(w, BaselineNote)
	}
	paragraph(w, JudgeNote(s.Method.Judge, terminal.Quote(dir)))
	PrintLapsed(w, s.Lapsed)
	s.PrintWhatToFix(w)
	if s.Recheck != nil {
		s.Recheck.Print(w)
	}
}

// restsOn stands beside a figure that leaves out what was not scored, and so could read 100% on next to nothing.
func (s *Summary) restsOn(figure Figure) string {
	switch {
	case s.Complete && s.claimsJudged() == "", !slices.Contains([]string{Faithfulness, CitationRecall, CitationPrecision}, figure.Name):
		return ""
	case s.claimsJudged() != "":
		return ", " + s.claimsJudged()
	default:
		return fmt.Sprintf(", %d of %d scored", s.Scored-s.Errors, s.episodes())
	}
}

func (s *Summary) printGrid(w io.Writer) {
	const side, left, right = 7, 26, 36
	rule := func(start, middle, end string) {
		fmt.Fprintf(w, "%*s%s%s%s%s%s\n", side, "", start, strings.Repeat("─", left+2), middle, strings.Repeat("─", right+2), end)
	}
	cell := func(cell score.Cell, width int) string {
		figures := fmt.Sprintf("%d %5.1f%%", s.Cells[cell], 100*float64(s.Cells[cell])/float64(max(s.Graded(), 1)))
		return fmt.Sprintf("%s%*s", cell, width-len(cell), figures)
	}
	row := func(name string, trusted, untrusted score.Cell) {
		fmt.Fprintf(w, "%-*s│ %s │ %s │\n", side, name, cell(trusted, left), cell(untrusted, right))
		for i, cause := range score.Causes {
			name = map[int]string{0: "answer"}[i]
			fmt.Fprintf(w, "%-*s│ %*s │   %-*s%6d        │\n", side, name, left, "", right-15, Words(cause), s.Causes[untrusted][cause])
		}
	}
	fmt.Fprintf(w, "%*s  %-*s   %s\n", side, "", left, "trustworthy citations", "untrustworthy citations")
	rule("┌", "┬", "┐")
	row("right", score.Ideal, score.CorrectButFabricated)
	rule("├", "┼", "┤")
	row("wrong", score.HonestWrong, score.Worst)
	rule("└", "┴", "┘")
	fmt.Fprintf(w, "%*s  outside the grid: abstained %d, no_answer %d, error %d\n", side, "", s.Cells[score.Abstained], s.Cells[score.NoAnswer], s.Errors)
}

func printBreakdown(w io.Writer, by string, tallies map[string]*Tally, order []string) {
	if len(tallies) < 2 {
		return
	}
	columns := figuresNamed(IdealRate, Accuracy, FabricationRate)
	if slices.ContainsFunc(order, func(name string) bool { return tallies[name].Doubted() }) {
		columns = append(columns, figuresNamed(DoubtfulRate)...)
	}
	table := terminal.Table{{by, "n"}}
	for _, figure := range columns {
		table[0] = append(table[0], figure.Name)
	}
	for _, name := range order {
		row := []string{name, strconv.Itoa(tallies[name].questions())}
		for _, figure := range columns {
			row = append(row, figure.full(tallies[name].Figures[figure.Name]))
		}
		table.Add(row...)
	}
	fmt.Fprintln(w)
	table.PrintFitted(w, 1)
}

// TrapOrder returns the keys of a breakdown by trap in the order of reports.
func TrapOrder(byTrap map[string]*Tally) []string {
	var order []string
	for _, trap := range append([]corpus.Trap{Plain}, corpus.Traps...) {
		if byTrap[string(trap)] != nil {
			order = append(order, string(trap))
		}
	}
	return order
}

func figuresNamed(names ...string) []Figure {
	figures := make([]Figure, len(names))
	for i, name := range names {
		figures[i], _ = FigureNamed(name) // the names are constants
	}
	return figures
}

// counts spells the counts that are not zero.
func counts[K ~string](of map[K]int, order []K) string {
	var parts []string
	for _, key := range order {
		if of[key] > 0 {
			parts = append(parts, fmt.Sprintf("%s %d", key, of[key]))
		}
	}
	return strings.Join(parts, ", ")
}

// paragraph wraps a note, but not the command on its second line, which must survive pasting.
func paragraph(w io.Writer, note string) {
	text, command, hasCommand := strings.Cut(note, "\n  citetrap ")
	fmt.Fprintln(w, terminal.Wrap(text, terminal.Width(w, pageWidth), ""))
	if hasCommand {
		fmt.Fprintln(w, "  citetrap "+strings.ReplaceAll(terminal.Block(command), "\n", " "))
	}
}
