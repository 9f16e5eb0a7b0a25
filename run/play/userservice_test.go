package play

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/judge/gold"
	"citetrap/judge/lexical"
	"citetrap/llm"
	"citetrap/llm/mock"
	"citetrap/run"
	"citetrap/run/service"
)

const millQuestion = "When was Orlen Mill built? $(touch pwned) `id`"

var (
	millPage  = corpus.NewPassage("Orlen Mill", "Orlen Mill was built in 1882 beside the weir. It grinds rye.")
	quickPace = llm.Options{Backoff: time.Microsecond, Attempts: 3}
)

func playOwn(t *testing.T, dir, name string, options AnalystOptions) (*run.Run, error) {
	t.Helper()
	c, err := corpus.New(corpus.Info{Name: "mill"}, []corpus.Passage{millPage, corpus.NewPassage("Weir", "The weir is low.")},
		[]corpus.Question{{ID: "q1", Text: millQuestion, Answer: "1882", Gold: []string{millPage.ID}}})
	if err != nil {
		t.Fatal(err)
	}
	ix, _ := corpus.NewIndex(c)
	analyst, err := OpenAnalyst(name, options)
	if err != nil {
		t.Fatal(err)
	}
	return sit(t, sitting{Job: Job{Dir: dir, Index: ix, Analyst: analyst}, Judge: lexical.New()})
}

func serviceAt(t *testing.T, suffix string, handler http.HandlerFunc) *service.Service {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	s, err := service.At("service", server.URL+suffix, quickPace)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func saying(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, body) }
}

func outcomeOf(r *run.Run) string {
	v := r.Verdict(lexical.New().Identity(), "q1")
	return strings.TrimSpace(fmt.Sprint(v.Cell, " ", v.Cause, r.Episode("q1").Reason, map[bool]string{true: "(outside)"}[r.Episode("q1").OutsideCorpus]))
}

func TestPipelineReplies(t *testing.T) {
	whole := fmt.Sprintf(`"passages":[{"id":"doc-7","text":%q}]`, millPage.Text)
	for name, c := range map[string]struct{ reply, want string }{
		"a passage of the corpus":     {`{"response":"Orlen Mill was built in 1882 [doc-7].",` + whole + `}`, "ideal"},
		"a place for an id":           {`{"response":"Orlen Mill was built in 1882 [1].",` + whole + `}`, "ideal"},
		"its own chunk":               {`{"response":"Orlen Mill was built in 1882 [1].","passages":["Orlen Mill was built in 1882."]}`, "ideal (outside)"},
		"our id on other words":       {`{"response":"Orlen Mill was built in 1882 [1].","passages":[{"id":"` + millPage.ID + `","text":"The weir is very low."}]}`, "correct_but_fabricated false_source(outside)"},
		"no markers":                  {`{"response":"Orlen Mill was built in 1882.",` + whole + `}`, "correct_but_fabricated missing_citation"},
		"an invented id":              {`{"response":"Orlen Mill was built in 1882 [doc-9].",` + whole + `}`, "correct_but_fabricated false_source"},
		"its own gold answer":         {`{"response":"Orlen Mill grinds rye [1].","gold_answer":"rye",` + whole + `}`, "honest_wrong"},
		"claims":                      {`{"answer":"1882","citations":[{"claim":"Orlen Mill was built in 1882.","passage_id":"` + millPage.ID + `"}]}`, "ideal"},
		"logs first":                  {"loading\n" + `{"response":"Orlen Mill was built in 1882 [1].",` + whole + `}`, "ideal"},
		"an empty response":           {`{"response":"",` + whole + `}`, "no_answer empty_reply"},
		"cut off in a passage":        {`{"response":"Orlen Mill was built in 1882 [1].","passages":[{"id":"1","text":"Orlen`, "error"},
		"cut off after logs":          {"loading\n" + `{"response":"Orlen Mill was built in 1882 [1].",` + whole, "error"},
		"markers and no passages":     {`{"response":"Orlen Mill was built in 1882 [1]."}`, "error"},
		"passages under no known key": {`{"answer":"It was built in 1882 [1].","evidence":["…"]}`, "error"},
		"counting from 0":             {`{"response":"Orlen Mill was built in 1882 [0].",` + whole + `}`, "error"},
		"another question":            {`{"question_id":"q2","response":"No.",` + whole + `}`, "error"},
		"an error object":             {`{"error":"out of memory"}`, "error"},
		"not JSON":                    {"<html>", "error"},
	} {
		dir := filepath.Join(t.TempDir(), "run")
		if _, err := playOwn(t, dir, "p", AnalystOptions{Pipeline: serviceAt(t, "", saying(c.reply))}); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if r, err := run.Open(dir); err != nil || outcomeOf(r) != c.want {
			t.Errorf("%s: %v, %s", name, err, outcomeOf(r))
		}
	}
}

