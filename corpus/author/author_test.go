package author

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"citetrap/corpus"
	"citetrap/corpus/source"
	"citetrap/internal/records"
	"citetrap/internal/spend"
	"citetrap/llm"
	"citetrap/llm/mock"
)

func documents(t *testing.T) (string, *source.Pool) {
	t.Helper()
	dir := t.TempDir()
	for i := range 9 {
		page := fmt.Sprintf("Mill %d is started with --turn-the-wheel-%[1]d each day.", i)
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprint(i, ".md")), []byte("`"+page+"`"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	pool, err := source.ReadOwn(dir, "", io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	return dir, pool
}

func clientOf(t *testing.T, server *mock.Server, options llm.Options) *llm.Client {
	t.Helper()
	endpoint, err := new(llm.Config).Resolve("writer", server.Start(t), "")
	if err != nil {
		t.Fatal(err)
	}
	return llm.New(endpoint, options)
}

func TestQuestionsComeBackFromTheirFile(t *testing.T) {
	dir, pool := documents(t)
	work, err := Write(t.Context(), pool, Options{Client: clientOf(t, &mock.Server{}, llm.Options{Concurrency: 4}), Count: 6})
	path := filepath.Join(t.TempDir(), "q.csv")
	if err := errors.Join(err, records.WriteFile(path, work.PrintCSV)); err != nil {
		t.Fatal(err)
	}
	again, err := source.ReadOwn(dir, path, io.Discard)
	if err != nil || len(again.Questions) != 6 {
		t.Fatal(err, again)
	}
	pairs := 0
	for i, q := range again.Questions {
		made := work.Questions[i]
		if q.Text != made.Text || q.Answer != made.Answer || !strings.HasPrefix(q.Answer, "--turn") || !slices.Equal(q.Gold, made.Gold) || q.WrittenBy != "writer" {
			t.Errorf("%+v came back as %+v", made, q)
		}
		pairs += len(q.Gold) - 1
	}
	if pairs != 2 {
		t.Errorf("%d questions are over two passages", pairs)
	}
}

func TestWritingStops(t *testing.T) {
	_, pool := documents(t)
	work, err := Write(t.Context(), pool, Options{Client: clientOf(t, &mock.Server{Reply: mock.Say("Sorry.")}, llm.Options{}), Count: 4})
	if err != nil || work.Usage.Calls != 12 || len(work.Refused) != 12 || work.Questions != nil {
		t.Errorf("a useless model: %v, %+v", err, work)
	}
	options := llm.Options{MaxTokens: 100, Price: &spend.Price{Input: 1, Output: 1}, Budget: &spend.Budget{Limit: 0.0062}}
	work, err = Write(t.Context(), pool, Options{Client: clientOf(t, &mock.Server{}, options), Count: 18})
	if !errors.Is(err, spend.ErrBudget) || len(work.Questions) == 0 || len(work.Questions) != work.Usage.Calls || work.Usage.Dollars() > 0.0062 {
		t.Errorf("a small budget: %v, %+v", err, work)
	}
}

func TestPoorQuestionsAreRefused(t *testing.T) {
	mill := corpus.NewPassage("Orlen Mill", "Orlen Mill was built in 1882. It grinds rye.")
	const quoted = `"evidence":["Orlen Mill was built in 1882."]}`
	for reply, want := range map[string]string{
		`Here: {"question":"When was Orlen Mill built?","answer":1882,` + quoted:                     "",
		`{"question":"When was Orlen Mill built?","answer":"1883",` + quoted:                         "no gold passage holds",
		`{"question":"Was Orlen Mill built in 1882?","answer":"Yes.",` + quoted:                      "yes or no",
		`{"question":"Which mill is Orlen Mill?","answer":"Orlen Mill",` + quoted:                    "its own answer",
		`{"question":"When was it built?","answer":"1882","evidence":["It dates from 1882."]}`:       "word for word",
		`{"question":"What of it?","answer":"Orlen Mill was built in 1882. It grinds rye",` + quoted: "8 words",
		`{"question":null}`: "nothing to ask",
	} {
		work := &Work{pool: &source.Pool{Passages: map[string]corpus.Passage{mill.ID: mill}}}
		work.take(task{passages: []corpus.Passage{mill}, reply: llm.Reply{Text: reply, Usage: spend.Usage{Calls: 1}}}, work.pool.Gates(), "m")
		if got := strings.Join(work.Refused, ""); !strings.Contains(got, want) || (want == "") != (len(work.Questions) == 1) {
			t.Errorf("%s: %q", reply, got)
		}
	}
}
