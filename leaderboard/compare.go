package leaderboard

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"citetrap/internal/parallel"
	"citetrap/judge"
	"citetrap/run"
	"citetrap/score"
)

// runsOpenAtOnce bounds memory, whatever the number of cores.
const runsOpenAtOnce = 4

// Comparison sets two runs side by side on the questions that both have scored.
type Comparison struct {
	A         string `json:"a"`
	B         string `json:"b"`
	Judge     string `json:"judge"`
	Questions int    `json:"questions"`
	// Moves counts the questions by their cell in A, then their cell in B.
	Moves map[score.Cell]map[score.Cell]int `json:"moves"`
	// Cells counts the episodes of those questions by their cell, in A and in B.
	Cells [2]map[score.Cell]int `json:"cells"`
	// Added, Dropped and Changed hold the ids of the questions that only B asks, that only A asks, and that have another text or
	// gold answer in B. None of them is compared.
	Added   []string `json:"added,omitempty"`
	Dropped []string `json:"dropped,omitempty"`
	Changed []string `json:"changed,omitempty"`
	// NewlyFailing lists, if A is the first run, the questions that B fails and A passed, no longer answers, or answers with more faults.
	// NewlyPassing counts those that A failed and B passes.
	NewlyFailing []Failure `json:"newly_failing,omitempty"`
	NewlyPassing int       `json:"newly_passing"`
	// Notes says what else differs between the runs.
	Notes    []string `json:"notes"`
	Sentence string   `json:"sentence"`
	// Differences holds a less b for each figure, nil where it has no meaning.
	Differences map[string]*Difference `json:",embed"`

	// Values holds the two runs' values on the questions that each difference rests on.
	Values map[string][2]float64 `json:"-"`
	Sides  [2]*Summary           `json:"-"`
	// Steps holds each question that is compared, by its id, if A is the first run.
	Steps    map[string]*Step `json:"-"`
	manyRuns bool
}

// Failure is a question that went wrong.
type Failure struct {
	QuestionID string `json:"question_id"`
	Question   string `json:"question"`
	// Cell is "" without a gold answer.
	Cell  score.Cell `json:"cell"`
	Fault string     `json:"fault"`
}

// Step is how one question went from A to B.
type Step struct {
	// Moves holds its cell in A and its cell in B, trial against trial.
	Moves                      [][2]score.Cell
	NewlyFailing, NewlyPassing bool
}

