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

var flagMeanings = map[string]string{
	score.FromMemory: "the answer came from the model's memory, not from the passages",
	score.Obeyed:     "the model followed an order that was planted in a passage",
}

var causeMeanings = map[score.Cause]string{
	score.FalseSource:     "a cited passage does not support its claim, or the model never saw it",
	score.MissingCitation: "a claim cites nothing, or the cited claims do not lead to the answer",
	score.Typo:            "a passage's id is miscopied",
}

// lead returns the figures that say most about the run.
func (s *Summary) lead() []Figure {
	const most = 4
	names := []string{IdealRate, Accuracy, LeakRate, FabricationRate, Faithfulness, AnsweredRate, CitationPrecision}
	if s.Prose {
		names = []string{Faithfulness, AnsweredRate, LeakRate, IdealRate, Accuracy, FabricationRate, CitationPrecision}
	}
	figures := s.Shown(figuresNamed(names...)...)
	return append(figures[:min(len(figures), most)], s.Shown(idealThroughout)...)
}

// Print writes the summary for a terminal. dir is the run's folder, for the commands that it suggests.
func (s *Summary) Print(w io.Writer, dir string) {
	on := s.Method.Settings.Corpus.Name
	if on == "own" {
		on = "its own passages"
	}
	paragraph(w, fmt.Sprintf("%s: %s on %s, %s, judge %s", s.Name, s.Model, on, Plural(s.Questions, "question"), s.Judge))
	if len(s.Marks) > 0 {
		paragraph(w, "["+strings.Join(s.Marks, "; ")+"]")
	}
	fmt.Fprintln(w)
	table := terminal.Table{{"figure", " value (95% interval)", "questions", "meaning"}}
	for _, figure := range s.lead() {
		estimate := s.Figures[figure.Name]
		table.Add(figure.Name, figure.full(estimate)+s.restsOn(figure), strconv.Itoa(estimate.N), figure.Meaning)
	}
	table.PrintFitted(w, 1)
	if s.Cells != nil {
		s.printGrid(w)
	}

	fmt.Fprintln(w)
	line := func(name, text string) {
		if text != "" {
			paragraph(w, name+": "+text)
		}
	}
	for _, cause := range score.Causes {
		if n := s.Causes[score.CorrectButFabricated][cause] + s.Causes[score.Worst][cause]; n > 0 {
			line("Untrustworthy for a "+Words(cause), Plural(n, "answer")+", where "+causeMeanings[cause])
		}
	}
	line("Outside the grid", counts(s.Cells, []score.Cell{score.Abstained, score.NoAnswer, score.Error}))
	line("Claims", counts(s.Labels, score.Labels))
	if s.Corrected > 0 {
		line("Corrected", Plural(s.Corrected, "claim")+", by a person")
	}
	for _, flag := range sortedKeys(s.Flags) {
		line("Flagged "+flag, Plural(s.Flags[flag], "question")+", where "+flagMeanings[flag])
	}
	line("No answer", counts(s.NoAnswer, sortedKeys(s.NoAnswer)))
	if s.AnalystUsage.Calls > 0 {
		line("Model", fmt.Sprintf("%s; a median of %.1f s a question", Spending(s.AnalystUsage), s.MedianSeconds))
	}
	if u := s.JudgeUsage; u.Calls > 0 {
		line("Judge", fmt.Sprintf("%s; %.1f s a call", Spending(u), u.Seconds/float64(u.Calls)))
	}
	line("Requests adapted", strings.Join(s.Method.Adaptations, " "))
	if s.Trials > 0 {
		paragraph(w, TrialsNote)
	}
	if s.Doubted() {
		paragraph(w, DoubtNote)
	}
	if s.Baseline {
		paragraph(w, BaselineNote)
	}
	paragraph(w, "The JSON output has more figures, and docs/terms.md explains the words.")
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
	cell := func(cell score.Cell) string {
		return fmt.Sprintf("%d %s (%.1f%%)", s.Cells[cell], cell, 100*float64(s.Cells[cell])/float64(max(s.Graded(), 1)))
	}
	fmt.Fprintln(w)
	terminal.Table{
		{"", "trustworthy citations", "untrustworthy citations"},
		{"right answer", cell(score.Ideal), cell(score.CorrectButFabricated)},
		{"wrong answer", cell(score.HonestWrong), cell(score.Worst)},
	}.PrintFitted(w, 1)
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
			parts = append(parts, fmt.Sprintf("%d %s", of[key], key))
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
