package page

import (
	"cmp"
	"math"
	"slices"

	"citetrap/internal/stats"
	"citetrap/internal/terminal"
	"citetrap/leaderboard"
	"citetrap/run"
	"citetrap/score"
)

// Compare is two runs side by side.
type Compare struct {
	Site
	// Names lists the runs to choose from, and Chosen the two.
	Names  []string
	Chosen [2]string
	Judges JudgeChoice
	// Problem says why they cannot be compared.
	Problem error

	*leaderboard.Comparison
	Moves    moves
	Explorer explorer
	Open     *Pair

	runs [2]*run.Run
}

func (*Compare) template() string { return "compare" }

// Fill compares the runs. An empty questionID opens the first on which they differ.
func (v *Compare) Fill(runs [2]*run.Run, judgeName, questionID string) error {
	comparisons, err := leaderboard.Compare(runs[:], judgeName)
	if err != nil {
		return err
	}
	v.Comparison, v.runs = comparisons[0], runs
	var rows [2][]leaderboard.Row
	for i, r := range runs {
		if rows[i], err = leaderboard.Rows(r, v.Sides[i].Method.Judge); err != nil {
			return err
		}
	}
	params := []string{"a", v.Chosen[0], "b", v.Chosen[1], "judge", v.Sides[0].Method.JudgeDigest}
	v.list(rows, params)
	e, identity := &v.Explorer, v.Sides[0].Method.Judge
	differs := slices.IndexFunc(e.Items, func(i item) bool { return slices.Contains(i.has, "move=any") })
	e.First, e.Fetch = e.Items[max(differs, 0)].ID, link("/compare/traces", params...)
	e.Texts = textsURL(v.Chosen[0], identity) + "\n" + textsURL(v.Chosen[1], identity)
	if v.Open, e.Problem = NewPair(runs, identity.Digest(), cmp.Or(questionID, e.First)); e.Problem == nil {
		e.OpenID = v.Open[0].QuestionID
	}
	return nil
}

// moves counts the questions by their outcome in the first run (rows) and in the second.
type moves struct {
	From, To []outcome
	counts   map[[2]outcome]int
	params   []string
	most     int
}

type move struct {
	Count int
	// Weight is from 0 to 1.
	Weight   float64
	Key, URL string
	Stayed   bool
}

// Between returns one entry of the table.
func (m moves) Between(from, to outcome) move {
	count, key := m.counts[[2]outcome{from, to}], moveKey(from, to)
	return move{count, math.Sqrt(float64(count) / float64(m.most)), key, link("", append(m.params, "move", key)...), from == to}
}

// keyMoves are those that citetrap exists to find, whatever their cause.
var keyMoves = [][2]outcome{{{Cell: score.Ideal}, {Cell: score.CorrectButFabricated}}, {{Cell: score.CorrectButFabricated}, {Cell: score.Ideal}}}

func keyMoveName(pair [2]outcome) string {
	return leaderboard.Words(pair[0].Cell) + " → " + leaderboard.Words(pair[1].Cell)
}

// Key returns the keyMoves that some question made, by their names.
func (m moves) Key() map[string]move {
	made := map[string]move{}
	for _, pair := range keyMoves {
		whole := m.Between(pair[0], pair[1])
		for cells, count := range m.counts {
			if cells[0].Cell == pair[0].Cell && cells[1].Cell == pair[1].Cell {
				whole.Count += count
				made[keyMoveName(pair)] = whole
			}
		}
	}
	return made
}

func moveKey(from, to outcome) string { return from.Key() + "-" + to.Key() }

