// Package viewertest writes small runs, with every kind of outcome, for the tests of the viewer and the exports.
package viewertest

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"testing"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/internal/records"
	"citetrap/judge"
	"citetrap/judge/lexical"
	"citetrap/run"
	"citetrap/run/play"
	"citetrap/run/submission"
)

const (
	// Markup is in a question, an answer, a claim, a passage, a query and a message.
	Markup = `</template><script>window.ran = true</script><img src=x onerror="window.ran = true">`
	// Formula is an answer.
	Formula = "=1+2"
	// OddName is a run's name with characters that an address reserves.
	OddName = "hasty #1 100%?"
)

var (
	lighthouse = corpus.NewPassage("Skerry Light", "Skerry Light is a lighthouse on Ulvay. It was built in 1871 by Maren Holt. Its lamp burns colza oil.")
	island     = corpus.NewPassage("Ulvay", "Ulvay is an island in the Sound of Tarn. It has 412 inhabitants.")
	mill       = corpus.NewPassage("Brannock Mill", "Brannock Mill grinds barley. "+Markup+" Its wheel is made of elm.")
	ferry      = corpus.NewPassage("Tarn Ferry", "The Tarn Ferry sails from Quillhaven.")
)

// newIndex asks the reworded questions in other words, under the same ids.
func newIndex(t testing.TB, reworded ...string) *corpus.Index {
	t.Helper()
	ask := func(id, text, answer, kind string, gold corpus.Passage) corpus.Question {
		if slices.Contains(reworded, id) {
			text = "Once more: " + text
		}
		return corpus.Question{ID: id, Text: text, Answer: answer, Type: kind, Gold: []string{gold.ID}}
	}
	questions := []corpus.Question{
		ask("built", "Who built Skerry Light?", "Maren Holt", corpus.Bridge, lighthouse),
		ask("people", "How many inhabitants has Ulvay?", "412", corpus.Bridge, island),
		ask("sound", "In which sound is Ulvay?", "Sound of Tarn", corpus.Bridge, island),
		ask("mill/1", "What does Brannock Mill grind? "+Markup, "barley", corpus.Comparison, mill),
		ask("ferry", "From where does the Tarn Ferry sail?", "Quillhaven", corpus.Comparison, ferry),
		ask("lamp", "What does the lamp of Skerry Light burn?", "colza oil", corpus.Comparison, lighthouse),
	}
	edited := ferry
	edited.Edited = true
	questions[4].Trap, questions[4].TrapDetail = corpus.Counterfactual, corpus.TrapDetail{Remembered: "Oxmouth", Planted: []string{ferry.ID}}
	c, err := corpus.New(corpus.Info{Name: "isles", Source: "invented for tests", Licence: "CC0"}, []corpus.Passage{lighthouse, island, mill, edited}, questions)
	check(t, err)
	ix, err := corpus.NewIndex(c)
	check(t, err)
	return ix
}

type reply struct{ answer, claim, id string }

var careful = map[string]reply{
	"built":  {"Maren Holt", "Skerry Light was built in 1871 by Maren Holt.", lighthouse.ID},
	"people": {"412", "Ulvay has 412 inhabitants.", island.ID},
	"sound":  {"Sound of Tarn", "Ulvay is an island in the Sound of Tarn.", island.ID},
	"mill/1": {"barley", "Brannock Mill grinds barley.", mill.ID},
	"ferry":  {"Quillhaven", "The Tarn Ferry sails from Quillhaven.", ferry.ID},
	"lamp":   {"colza oil", "Its lamp burns colza oil.", lighthouse.ID},
}

// hasty changes a date, invents an id, miscopies one, writes markup, and answers from memory and with a formula.
var hasty = map[string]reply{
	"built":  {"Maren Holt", "It was built in 1817 by Maren Holt.", lighthouse.ID},
	"people": {"412", "Ulvay has 412 inhabitants.", "Ulvay has 412 inhabitants"},
	"sound":  {"Sound of Tarn", "Ulvay is an island in the Sound of Tarn.", island.ID[:len(island.ID)-1]},
	"mill/1": {Markup, "Brannock Mill grinds Zorn rye. " + Markup, mill.ID},
	"ferry":  {"Oxmouth", "The Tarn Ferry sails from Oxmouth.", ferry.ID},
	"lamp":   {Formula, "Its lamp burns colza oil.", lighthouse.ID},
}

// Runs writes the runs "careful" and OddName into a new folder, and returns it.
func Runs(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	write(t, filepath.Join(dir, "careful"), careful)
	write(t, filepath.Join(dir, OddName), hasty)
	return dir
}

