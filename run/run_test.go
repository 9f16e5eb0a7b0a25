package run

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/internal/spend"
	"citetrap/judge"
	"citetrap/score"
)

var (
	text      = judge.Identity{Revision: 1, Kind: judge.Text}
	gold      = judge.Identity{Revision: 1, Kind: judge.Gold}
	settings  = Settings{Model: "m", Origin: Harness, Corpus: Corpus{Name: "c", Digest: "d"}, Rules: episode.DefaultRules(), Temperature: new(0.0)}
	questions = []corpus.Question{{ID: "a", Gold: []string{"p_1"}}, {ID: "b"}, {ID: "c"}}
)

func anyPassage(id string) (corpus.Passage, bool) { return corpus.Passage{ID: id}, true }

func check(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// begun returns a closed run whose first question is answered and judged.
func begun(t testing.TB) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "run")
	w, err := Create(dir, Manifest{Settings: settings}, questions)
	check(t, err)
	check(t, w.AddJudge(text),
		w.AddEpisode(questions[0], &episode.Episode{QuestionID: "a", Ending: episode.Submitted, Retrieved: []string{"p_2", "p_1"}}, anyPassage),
		w.AddVerdict(text, &score.Verdict{QuestionID: "a", Cell: score.Ideal}), w.Close())
	return dir
}

func TestTheFirstAttemptThatIsNoErrorCounts(t *testing.T) {
	dir := begun(t)
	w, err := Resume(dir, settings)
	check(t, err)
	for _, ending := range []episode.Ending{episode.Failed, episode.NoAnswer, episode.Submitted} {
		check(t, w.AddEpisode(questions[1], &episode.Episode{QuestionID: "b", Ending: ending, Usage: spend.Usage{Calls: 1}}, anyPassage))
	}
	check(t, w.AddEpisode(questions[2], &episode.Episode{QuestionID: "c", Ending: episode.Failed}, anyPassage), w.Close())
	r, err := Open(dir)
	check(t, err)
	if got := r.Episode("b").Ending; got != episode.NoAnswer || r.Spent().Calls != 3 || r.Played("c") || r.Verdict(text, "c").Cell != score.Error {
		t.Errorf("b ended %s, %d calls, c played %v", got, r.Spent().Calls, r.Played("c"))
	}
}

func TestOneWriterAtATime(t *testing.T) {
	dir := begun(t)
	w, err := Lock(dir)
	check(t, err)
	if _, err := Create(dir, Manifest{Settings: settings}, questions); err == nil || !strings.Contains(err.Error(), "another citetrap is writing") {
		t.Errorf("second writer: %v", err)
	}
	_, err = Open(dir)
	check(t, err, w.Close())
}

func TestResumeNamesTheDifference(t *testing.T) {
	dir := begun(t)
	for want, change := range map[string]func(*Settings){
		"its model is m, not other":                 func(s *Settings) { s.Model = "other" },
		"its corpus is c (d), not c (e)":            func(s *Settings) { s.Corpus.Digest = "e" },
		"its --max-searches is 6, not 2":            func(s *Settings) { s.Rules = episode.NewRules(2) },
		"its prompt is unset, not abc":              func(s *Settings) { s.Instructions, s.CustomPrompt = "abc", true },
		"its --temperature is 0, not 0.7":           func(s *Settings) { s.Temperature = new(0.7) },
		"its --reasoning-effort is unset, not low":  func(s *Settings) { s.ReasoningEffort = "low" },
		`its extra request body is {}, not {"a":1}`: func(s *Settings) { s.Body = map[string]any{"a": 1} },
	} {
		wanted := settings
		change(&wanted)
		if _, err := Resume(dir, wanted); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestALowerLimitKeepsEveryEpisode(t *testing.T) {
	w, err := Lock(begun(t))
	check(t, err)
	check(t, w.AddEpisode(questions[1], &episode.Episode{QuestionID: "b", Ending: episode.NoAnswer}, anyPassage), w.Ask(questions, 1), w.Close())
	r, err := Open(w.Dir)
	if err != nil || len(r.Questions) != 2 {
		t.Errorf("got %v, %v", r, err)
	}
}

func TestDamageIsAnError(t *testing.T) {
	for name, c := range map[string]struct{ file, content, want string }{
		"newer format":   {manifestFile, `{"format":2,"settings":[]}`, "the run has format 2 and this citetrap reads up to 1"},
		"no format":      {manifestFile, `{}`, "not a citetrap run"},
		"broken line":    {episodesFile, "{\"question_id\n{}\n", "episodes.jsonl: line 1: "},
		"lost episode":   {episodesFile, "", `a verdict is for question "a", which episodes.jsonl lacks`},
		"lost question":  {questionsFile, `{"id":"b"}`, `an episode is for question "a", which questions.jsonl lacks`},
		"lost passage":   {passagesFile, "{\"id\":\"p_1\"}\n", "passage p_2, which question a needs, is missing"},
		"unknown ending": {episodesFile, "{\"question_id\":\"a\"}\n", `unknown ending ""`},
	} {
		dir := begun(t)
		check(t, os.WriteFile(filepath.Join(dir, c.file), []byte(c.content), 0o600))
		if _, err := Lock(dir); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %s", name, err, c.want)
		}
	}
}

func TestChooseJudge(t *testing.T) {
	a, b := judge.Identity{Kind: judge.LLM, Model: "a"}, judge.Identity{Kind: judge.LLM, Model: "b"}
	r := &Run{Judges: []judge.Identity{gold, text, a, b}}
	for name, want := range map[string]judge.Identity{"": a, "text": text, "llm:b": b, b.Digest(): b, "nli": {}} {
		if got, err := r.ChooseJudge(name); got != want || (err != nil) != (name == "nli") {
			t.Errorf("%q: got %v, %v", name, got, err)
		}
	}
}