func (v *Compare) list(rows [2][]leaderboard.Row, params []string) {
	params = slices.Clip(params)
	m := moves{counts: map[[2]outcome]int{}, params: params}
	inB := make(map[string]*leaderboard.Row, len(rows[1]))
	for i, row := range rows[1] {
		inB[row.QuestionID] = &rows[1][i]
	}
	for _, a := range rows[0] {
		b := inB[a.QuestionID]
		if b == nil {
			continue
		}
		entry, pair := newItem(a, params...), [2]outcome{outcomeOf(a), outcomeOf(*b)}
		entry.add(a, pair[0])
		entry.add(*b, pair[1])
		if cells := [2]outcome{{Cell: pair[0].Cell}, {Cell: pair[1].Cell}}; slices.Contains(keyMoves, cells) {
			entry.pass("move", moveKey(cells[0], cells[1]))
		}
		if entry.pass("move", moveKey(pair[0], pair[1])); pair[0] != pair[1] || v.Sides[1].Prose && a.Faults() != b.Faults() {
			entry.pass("move", "any")
		}
		m.counts[pair]++
		m.most, v.Explorer.Items = max(m.most, m.counts[pair]), append(v.Explorer.Items, entry)
	}
	byMove, all := filter{Name: "move", Title: "Outcome in A → in B", Choices: []choice{{Value: "any", Text: "Any that differs"}}}, outcomes()
	for _, pair := range keyMoves {
		byMove.Choices = append(byMove.Choices, choice{Value: moveKey(pair[0], pair[1]), Text: keyMoveName(pair)})
	}
	for _, o := range all {
		if slices.ContainsFunc(all, func(to outcome) bool { return m.counts[[2]outcome{o, to}] > 0 }) {
			m.From = append(m.From, o)
		}
		if slices.ContainsFunc(all, func(from outcome) bool { return m.counts[[2]outcome{from, o}] > 0 }) {
			m.To = append(m.To, o)
		}
		for _, to := range all {
			byMove.Choices = append(byMove.Choices, choice{Value: moveKey(o, to), Text: o.String() + " → " + to.String()})
		}
	}
	v.Moves = m
	v.Explorer.addFilters(byMove)
}

// gap is one figure's row.
type gap struct {
	Figure leaderboard.Figure
	*leaderboard.Difference
	Values [2]float64
	// Drawn is the difference on a scale with zero in the middle. It is nil for a figure that only describes.
	Drawn *stats.Estimate
}

// Gaps returns the figures that both runs have.
func (v *Compare) Gaps() []gap {
	var gaps []gap
	widest := 0.05
	for _, figure := range leaderboard.Figures {
		if d := v.Differences[figure.Name]; v.Shows(figure.Name) {
			if gaps = append(gaps, gap{Figure: figure, Difference: d, Values: v.Values[figure.Name]}); figure.Better != 0 {
				widest = max(widest, -d.Low, d.High)
			}
		}
	}
	scaled := func(x float64) float64 { return 0.5 + x/widest/2 }
	for i, g := range gaps {
		if g.Figure.Better != 0 {
			gaps[i].Drawn = &stats.Estimate{Value: scaled(g.Difference.Difference), Low: scaled(g.Low), High: scaled(g.High)}
		}
	}
	return gaps
}

// Signed spells the difference, whether or not it is noise.
func (g gap) Signed() string {
	sign := map[int]string{-1: "−", 1: "+"}[cmp.Compare(g.Difference.Difference, 0)]
	return sign + g.Figure.Gap(g.Difference.Difference)
}

// Favours names the side that is significantly better, if one is.
func (g gap) Favours() string {
	switch {
	case !g.Significant || g.Figure.Better == 0:
		return ""
	case g.Difference.Difference*float64(g.Figure.Better) > 0:
		return "A"
	default:
		return "B"
	}
}

// AllNotes says how to read the comparison.
func (v *Compare) AllNotes() []string {
	dirs := terminal.Quote(v.runs[0].Dir) + " " + terminal.Quote(v.runs[1].Dir)
	return slices.Concat([]string{leaderboard.ComparisonNote}, v.Notes, notes(v.Sides[0].Method.Judge, dirs, v.Sides[0].Baseline || v.Sides[1].Baseline))
}

// Pair is two runs' traces of one question.
type Pair [2]*Trace

func (*Pair) template() string { return "pair" }

// NewPair gathers them. judgeName is as for run.JudgesNamed.
func NewPair(runs [2]*run.Run, judgeName, questionID string) (*Pair, error) {
	var pair Pair
	for i, r := range runs {
		identity, err := r.ChooseJudge(judgeName)
		if err != nil {
			return nil, err
		}
		trace, err := leaderboard.TraceOf(r, identity, questionID)
		if err != nil {
			return nil, err
		}
		pair[i], questionID = &Trace{Trace: trace}, trace.QuestionID
	}
	return &pair, nil
}
