package audit

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"citetrap/internal/terminal"
)

const width = 100

// Heading says what was audited.
func (r *Report) Heading() string {
	if r.Audit == "bench" {
		return fmt.Sprintf("Audit of the %s judge on %s", r.Judge, r.Subject)
	}
	return "Audit of the skill " + r.Subject
}

// Share spells the score, rounded down so that 100% means all.
func (t Tally) Share() string {
	if t.Score == nil {
		return "-"
	}
	return fmt.Sprintf("%.1f%%", math.Floor(1000*float64(t.Killed)/float64(t.Ran()))/10)
}

// Print writes the summary for a terminal.
func (r *Report) Print(w io.Writer) {
	fmt.Fprintln(w, terminal.Line(r.Heading()))
	if r.Structure != nil {
		r.Structure.print(w)
	}
	for _, scenario := range r.Scenarios {
		scenario.print(w)
	}
	printProbes(w, "probe", "passed", r.Probes)
	printProbes(w, "control", "failed", r.Controls)
	r.printMutants(w)
	fmt.Fprintln(w)
	if len(r.Scenarios) > 0 && r.Scenarios[0].Run == nil {
		fmt.Fprintln(w, "No scenario was run; --command runs your agent on them.")
	}
	if r.Passed {
		fmt.Fprintln(w, "PASS")
	}
	for _, failure := range r.Failures {
		fmt.Fprintln(w, "FAIL  "+terminal.Wrap(failure, terminal.Width(w, width)-6, "      "))
	}
}

func printNote(w io.Writer, note string) {
	fmt.Fprintln(w, "  "+terminal.Wrap(note, terminal.Width(w, width)-4, "    "))
}

func printTable(w io.Writer, table terminal.Table) {
	if len(table) > 1 {
		fmt.Fprintln(w)
		table.Print(w)
	}
}

func printProbes(w io.Writer, kind, wrong string, probes []Probe) {
	table := terminal.Table{{kind, "cases", wrong, "unknown"}}
	for _, p := range probes {
		table.Add(p.Name, strconv.Itoa(p.Cases), strconv.Itoa(p.Wrong), strconv.Itoa(p.Unknown))
	}
	printTable(w, table)
	for _, p := range probes {
		if len(p.Examples) > 0 {
			printNote(w, fmt.Sprintf("%s %s on %s: %s", p.Name, wrong, p.Examples[0].Case, shorten(p.Examples[0].Detail)))
		}
	}
}

func shorten(text string) string { return terminal.Shorten(text, 2*width) }

func (r *Report) printMutants(w io.Writer) {
	if len(r.Mutants) == 0 {
		return
	}
	table := terminal.Table{{"operator", "killed", "survived", "inconclusive", "not run", "score"}}
	for _, t := range append(slices.Clip(r.Operators), r.Total()) {
		table.Add(t.Operator, strconv.Itoa(t.Killed), strconv.Itoa(t.Survived), strconv.Itoa(t.Inconclusive), strconv.Itoa(t.NotRun), t.Share())
	}
	printTable(w, table)
	exemplified := map[string]bool{}
	for _, m := range r.Mutants {
		if kind := m.Operator + " " + strings.ToLower(string(m.Status)); (m.Status == Survived || m.Status == Inconclusive) && !exemplified[kind] {
			exemplified[kind] = true
			printNote(w, fmt.Sprintf("%s (%s): %s", kind, m.Case, shorten(m.gist())))
		}
	}
}

// gist is the first line that a survivor added, or else removed.
func (m Mutant) gist() string {
	if m.Status != Survived {
		return m.Detail
	}
	for _, change := range [][2]string{{"\n+", "with"}, {"\n-", "without"}} {
		if _, rest, ok := strings.Cut(m.Diff, change[0]); ok {
			line, _, _ := strings.Cut(rest, "\n")
			return change[1] + " “" + line + "”"
		}
	}
	return m.Detail
}

func (s *Structure) print(w io.Writer) {
	table := terminal.Table{{"structure", "points", "of"}}
	for _, part := range s.Parts {
		table.Add(part.Name, strconv.Itoa(part.Points), strconv.Itoa(part.OutOf))
	}
	table.Add("total", strconv.Itoa(s.Points), strconv.Itoa(s.OutOf))
	printTable(w, table)
	for _, part := range s.Parts {
		for _, reason := range part.Reasons {
			printNote(w, part.Name+": "+reason)
		}
	}
}

// Grade returns what the named grader made of the scenario's run, if it graded it.
func (s Scenario) Grade(grader string) Grade {
	if s.Run != nil {
		for _, grade := range s.Run.Grades {
			if grade.Grader == grader {
				return grade
			}
		}
	}
	return Grade{}
}

// String spells the outcome, with the score and whether it is only advice.
func (g Grade) String() string {
	spelt := string(g.Outcome)
	if g.Score != nil {
		spelt += fmt.Sprintf(" %.0f/100", *g.Score)
	}
	if g.Outcome != "" && !g.Blocks {
		spelt += " (advice)"
	}
	return spelt
}

func (s Scenario) print(w io.Writer) {
	table := terminal.Table{{s.Name, string(s.Power)}}
	if s.Run != nil {
		table[0] = append(table[0], string(s.Run.Outcome))
	}
	for _, grader := range s.Graders {
		power := string(grader.Power)
		if grader.Power == NullPass {
			power += " (" + strings.Join(grader.Passes, ", ") + ")"
		}
		table.Add([]string{"  " + grader.Name, power, s.Grade(grader.Name).String()}[:len(table[0])]...)
	}
	fmt.Fprintln(w)
	table.Print(w)
	if s.Power == JudgeOnly {
		printNote(w, "It has no deterministic grader in graders.json, so any reply passes it unless --block-judged is given.")
	}
	if s.Run != nil {
		for _, grade := range s.Run.Grades {
			if grade.Reason != "" {
				printNote(w, grade.Grader+": "+shorten(grade.Reason))
			}
		}
	}
}
