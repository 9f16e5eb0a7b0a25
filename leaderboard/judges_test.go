package leaderboard

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"citetrap/judge"
	"citetrap/run"
)

var judgesByLetter = map[rune]judge.Identity{
	'l': {Revision: judge.Revision, Kind: judge.LLM, Model: "acme/m"},
	'n': {Revision: judge.Revision, Kind: judge.NLI},
	't': {Revision: judge.Revision, Kind: judge.Text},
	'g': {Revision: judge.Revision, Kind: judge.Gold},
	'o': text,
}

// judgedBy makes a run from "NAME:LETTERS". A name that starts with "base" is a baseline's, and one with "short" has fewer questions.
func judgedBy(t *testing.T, dir, spec string) *run.Run {
	name, judges, _ := strings.Cut(spec, ":")
	first := written(t, dir+"/"+name, map[bool]string{false: "ii", true: "i"}[strings.HasPrefix(name, "short")], func(m *run.Manifest) {
		if strings.HasPrefix(name, "base") {
			m.Endpoints = nil
		}
	})
	check(t, os.RemoveAll(first.Dir+"/verdicts"))
	w, err := run.Lock(first.Dir)
	check(t, err)
	for _, letter := range judges {
		check(t, w.AddJudge(judgesByLetter[letter]))
		for _, question := range w.Questions {
			check(t, w.AddVerdict(judgesByLetter[letter], first.Verdict(text, question.ID)))
		}
	}
	check(t, w.Close())
	return w.Run
}

func TestEachTableTakesTheBestJudgeOfItsRuns(t *testing.T) {
	for name, c := range map[string]struct{ runs, tables, note string }{
		"shared":                 {"a:ntg base:ntg", "nli a base", ""},
		"a gold trial":           {"a:ntg b:g", "nli a; gold b", "by nli, so they are ranked apart: b. To judge them:\n  citetrap judge b --judge nli"},
		"a trial on fewer":       {"a:ntg short:g", "nli a; gold short", ""},
		"baselines":              {"base1:tg base2:tg m:ntg", "nli m; text base1 base2", "citetrap judge base1 base2 --judge nli"},
		"a model holds it back":  {"a:ntg b:tg base:tg", "text a b base", "the table falls back to text: b, base."},
		"two good judges":        {"a:ltg b:ntg", "text a b", "citetrap judge b --judge llm:acme/m"},
		"the released revision":  {"a:ntg b:o", "nli a; text b", "citetrap judge b --judge nli"},
		"only that revision":     {"a:o b:o", "text a b", ""},
		"only gold is in common": {"a:ng b:tg", "nli a; text b", "ranked apart: b."},
	} {
		t.Chdir(t.TempDir())
		var runs []*run.Run
		for spec := range strings.FieldsSeq(c.runs) {
			runs = append(runs, judgedBy(t, ".", spec))
		}
		board, err := Load(Verdicts{}, IdealRate, ".")
		check(t, err, board.Whole())
		var tables []string
		notes := ""
		for _, group := range board.Groups {
			table := group.Entries[0].Judge
			for _, entry := range group.Entries {
				table += " " + entry.Name
			}
			tables, notes = append(tables, table), notes+group.HeldBack
		}
		if got := strings.Join(tables, "; "); got != c.tables || !strings.Contains(notes, c.note) || (notes == "") != (c.note == "") {
			t.Errorf("%s: got %q, %q", name, got, notes)
		}
		if _, err := compared(runs...); (err != nil) != (len(tables) > 1) {
			t.Errorf("%s: comparing gave %v", name, err)
		}
	}
}

func TestRunsWhosePromptsDifferAreMarked(t *testing.T) {
	dir := t.TempDir()
	for i, want := range [][]string{nil, nil, {"prompt aaaaaa", "prompt aaaaaa", "prompt bbbbbb"}} {
		written(t, fmt.Sprint(dir, "/", i), "i", func(m *run.Manifest) { m.Settings.Instructions = strings.Repeat("aab"[i:i+1], 12) })
		board, err := Load(Verdicts{}, IdealRate, dir)
		check(t, err)
		var marks []string
		for _, entry := range board.Entries() {
			marks = append(marks, entry.Marks...)
		}
		if !slices.Equal(marks, want) {
			t.Errorf("with %d runs: %q", i+1, marks)
		}
	}
}
