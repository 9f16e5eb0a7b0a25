// Package hosttest holds what the tests of the host and of its protocols share.
package hosttest

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/internal/records"
	"citetrap/judge/lexical"
	"citetrap/protocol/host"
	"citetrap/run"
)

// Check stops the test at an error.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Mills returns options for a host of n questions, each of which one passage answers.
func Mills(t testing.TB, n int) host.Options {
	var passages []corpus.Passage
	var questions []corpus.Question
	for i := range n {
		mill, year := fmt.Sprintf("Mill %d", 100+i), fmt.Sprint(1500+i)
		passage := corpus.NewPassage(mill, mill+" was built in "+year+".")
		passages = append(passages, passage)
		questions = append(questions, corpus.Question{
			ID: fmt.Sprint("q", i), Text: "When was " + mill + " built?", Answer: year, Type: corpus.Bridge, Gold: []string{passage.ID},
		})
	}
	c, err := corpus.New(corpus.Info{Name: "mills"}, passages, questions)
	Check(t, err)
	return On(t, c)
}

// On returns options for a host of c, with an empty folder and the text judge.
func On(t testing.TB, c *corpus.Corpus) host.Options {
	t.Setenv("CITETRAP_CACHE", t.TempDir())
	ix, err := corpus.OpenIndex(c)
	Check(t, err)
	t.Cleanup(func() { _ = ix.Close() })
	return host.Options{Dir: t.TempDir(), Index: ix, Judge: lexical.New(), Prompt: "Answer and cite."}
}

// Open returns a host that is closed when the test ends, if not before.
func Open(t testing.TB, options host.Options) *host.Host {
	h, err := host.Open(options)
	Check(t, err)
	t.Cleanup(func() { Check(t, h.Close(episode.Interrupted)) })
	return h
}

// Ideal returns a search and a submit, as JSON, that answer one of the questions of Mills.
func Ideal(options host.Options, questionID string) (search, submit string) {
	c := options.Index.Corpus()
	question, _ := c.Question(questionID)
	passage, _ := c.Passage(question.Gold[0])
	return fmt.Sprintf(`{"type":"search","query":%q}`, question.Text),
		fmt.Sprintf(`{"type":"submit","answer":%q,"citations":[{"claim":%q,"passage_id":%q}]}`, question.Answer, passage.Text, passage.ID)
}

// Outcomes reads a run from disk, and returns the cell of each question that has one, with the reason for no answer.
func Outcomes(t testing.TB, options host.Options, name string) map[string]string {
	r, err := run.Open(filepath.Join(options.Dir, name))
	Check(t, err)
	_, err = r.Passages()
	Check(t, err)
	outcomes := map[string]string{}
	for _, question := range r.Questions {
		if verdict := r.Verdict(options.Judge.Identity(), question.ID); verdict != nil {
			outcomes[question.ID] = string(verdict.Cell)
			if reason := r.Episode(question.ID).Reason; reason != "" {
				outcomes[question.ID] += " " + string(reason)
			}
		}
	}
	return outcomes
}

// Actions returns, as JSON, the actions of an episode that had one in each turn.
func Actions(e *episode.Episode) (actions []string) {
	for _, turn := range e.Turns {
		step := turn.Steps[0]
		action := map[string]any{"type": step.Type, "query": step.Query, "k": step.K}
		if step.Type == episode.Submit {
			action = map[string]any{"type": step.Type, "answer": e.Answer, "citations": e.Citations}
		}
		encoded, _ := records.Encode(action)
		actions = append(actions, string(encoded))
	}
	return actions
}

// Tool names the tool that takes one of those actions.
func Tool(action string) string {
	return map[bool]string{true: "submit", false: "search"}[strings.Contains(action, `"type":"submit"`)]
}