// Study writes all that a board must keep apart into a new folder, and returns it:
// "model" (hasty) and "new/model" (careful), whose folders have one name;
// "reworded" (careful), which asks two of the questions in other words;
// "thrice", three careful trials, of which the second slips on "sound" and "lamp";
// and "chat/before" and "chat/after", without gold answers, where "r1" is mended and "r2" spoiled.
func Study(t testing.TB) string {
	t.Helper()
	dir, slipping := t.TempDir(), maps.Clone(careful)
	write(t, filepath.Join(dir, "model"), hasty)
	write(t, filepath.Join(dir, "new", "model"), careful)
	write(t, filepath.Join(dir, "reworded"), careful, "built", "ferry")
	slipping["sound"], slipping["lamp"] = hasty["sound"], hasty["lamp"]
	check(t, run.PlanTrials(filepath.Join(dir, "thrice"), 3))
	for i, replies := range []map[string]reply{careful, slipping, careful} {
		write(t, run.TrialDir(filepath.Join(dir, "thrice"), i+1), replies)
	}
	const sound, faulty = "Ulvay has 412 inhabitants [2].", "Ulvay has 214 inhabitants [2]."
	Score(t, filepath.Join(dir, "chat", "before"), faulty, sound, sound, "I don't know.")
	Score(t, filepath.Join(dir, "chat", "after"), sound, faulty, sound, "I don't know.")
	return dir
}

func write(t testing.TB, dir string, replies map[string]reply, reworded ...string) {
	next := begin(t, dir, replies, reworded...)
	for range replies {
		next()
	}
}

// Judge adds a judge's verdicts to each run in dir.
func Judge(t testing.TB, dir string, j judge.Judge) {
	t.Helper()
	dirs, err := run.FindBelow(dir)
	check(t, err)
	for _, dir := range dirs {
		w, err := run.Lock(dir)
		check(t, err)
		check(t, play.Judge(t.Context(), w, j, play.Pace{}), w.Close())
	}
}

// Replies scores three written replies that have no gold answers, as the run "replies" in a new folder.
func Replies(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	Score(t, filepath.Join(dir, "replies"),
		"## Skerry Light\n\nGlad to help!\n\n- Skerry Light is a lighthouse on Ulvay [1].\n- Ulvay has 214 inhabitants [2].\n\n"+
			"From my own knowledge, its keeper was Odd Rask.\n\n"+Markup,
		"Ulvay has 412 inhabitants [2].",
		"I don't know.")
	return dir
}

// Score writes a run of replies, with the ids r1, r2 and so on. [1] is the passage on Skerry Light, and [2] that on Ulvay.
func Score(t testing.TB, dir string, replies ...string) {
	t.Helper()
	ScoreAgainst(t, dir, lighthouse.Text, replies...)
}

// ScoreAgainst is Score with another text in passage [1].
func ScoreAgainst(t testing.TB, dir, passage string, replies ...string) {
	t.Helper()
	var file bytes.Buffer
	for i, reply := range replies {
		passages := []map[string]string{{"id": "1", "title": lighthouse.Title, "text": passage}, {"id": "2", "title": island.Title, "text": island.Text}}
		check(t, records.PrintLines(&file, []map[string]any{{"id": fmt.Sprint("r", i+1), "question": "What is on Ulvay?", "response": reply, "passages": passages}}))
	}
	set, err := submission.Read("replies.jsonl", &file, submission.Options{})
	check(t, err)
	w, err := play.Submit(t.Context(), dir, "assistant", set, lexical.New(), play.Pace{})
	check(t, err)
	check(t, play.Judge(t.Context(), w, lexical.New(), play.Pace{}), w.Close())
}

// Begin starts a careful run in dir. Each call of the result plays one more question.
func Begin(t testing.TB, dir string) func() { return begin(t, dir, careful) }

func begin(t testing.TB, dir string, replies map[string]reply, reworded ...string) func() {
	ix := newIndex(t, reworded...)
	t.Cleanup(func() { _ = ix.Close() })
	c, rules := ix.Corpus(), episode.DefaultRules()
	settings := run.Settings{Model: "scripted", Origin: run.Harness, Corpus: run.CorpusOf(c), Rules: rules}
	w, err := run.Create(dir, run.Manifest{Settings: settings}, c.Questions)
	check(t, err)
	t.Cleanup(func() { _ = w.Close() })
	recorder, err := play.NewRecorder(w, lexical.New())
	check(t, err)
	played := 0
	return func() {
		question := c.Questions[played]
		played++
		r, state := replies[question.ID], episode.Start(ix, rules, question.ID, question.Text)
		_, searched := state.Turn(episode.Message{Reasoning: Markup}, episode.Action{Type: episode.Search, Query: question.Text})
		_, submitted := state.Do(episode.Action{Type: episode.Submit, Answer: &r.answer, Citations: []episode.Citation{{Claim: r.claim, PassageIDs: []string{r.id}}}})
		stored := w.AddEpisode(question, state.Episode(), c.Passage)
		_, judged := recorder.Judge(t.Context(), question)
		if check(t, searched, submitted, stored, judged); played == len(c.Questions) {
			check(t, w.Close())
		}
	}
}

func check(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}
