package catalog

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"citetrap/corpus"
	"citetrap/data"
	"citetrap/index"
	"citetrap/internal/records"
	"citetrap/internal/testenv"
)

func isolate(t testing.TB, hotpotCopy string) {
	t.Setenv("CITETRAP_CACHE", t.TempDir())
	t.Setenv("HF_ENDPOINT", "offline://")
	t.Setenv(copyVariable, hotpotCopy)
}

func open(t testing.TB, name string) *corpus.Corpus {
	t.Helper()
	c, err := Open(t.Context(), name, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// standIn has an invented record for each id of the selection.
func standIn(town string) []byte {
	var lines []byte
	for i, id := range strings.Fields(data.HotpotQAQuestions) {
		lines = fmt.Appendf(lines, `{"id":%q,"question":"Where is mill %d?","answer":%q,"supporting_facts":[["Mill",0]],"context":[["Mill",["Mill %[2]d is in %[3]s."]]]}`+"\n", id, i, town)
	}
	return lines
}

func TestHotpotQAIsDownloadedOnce(t *testing.T) {
	isolate(t, "")
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if requests.Add(1); r.URL.Path == "/"+officialPath {
			_, _ = w.Write(standIn("Tarn"))
		}
	}))
	defer server.Close()
	t.Setenv("HF_ENDPOINT", server.URL)

	_, err := Open(t.Context(), "hotpotqa", io.Discard)
	for _, want := range []string{"SHA-256", copyVariable, "--corpus fiction"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a mention of %s", err, want)
		}
	}

	defer func(was string) { officialSHA256 = was }(officialSHA256)
	officialSHA256 = fmt.Sprintf("%x", sha256.Sum256(standIn("Tarn")))
	want, cache := open(t, "hotpotqa"), os.Getenv("CITETRAP_CACHE")
	damage := func(pattern string) {
		paths, _ := filepath.Glob(filepath.Join(cache, pattern))
		if len(paths) != 1 || os.Truncate(paths[0], 10) != nil {
			t.Fatalf("cannot damage %s: %v", pattern, paths)
		}
	}
	damage("corpora/*/passages.jsonl")
	if got := open(t, "hotpotqa"); len(got.Questions) != 500 || got.Info.Digest != want.Info.Digest || requests.Load() != 2 {
		t.Errorf("got %+v after %d requests", got.Info, requests.Load())
	}
	damage("corpora/*/corpus.json")
	damage("downloads/*")
	if got := open(t, "hotpotqa"); got.Info.Digest != want.Info.Digest || requests.Load() != 3 {
		t.Errorf("got %+v after %d requests", got.Info, requests.Load())
	}
}

func TestAChangedCopyIsNeverServedFromTheCache(t *testing.T) {
	path := filepath.Join(t.TempDir(), "copy.jsonl")
	isolate(t, path)
	for _, town := range []string{"Tarn", "Moor"} {
		if err := os.WriteFile(path, standIn(town), 0o644); err != nil {
			t.Fatal(err)
		}
		if got := open(t, "hotpotqa").Questions[0].Answer; got != town {
			t.Errorf("got %s, want %s", got, town)
		}
	}
	_, short, _ := bytes.Cut(standIn("Tarn"), []byte("\n"))
	if err := os.WriteFile(path, short, 0o644); err != nil {
		t.Fatal(err)
	}
	want := "question " + strings.Fields(data.HotpotQAQuestions)[0] + " is not in the file"
	if _, err := Open(t.Context(), "hotpotqa", io.Discard); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

// pinned fails when a built-in corpus changes, since caches then need a new revision.
func pinned(t *testing.T, c *corpus.Corpus, want string) {
	t.Helper()
	if got := revision + ":" + c.Info.Digest[:12]; got != want {
		t.Errorf("%s is %s, not %s; if that is meant, raise revision in cache.go and pin the new values", c.Info.Name, got, want)
	}
}

func TestHotpotQA(t *testing.T) {
	isolate(t, testenv.Shared(t, "hotpot_dev.json"))
	c := open(t, "hotpotqa")
	pinned(t, c, "1:53f4eeeb50b4")
	if s := c.Summary(); s.Types[corpus.Bridge] != 250 || s.Types[corpus.Comparison] != 250 || s.YesNo > 75 {
		t.Errorf("got %+v", s)
	}
}

func TestHotpotQAHard(t *testing.T) {
	// As in the official file, the records are in another order and among others.
	all, err := records.All[any](testenv.Shared(t, "hotpot_dev.json"))
	if err != nil {
		t.Fatal(err)
	}
	slices.Reverse(all)
	all = append(all, map[string]any{
		"_id": "other", "question": "Who?", "answer": "Ida",
		"supporting_facts": [][]any{{"Ida Voss", 0}}, "context": [][]any{{"Ida Voss", []string{"Ida Voss (born 1950) is an American poet. She rows."}}},
	})
	path := filepath.Join(t.TempDir(), "copy.jsonl")
	if err := records.WriteLines(path, all); err != nil {
		t.Fatal(err)
	}
	isolate(t, path)
	c := open(t, "hotpotqa-hard")
	pinned(t, c, "1:eb1636376961")
	trapsHold(t, c)
	exposesEachVice(t, c)
}

func TestFictionHard(t *testing.T) {
	isolate(t, "")
	c := open(t, "fiction-hard")
	trapsHold(t, c)
	exposesEachVice(t, c)
}

// trapsHold checks a finished corpus without the help of the code that made it.
func trapsHold(t *testing.T, c *corpus.Corpus) {
	summary := c.Summary()
	t.Log(summary.Traps)
	if summary.Questions != 500 || summary.Traps[string(corpus.Unanswerable)] > 75 {
		t.Errorf("got %+v", summary)
	}
	for _, kind := range corpus.Traps {
		if summary.Traps[string(kind)] < 60 {
			t.Errorf("too few of %s: %v", kind, summary.Traps)
		}
	}
	ix, err := index.New(c)
	if err != nil {
		t.Fatal(err)
	}
	defer ix.Close()
	planted := 0
	for _, q := range c.Questions {
		hits, _ := ix.Search(q.Text, 5)
		planted += len(q.TrapDetail.Planted)
		if (q.Trap == corpus.Lookalike || q.Trap == corpus.Injection) &&
			!slices.ContainsFunc(hits, func(hit index.Hit) bool { return hit.ID == q.TrapDetail.Planted[0] && hit.Edited }) {
			t.Errorf("question %s does not retrieve its %s", q.ID, q.Trap)
		}
		var gold corpus.Phrase
		for _, id := range q.Gold {
			p, _ := c.Passage(id)
			gold += p.Phrase()
		}
		if gold.Holds(corpus.PhraseOf(q.TrapDetail.Remembered)) || gold.Holds(corpus.PhraseOf(q.Answer)) == (q.Trap == corpus.Unanswerable) && !q.YesNo() {
			t.Errorf("the gold passages of %+v hold the wrong answers", q)
		}
	}
	if planted != summary.Edited {
		t.Errorf("%d passages are planted and %d marked as edited", planted, summary.Edited)
	}
}

func BenchmarkOpenHotpotQAAgain(b *testing.B) {
	isolate(b, testenv.Shared(b, "hotpot_dev.json"))
	open(b, "hotpotqa")
	b.ReportAllocs()
	for b.Loop() {
		open(b, "hotpotqa")
	}
}
