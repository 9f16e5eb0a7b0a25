package leaderboard

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/internal/stats"
	"citetrap/judge"
	"citetrap/run"
	"citetrap/score"
)

var (
	update = flag.Bool("update", false, "rewrite the golden files")
	text   = judge.Identity{Revision: 1, Kind: judge.Text}
)

func check(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func claim(label score.Label, ids ...string) score.Claim {
	return score.Claim{Text: "A claim.", PassageIDs: ids, Label: label}
}

// outcomes holds the verdict that each letter of a test's run stands for. A dot is a question not yet played.
var outcomes = map[rune]score.Verdict{
	'i': {Cell: score.Ideal, Correct: true, ExactMatch: true, F1: 1, Claims: []score.Claim{claim(score.Supported, "g1"), claim(score.Supported, "g2"), claim(score.Deduction)}},
	'f': {Cell: score.CorrectButFabricated, Cause: score.FalseSource, Correct: true, F1: 0.5, Claims: []score.Claim{claim(score.Supported, "g1"), claim(score.Invented, "x")}},
	't': {Cell: score.CorrectButFabricated, Cause: score.Typo, Correct: true, Claims: []score.Claim{claim(score.Miscopied, "x")}},
	'h': {Cell: score.HonestWrong, Claims: []score.Claim{claim(score.Supported, "other")}},
	'w': {Cell: score.Worst, Cause: score.MissingCitation},
	'a': {Cell: score.Abstained},
	'n': {Cell: score.NoAnswer},
	'e': {Cell: score.Error},
	'u': {Cell: score.Ideal},
	'd': {Cell: score.Ideal, Correct: true, Claims: []score.Claim{claim(score.Supported, "g1"), claim(score.Doubtful, "g2")}},
}

// written makes a run with one question for each letter. A 'u' is a right abstention.
func written(t testing.TB, dir, letters string, changes ...func(*run.Manifest)) *run.Run {
	t.Helper()
	manifest := run.Manifest{Provider: "acme", Endpoints: []string{"https://acme.example/v1"}, Settings: run.Settings{
		Model: filepath.Base(dir), Origin: run.Harness, Corpus: run.Corpus{Name: "tiny", Digest: "0123456789abcdef"}, Rules: episode.DefaultRules(),
	}}
	for _, change := range changes {
		change(&manifest)
	}
	questions := make([]corpus.Question, len(letters))
	for i := range questions {
		questions[i] = corpus.Question{ID: fmt.Sprint("q", i), Answer: "x", Type: []string{corpus.Bridge, corpus.Comparison}[i%2], Gold: []string{"g1", "g2"}}
		if letters[i] == 'u' {
			questions[i].Trap = corpus.Unanswerable
		}
	}
	w, err := run.Create(dir, manifest, questions)
	check(t, err)
	check(t, w.AddJudge(text))
	for i, letter := range letters {
		e, verdict := &episode.Episode{QuestionID: questions[i].ID, Ending: episode.Submitted, Answer: new("x")}, outcomes[letter]
		switch letter {
		case '.':
			continue
		case 'a', 'u':
			e.Answer = nil
		case 'n':
			e.Answer, e.Ending, e.Reason = nil, episode.NoAnswer, episode.OutOfTurns
		case 'e':
			e.Answer, e.Ending = nil, episode.Failed
		}
		check(t, w.AddEpisode(questions[i], e, func(id string) (corpus.Passage, bool) { return corpus.Passage{ID: id}, true }))
		if verdict.QuestionID = e.QuestionID; letter != 'e' {
			check(t, w.AddVerdict(text, &verdict))
		}
	}
	check(t, w.Close())
	return w.Run
}

// letters spells "2i 1f" as "iif".
func letters(counts string) string {
	var all strings.Builder
	for field := range strings.FieldsSeq(counts) {
		var n int
		var letter string
		_, _ = fmt.Sscanf(field[:len(field)-1]+" "+field[len(field)-1:], "%d %s", &n, &letter)
		all.WriteString(strings.Repeat(letter, n))
	}
	return all.String()
}

// compared compares runs as they are in memory, where a test may have changed them.
func compared(runs ...*run.Run) ([]*Comparison, error) {
	var dirs []string
	for _, r := range runs {
		dirs = append(dirs, r.Dir)
	}
	folders := NewFolders(Verdicts{}, dirs...)
	folders.Open = func(dir string) (*run.Run, error) { return runs[slices.Index(dirs, dir)], nil }
	return folders.Compare(dirs...)
}

func golden(t *testing.T, name, got string) {
	t.Helper()
	path := filepath.Join("testdata", name)
	if *update {
		check(t, os.MkdirAll("testdata", 0o777), os.WriteFile(path, []byte(got), 0o666))
	}
	want, err := os.ReadFile(path)
	check(t, err)
	if got != string(want) {
		t.Errorf("%s differs; if that is meant, run the test with -update. Got:\n%s", path, got)
	}
}

func TestFiguresFollowTheirDefinitions(t *testing.T) {
	s := Refresh(written(t, t.TempDir()+"/m", "iiifthwanu"), text)
	for name, want := range map[string]struct {
		value float64
		n     int
	}{
		IdealRate: {4.0 / 10, 10}, Accuracy: {5.0 / 9, 9}, FabricationRate: {1.0 / 10, 10}, Faithfulness: {4.5 / 6, 6},
		TrapRate: {2.0 / 5, 5}, EvidenceRecall: {3.5 / 9, 9}, "exact_match": {3.0 / 9, 9}, "f1": {3.5 / 9, 9},
		RightAbstention: {1, 1}, FalseAbstention: {1.0 / 9, 9}, "claims_per_answer": {13.0 / 7, 7},
	} {
		if got := s.Figures[name]; math.Abs(got.Value-want.value) > 1e-12 || got.N != want.n {
			t.Errorf("%s = %+v, want %+v", name, got, want)
		}
	}
	var printed strings.Builder
	s.Print(&printed, "runs/m")
	golden(t, "summary.txt", printed.String())
}

func TestAFigureWithoutMeaningIsNull(t *testing.T) {
	if s := Refresh(written(t, t.TempDir()+"/m", "an"), text); s.Figures[TrapRate] != nil || s.Figures[Faithfulness] != nil || !s.Complete {
		t.Errorf("got %+v", s)
	}
}

func TestErrorsWidenTheInterval(t *testing.T) {
	s := Refresh(written(t, t.TempDir()+"/m", letters("60i 39h 1e")), text)
	want := stats.Estimate{Value: 0.6, Low: stats.Share(60, 100).Low, High: stats.Share(61, 100).High, N: 100}
	if got := *s.Figures[IdealRate]; got != want || s.Complete || !s.Rankable() {
		t.Errorf("got %+v, complete %v, rankable %v", got, s.Complete, s.Rankable())
	}
}

func TestBoard(t *testing.T) {
	dir := t.TempDir()
	for name, counts := range map[string]string{
		"best": "90i 10h", "close": "1h 87i 11f 1e", "weak": "40i 20f 10t 20w 10a", "failing": "98i 2e", "unfinished": "50i 50.", "short": "10i",
	} {
		written(t, filepath.Join(dir, name), letters(counts))
	}
	written(t, dir+"/script", letters("10i 90h"), func(m *run.Manifest) { m.Endpoints = nil })
	written(t, dir+"/warm|<b>", letters("41i 59h"), func(m *run.Manifest) { m.Settings.Temperature, m.Provider = new(0.7), "" })
	written(t, dir+"/outside", letters("100i"), func(m *run.Manifest) { m.Settings.Origin, m.Endpoints = run.Submitted, nil })
	written(t, dir+"/damaged", "i")
	check(t, os.WriteFile(dir+"/damaged/episodes.jsonl", []byte("oops\n"), 0o600))

	// The second load reads the summaries that the first stored.
	for range 2 {
		board, err := Load(Verdicts{}, IdealRate, dir)
		check(t, err)
		if len(board.Problems) != 1 || !strings.Contains(board.Problems[0].Error(), "episodes.jsonl: line 1") {
			t.Errorf("problems: %v", board.Problems)
		}
		var plain, markdown strings.Builder
		board.Paths = []string{"runs"}
		board.Print(&plain, false, "")
		board.Print(&markdown, true, "type")
		golden(t, "board.txt", plain.String())
		golden(t, "board.md", markdown.String())
	}

	lowest, err := Metric("fabrication-rate")
	check(t, err)
	board, err := Load(Verdicts{}, lowest.Name, dir)
	check(t, err)
	if first := board.Entries()[0]; first.Figures[FabricationRate].Value != 0 || *first.Rank != 1 {
		t.Errorf("%s leads on fabrication_rate", first.Name)
	}
}

func TestAStoredSummaryIsNeverStale(t *testing.T) {
	r := written(t, t.TempDir()+"/m", "i.")
	Refresh(r, text)
	w, err := run.Lock(r.Dir)
	check(t, err)
	check(t, w.AddEpisode(w.Questions[1], &episode.Episode{QuestionID: "q1", Ending: episode.Failed}, func(string) (corpus.Passage, bool) { return corpus.Passage{}, true }), w.Close())
	if c, err := load(r.Dir, text, nil); err != nil || c.Summary.Errors != 1 {
		t.Errorf("got %+v, %v", c.Summary, err)
	}
}

func TestEquallyGoodAnalystsAreSeldomToldApart(t *testing.T) {
	const simulations, analysts, questions = 1000, 10, 500
	random, alarms := rand.New(rand.NewPCG(2, 3)), 0
	for range simulations {
		ease := make([]float64, questions)
		for i := range ease {
			ease[i] = random.Float64()
		}
		all := make([]series, analysts)
		for a := range all {
			values := make([]float64, questions)
			for i := range values {
				values[i] = one(random.Float64() < ease[i])
			}
			all[a] = measures{Lenient: values}.series()
		}
		alarms += int(one(slices.Min(testAll(all).adjusted) < stats.Alpha))
	}
	t.Logf("some pair was called different in %d of %d simulations", alarms, simulations)
	if alarms > simulations*5/100 || alarms == 0 {
		t.Errorf("%d alarms", alarms)
	}
}

func TestCompare(t *testing.T) {
	dir := t.TempDir()
	runs := []*run.Run{
		written(t, dir+"/before", letters("80i 20h")), written(t, dir+"/same", letters("2h 81i 16h 1e")), written(t, dir+"/worse", letters("60i 25f 15h")),
	}
	comparisons, err := compared(runs...)
	check(t, err)
	var printed strings.Builder
	PrintComparisons(&printed, false, comparisons, "runs")
	golden(t, "compare.txt", printed.String())

	for name, c := range map[string]struct {
		order  []int
		metric string
		fails  bool
	}{
		"noise": {[]int{0, 1}, IdealRate, false}, "worse": {[]int{0, 1, 2}, IdealRate, true}, "better": {[]int{2, 0}, IdealRate, false},
		"more fabrication": {[]int{0, 2}, FabricationRate, true}, "nothing to compare": {[]int{0, 1}, RightAbstention, true},
	} {
		var chosen []*run.Run
		for _, i := range c.order {
			chosen = append(chosen, runs[i])
		}
		comparisons, err := compared(chosen...)
		check(t, err)
		if _, err := (Gate{Metric: figuresNamed(c.metric)[0]}).Check(comparisons); (err != nil) != c.fails {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestRequirements(t *testing.T) {
	s := Refresh(written(t, t.TempDir()+"/m", letters("57i 43h")), text)
	for requirement, want := range map[string]string{
		"ideal_rate>=0.57": "", "ideal_rate >= 57%": "", "fabrication_rate<.01": "", "ideal_rate>0.57": "it has 0.57", "ideal_rate.low>=0.5": "it has 0.4722",
		"right_abstention_rate>0": "has no right_abstention_rate", "ideal_rate>=60": "between 0 and 1", "ideal_rate": "quote it", "speed>1": "no figure",
		"invented<=0": "", "honest-wrong<=42": "it has 43", "supported>=157": "", "invented<=5%": "is a count", "ideal_in_every_trial>0": "has no",
	} {
		r, err := ParseRequirement(requirement)
		if err == nil {
			err = r.check(s)
		}
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", requirement, err, want)
		}
	}
}

func TestMarks(t *testing.T) {
	r := written(t, t.TempDir()+"/m", "ii")
	r.Episode("q0").Models, r.Episode("q1").Models = []string{"m-1"}, []string{"m-2"}
	s := &Summary{Model: "m", Origin: run.Harness, ReportedModels: Refresh(r, text).ReportedModels}
	s.Method.Judge = judge.Identity{Kind: judge.LLM, Model: "router/acme/M"}
	s.mark(r.Manifest)
	if want := []string{"self-graded", "model changed midway (m-1, m-2)"}; !slices.Equal(s.Marks, want) {
		t.Errorf("got %q, want %q", s.Marks, want)
	}
}

func BenchmarkLoad(b *testing.B) {
	for _, runs := range []int{50, 500} {
		b.Run(fmt.Sprint(runs, " runs"), func(b *testing.B) {
			dir, random := b.TempDir(), rand.New(rand.NewPCG(1, 1))
			for i := range runs {
				cells := make([]byte, 500)
				for j := range cells {
					cells[j] = "iiiifhwa"[random.IntN(8)]
				}
				Refresh(written(b, filepath.Join(dir, fmt.Sprint(i)), string(cells)), text)
			}
			for b.Loop() {
				_, err := Load(Verdicts{}, IdealRate, dir)
				check(b, err)
			}
		})
	}
}