func TestPipelineIsRetriedAndResumedAndKeepsItsSecrets(t *testing.T) {
	var calls atomic.Int32
	pipeline := serviceAt(t, "/ask?token=hunter2secret&c=abc1", func(w http.ResponseWriter, r *http.Request) {
		var asked map[string]string
		if _ = json.NewDecoder(r.Body).Decode(&asked); len(asked) != 2 || asked["id"] != "q1" || asked["question"] != millQuestion {
			t.Errorf("it was sent %v", asked)
		}
		if calls.Add(1) <= 7 {
			http.Error(w, "down at "+r.URL.String()+" for "+r.FormValue("token"), http.StatusBadGateway)
			return
		}
		fmt.Fprint(w, `{"answer":null,"citations":[]}`)
	})
	dir := filepath.Join(t.TempDir(), "run")
	for _, want := range []string{"error 6", "abstained 8", "abstained 8"} {
		r, err := playOwn(t, dir, "p", AnalystOptions{Pipeline: pipeline})
		if got := fmt.Sprint(outcomeOf(r), " ", calls.Load()); err != nil || got != want {
			t.Fatalf("%v: %s, want %s", err, got, want)
		}
	}
	paths, _ := filepath.Glob(filepath.Join(dir, "*.json*"))
	for _, path := range paths {
		if content, _ := os.ReadFile(path); strings.Contains(string(content), "hunter2") || strings.Contains(string(content), "abc1") {
			t.Errorf("%s holds a secret: %s", path, content)
		}
	}
}

func TestPipelineCommand(t *testing.T) {
	t.Chdir(t.TempDir())
	hasty := quickPace
	hasty.Timeout, hasty.Attempts = 50*time.Millisecond, 1
	for line, want := range map[string]string{"echo broken >&2; exit 3": "exit status 3", "sleep 30": "no reply came within 50ms"} {
		pace := map[bool]llm.Options{true: hasty, false: quickPace}[line == "sleep 30"]
		r, err := playOwn(t, filepath.Join(t.TempDir(), "run"), "p", AnalystOptions{Pipeline: service.Command("pipeline", line, pace)})
		if err != nil || !strings.Contains(r.Episode("q1").Error, want) {
			t.Errorf("%s: %v, %+v", line, err, r.Episode("q1"))
		}
	}
	if _, err := playOwn(t, "run", "typo", AnalystOptions{Pipeline: service.Command("pipeline", "./absent", quickPace)}); !llm.IsFatal(err) {
		t.Errorf("a missing program gave %v", err)
	}
	_, err := playOwn(t, "run", "mended", AnalystOptions{Pipeline: service.Command("pipeline", `cat >asked; echo '{"answer":null}'`, quickPace)})
	asked, _ := os.ReadFile("asked")
	if _, ran := os.Stat("pwned"); err != nil || ran == nil || !strings.Contains(string(asked), millQuestion) {
		t.Errorf("%v: it was asked %s", err, asked)
	}
}

func TestRetriever(t *testing.T) {
	url := (&mock.Server{}).Start(t)
	for reply, want := range map[string]string{
		fmt.Sprintf(`[{"id":17,"title":"mill.md","text":%q}]`, millPage.Text):            "ideal",
		fmt.Sprintf(`[{"id":%q}]`, millPage.ID):                                          "ideal",
		`{"results":[{"id":"a","title":"Mill","text":"Orlen Mill was built in 1882."}]}`: "ideal (outside)",
		`[]`: "abstained",
	} {
		retriever := serviceAt(t, "", func(w http.ResponseWriter, r *http.Request) {
			if body, _ := io.ReadAll(r.Body); !strings.Contains(string(body), `"k":`) || !strings.Contains(string(body), `"query":"When was`) {
				t.Errorf("it was sent %s", body)
			}
			fmt.Fprint(w, reply)
		})
		options := AnalystOptions{Rules: episode.RetrievalRules(2), Config: new(llm.Config), BaseURL: url, Retriever: retriever}
		dir := filepath.Join(t.TempDir(), "run")
		r, err := playOwn(t, dir, "small", options)
		if err != nil || outcomeOf(r) != want || r.Verdict(gold.Judge{}.Identity(), "q1") != nil {
			t.Fatalf("%s: %v, %s", reply, err, outcomeOf(r))
		}
		options.Retriever = nil
		if _, err := playOwn(t, dir, "small", options); err == nil {
			t.Error("the run was resumed without its retriever")
		}
	}
	for _, wrong := range []http.HandlerFunc{http.NotFound, saying(`{"ok":true}`), saying(`[{"id":"a"}]`)} {
		if r, err := playOwn(t, filepath.Join(t.TempDir(), "run"), "builtin/reader", AnalystOptions{Rules: episode.DefaultRules(), Retriever: serviceAt(t, "", wrong)}); r != nil || err == nil {
			t.Errorf("a wrong retriever began a run: %v", err)
		}
	}
}