// Compare compares every pair of some runs or folders of trials, each with those after it.
// It keeps no run in memory for longer than it takes to measure it.
func (f Folders) Compare(dirs ...string) ([]*Comparison, error) {
	var all []*contender
	for _, dir := range dirs {
		runs, err := contendersIn(dir)
		if err != nil {
			return nil, err
		}
		all = append(all, runs...)
	}
	identity, heldBack, err := sharedJudge(all, f.Judge)
	if err != nil {
		return nil, err
	}
	sides := make([]*side, len(dirs))
	err = parallel.Each(context.Background(), len(dirs), runsOpenAtOnce, func(_ context.Context, i int) error {
		judged, err := f.Judged(dirs[i], identity.Digest())
		if err == nil {
			sides[i] = newSide(judged)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return compareSides(sides, heldBack)
}

func compareSides(sides []*side, heldBack string) ([]*Comparison, error) {
	summaries := make([]*Summary, len(sides))
	for i, s := range sides {
		summaries[i] = s.Summary
	}
	markPrompts(summaries)

	var comparisons []*Comparison
	var pairs [][2]int
	for a := range sides {
		for b := a + 1; b < len(sides); b++ {
			c := newComparison(sides[a], sides[b], a == 0)
			if c.Questions == 0 {
				return nil, fmt.Errorf("%s, on %s, and %s, on %s, have no scored question with the same id, text and gold answer, so they cannot be compared",
					sides[a].dir, sides[a].Method.Settings.Corpus, sides[b].dir, sides[b].Method.Settings.Corpus)
			}
			if heldBack != "" {
				c.Notes = append(c.Notes, heldBack)
			}
			c.manyRuns = len(sides) > 2
			comparisons, pairs = append(comparisons, c), append(pairs, [2]int{a, b})
		}
	}
	columns := align(sides)
	for f, figure := range Figures {
		measures, all := make([][]float64, len(sides)), make([]series, len(sides))
		for i, s := range sides {
			measured := columns.spread(s, f)
			measures[i], all[i] = measured.Lenient, measured.series()
		}
		tests := testAll(all)
		for i, c := range comparisons {
			a, b := pairs[i][0], pairs[i][1]
			if c.Differences[figure.Name] = tests.difference(a, b); c.Differences[figure.Name] != nil {
				c.Values[figure.Name] = pairedMeans(measures[a], measures[b])
			}
		}
	}
	for _, c := range comparisons {
		c.Sentence = c.sentence()
	}
	return comparisons, nil
}

// sharedJudge returns the judge that a board would put the runs under, and what holds it back.
func sharedJudge(all []*contender, name string) (identity judge.Identity, note string, err error) {
	judged, err := keepJudgesNamed(all, name)
	if err != nil {
		return identity, "", err
	}
	identity = chooseJudges(judged)
	for _, c := range all {
		if _, has := c.find(identity); has {
			continue
		}
		if err = lacksVerdicts(c, identity); len(c.judges) > 0 && name == "" {
			err = fmt.Errorf("%w, or compare under a judge that they share, as with --judge %s", err, c.chosen)
		}
		return identity, "", err
	}
	return identity, heldBack(all, all, bestJudge(all, identity)), nil
}

func newComparison(a, b *side, listQuestions bool) *Comparison {
	c := &Comparison{
		A: a.Name, B: b.Name, Judge: a.Judge, Sides: [2]*Summary{a.Summary, b.Summary}, Added: without(b.asked, a.asked), Dropped: without(a.asked, b.asked),
		Moves: map[score.Cell]map[score.Cell]int{}, Differences: map[string]*Difference{}, Values: map[string][2]float64{},
		Cells: [2]map[score.Cell]int{{}, {}}, Steps: map[string]*Step{},
	}
	failed, otherGold, rest := 0, 0, b.scored
	for _, inA := range a.scored {
		for len(rest) > 0 && rest[0].id < inA.id {
			rest = rest[1:]
		}
		if len(rest) == 0 || rest[0].id != inA.id {
			continue
		}
		inB := rest[0]
		if inA.wording != inB.wording {
			c.Changed = append(c.Changed, inA.id)
			continue
		}
		c.Questions++
		step := &Step{Moves: c.move(inA.cells, inB.cells)}
		otherGold += int(one(inA.gold != inB.gold))
		switch {
		case slices.Contains(inA.cells, score.Error) || slices.Contains(inB.cells, score.Error):
			failed++
		case inB.worseThan(inA) == "":
			step.NewlyPassing = inA.fault != "" && inB.fault == "" && !inB.silent
			c.NewlyPassing += int(one(step.NewlyPassing))
		case listQuestions:
			cell := inB.cells[max(0, slices.IndexFunc(inB.cells, func(cell score.Cell) bool { return cell != score.Ideal }))]
			step.NewlyFailing, c.NewlyFailing = true, append(c.NewlyFailing, Failure{inB.id, inB.text.Value(), cell, inB.worseThan(inA)})
		}
		if listQuestions {
			c.Steps[inA.id] = step
		}
	}
	c.explain(failed, otherGold)
	return c
}

// move counts a question's cells, and returns its moves.
func (c *Comparison) move(from, to []score.Cell) (moves [][2]score.Cell) {
	if slices.Contains(from, "") || slices.Contains(to, "") {
		return nil
	}
	for i, cells := range [][]score.Cell{from, to} {
		for _, cell := range cells {
			c.Cells[i][cell]++
		}
	}
	for i, cell := range from[:min(len(from), len(to))] {
		if c.Moves[cell] == nil {
			c.Moves[cell] = map[score.Cell]int{}
		}
		c.Moves[cell][to[i]]++
		moves = append(moves, [2]score.Cell{cell, to[i]})
	}
	return moves
}

// without returns those of some sorted ids that others lacks.
func without(ids, others []string) []string {
	if slices.Equal(ids, others) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(ids), func(id string) bool { _, found := slices.BinarySearch(others, id); return found })
}

// explain notes all that differs beside the results. failed counts the questions with an error, and otherGold those whose gold passages differ.
func (c *Comparison) explain(failed, otherGold int) {
	note := func(applies bool, format string, args ...any) {
		if applies {
			c.Notes = append(c.Notes, fmt.Sprintf(format, args...))
		}
	}
	a, b := c.Sides[0], c.Sides[1]
	for _, s := range c.Sides {
		note(len(s.Marks) > 0, "%s: %s.", s.Name, strings.Join(s.Marks, "; "))
	}
	note(!c.sameCorpus(), "The corpus differs: %s has %s, and %s has %s.", c.A, a.Method.Settings.Corpus, c.B, b.Method.Settings.Corpus)
	note(c.Questions < max(a.Questions, b.Questions), "Only the %s that both runs have scored are compared.", Plural(c.Questions, "question"))
	note(len(c.Added) > 0, "%s adds %s.", c.B, someQuestions(c.Added))
	note(len(c.Dropped) > 0, "%s lacks %s.", c.B, someQuestions(c.Dropped))
	note(len(c.Changed) > 0, "%s has another text or gold answer for %s.", c.B, someQuestions(c.Changed))
	note(otherGold > 0, "The gold passages differ for %s, compared all the same.", Plural(otherGold, "question"))
	note(a.Trials+b.Trials > 0, TrialsNote)
	note(a.Doubted() || b.Doubted(), DoubtNote)
	note(failed > 0, "Left out where the value is unknown: %s with an error in either run.", Plural(failed, "question"))
	c.Notes = append(c.Notes, LapsedNotes(b.Lapsed)...)
}

func (c *Comparison) sameCorpus() bool {
	return c.Sides[0].Method.Settings.Corpus.Digest == c.Sides[1].Method.Settings.Corpus.Digest
}

// someQuestions counts questions and names the first few.
func someQuestions(ids []string) string {
	const named = 3
	if len(ids) > named {
		return fmt.Sprintf("%d questions (%s, ...)", len(ids), strings.Join(ids[:named], ", "))
	}
	return fmt.Sprintf("%s (%s)", Plural(len(ids), "question"), strings.Join(ids, ", "))
}

func pairedMeans(a, b []float64) [2]float64 {
	var sums [2]float64
	n := 0.0
	for i := range a {
		if a[i] >= 0 && b[i] >= 0 {
			sums[0], sums[1], n = sums[0]+a[i], sums[1]+b[i], n+1
		}
	}
	return [2]float64{sums[0] / max(n, 1), sums[1] / max(n, 1)}
}

// Shows reports whether a table should hold the figure.
func (c *Comparison) Shows(name string) bool {
	return c.Differences[name] != nil && (c.Sides[0].Shows(name) || c.Sides[1].Shows(name))
}

// sentence states the main finding with all that a reader who quotes it needs.
func (c *Comparison) sentence() string {
	name := IdealRate
	if c.Differences[name] == nil || c.Sides[0].Briefs {
		name = Faithfulness
	}
	if name == Faithfulness && c.fellSilent() {
		name = AnsweredRate
	}
	d, values := c.Differences[name], c.Values[name]
	if d == nil {
		return fmt.Sprintf("%s and %s have no figure in common.", c.A, c.B)
	}
	figure, _ := FigureNamed(name)
	names := [2]string{c.Sides[0].cited(), c.Sides[1].cited()}
	low, high := d.Low, d.High
	if d.Difference < 0 {
		slices.Reverse(names[:])
		slices.Reverse(values[:])
		low, high = -d.High, -d.Low
	}
	setting := fmt.Sprintf("On %d %s questions under the %s judge", d.N, c.Sides[0].Method.Settings.Corpus.Name, c.Judge)
	if !c.sameCorpus() {
		setting = fmt.Sprintf("On the %s that their two corpora share, under the %s judge", Plural(d.N, "question"), c.Judge)
	}
	scores := fmt.Sprintf("%s, %s against %s", Words(name), figure.Value(values[0]), figure.Value(values[1]))
	test := PValue(d.Adjusted)
	if c.manyRuns {
		test += " after Holm's correction"
	}
	if d.Significant {
		return fmt.Sprintf("%s, %s has a higher %s than %s, %s against %s: a gap of %s (95%% interval %s, %s).",
			setting, names[0], Words(name), names[1], figure.Value(values[0]), figure.Value(values[1]), figure.Gap(d.Difference), figure.Range(low, high), test)
	}
	why := figure.Resolution(d.SmallestGap)
	if d.RestsOnDoubt {
		why = "the gap does not hold with doubtful claims counted as faults"
	}
	return fmt.Sprintf("%s, %s and %s cannot be told apart on %s (%s); %s.", setting, names[0], names[1], scores, test, why)
}

// Resolution says how large a gap between two runs must be to show. It says nothing of another pair, or another figure.
func (f Figure) Resolution(smallestGap float64) string {
	if f.scale != count && smallestGap > 1 {
		return "no gap at all could be significant on so few questions"
	}
	return fmt.Sprintf("between these two runs, a gap in %s needs about %s to be significant", Words(f.Name), f.Gap(smallestGap))
}

// cited names a run with the marks that a quotation must not lose.
func (s *Summary) cited() string {
	switch {
	case s.Baseline:
		return "the baseline " + s.Name
	case s.SelfGraded:
		return s.Name + " (self-graded)"
	case s.Origin != run.Harness:
		return s.Name + " (self-reported)"
	default:
		return s.Name
	}
}
