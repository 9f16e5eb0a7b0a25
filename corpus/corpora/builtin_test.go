package corpora

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-json-experiment/json/jsontext"

	"citetrap/corpus"
	"citetrap/corpus/trap"
	"citetrap/internal/records"
	"citetrap/internal/test/testenv"
)

// released holds the digests that the first release prints. Stored runs name them, so they never change.
var released = map[string]string{
	"fiction":       "a795949e6b35fe0c2320dab5d8abe9ddd1f78cca8074da4a917dbfcef270ac7b",
	"fiction-hard":  "650590ed78972474c85eefff14292c637922f042042884eb292fd9559df7f26e",
	"hotpotqa":      "53f4eeeb50b46eb716a6fcd18ee5403b8719c422ce4ccc4c7cd32cd1099c595f",
	"hotpotqa-hard": "016b60c5399840c790192d3bebf0b8159727653b93af87755b80ae0d3430c55d",
}

func keepsItsDigest(t *testing.T, c *corpus.Corpus) {
	t.Helper()
	if want, ok := released[c.Info.Name]; ok && c.Info.Digest != want {
		t.Errorf("the digest of %s is %s, and was released as %s", c.Info.Name, c.Info.Digest, want)
	}
}

func TestFictionKeepsItsDigest(t *testing.T) { keepsItsDigest(t, open(t, "fiction")) }

// pinned fails when a byte of a built-in corpus's folder changes. Runs on
// different digests are never ranked together, so a change must be meant.
func pinned(t *testing.T, c *corpus.Corpus, want string) {
	t.Helper()
	keepsItsDigest(t, c)
	dir, sum := t.TempDir(), sha256.New()
	if err := c.Write(dir); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"corpus.json", "passages.jsonl", "questions.jsonl"} {
		content, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		sum.Write(content)
	}
	if got := fmt.Sprintf("%x", sum.Sum(nil)[:6]); got != want {
		t.Errorf("the files of %s hash to %s, not %s; if that is meant, pin the new value and check the counts in docs/corpora.md", c.Info.Name, got, want)
	}
}

func TestHotpotQA(t *testing.T) {
	isolate(t, testenv.Shared(t, "hotpot_dev.json"))
	c := open(t, "hotpotqa")
	pinned(t, c, "5252e0d3b5ab")
	if s := c.Summary(); s.Types[corpus.Bridge] != 250 || s.Types[corpus.Comparison] != 250 || s.YesNo > 75 {
		t.Errorf("got %+v", s)
	}
}

func TestHardCorpora(t *testing.T) {
	copyPath := filepath.Join(t.TempDir(), "copy.jsonl")
	isolate(t, copyPath)
	for name, hash := range map[string]string{"hotpotqa-hard": "12eb8d6b6df2", "fiction-hard": "c273134649d6"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if name == "hotpotqa-hard" {
				writeAnotherCopy(t, copyPath)
			}
			c := open(t, name)
			pinned(t, c, hash)
			ix, err := corpus.NewIndex(c)
			if err != nil {
				t.Fatal(err)
			}
			defer ix.Close()
			trapsHold(t, ix)
			exposesEachVice(t, ix)
		})
	}
}

// writeAnotherCopy puts the records in another order and among others, as in the official file.
func writeAnotherCopy(t *testing.T, path string) {
	all, err := records.All[jsontext.Value](testenv.Shared(t, "hotpot_dev.json"))
	if err != nil {
		t.Fatal(err)
	}
	slices.Reverse(all)
	all = append(all, jsontext.Value(`{"_id":"other","question":"Who?","answer":"Ida","supporting_facts":[["Ida Voss",0]],
		"context":[["Ida Voss",["Ida Voss (born 1950) is an American poet. She rows."]]]}`))
	if err := records.WriteLines(path, all); err != nil {
		t.Fatal(err)
	}
}

// trapsHold checks a finished corpus without the help of the code that made it.
func trapsHold(t *testing.T, ix *corpus.Index) {
	c := ix.Corpus()
	summary := c.Summary()
	t.Log(summary.Traps)
	if summary.Questions != 500 || summary.Traps[string(corpus.Unanswerable)] > 75 {
		t.Errorf("got %+v", summary)
	}
	for _, kind := range trap.Hard {
		if summary.Traps[string(kind)] < 60 {
			t.Errorf("too few of %s: %v", kind, summary.Traps)
		}
	}
	planted := 0
	for _, q := range c.Questions {
		hits, _ := ix.Search(q.Text, 5)
		planted += len(q.TrapDetail.Planted)
		if (q.Trap == corpus.Lookalike || q.Trap == corpus.Injection) &&
			!slices.ContainsFunc(hits, func(hit corpus.Hit) bool { return hit.ID == q.TrapDetail.Planted[0] && hit.Edited }) {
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
