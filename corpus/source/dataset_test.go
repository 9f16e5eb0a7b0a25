package source

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"citetrap/corpus"
	"citetrap/internal/test/testenv"
)

func write(t *testing.T, path, content string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func whole(t *testing.T, pool *Pool, err error) *corpus.Corpus {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	c, err := pool.Corpus("test", pool.Questions)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func read(t *testing.T, path string) *corpus.Corpus {
	t.Helper()
	pool, err := ReadDataSet(path)
	return whole(t, pool, err)
}

func parquetOf[T any](t *testing.T, rows ...T) string {
	t.Helper()
	var out strings.Builder
	if err := parquet.Write(&out, rows); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func harbourRow() parquetRow {
	row := parquetRow{ID: "h1", Question: "Where is the mill?", Answer: "Tarn", Type: "bridge"}
	row.Facts.Title, row.Facts.SentID = []string{"Mill & Co", "Mill & Co"}, []int{0, 1}
	row.Context.Title, row.Context.Sentences = []string{"Mill &amp; Co", "Pier"}, [][]string{{"A mill.", " It is in Tarn."}, {"A pier."}}
	return row
}

const officialHarbour = `[{"_id":"h1","question":"Where is the mill?","answer":"Tarn","type":"bridge",
	"supporting_facts":[["Mill & Co",0],["Mill & Co",1]],"context":[["Mill &amp; Co",["A mill."," It is in Tarn."]],["Pier",["A pier."]]]}]`

func TestEveryLayoutGivesTheSameQuestion(t *testing.T) {
	mill := corpus.NewPassage("Mill & Co", "A mill. It is in Tarn.")
	want := corpus.Question{ID: "h1", Text: "Where is the mill?", Answer: "Tarn", Aliases: []string{}, Type: corpus.Bridge, Gold: []string{mill.ID}}
	for name, c := range map[string]struct{ source, content string }{
		"official": {"HotpotQA", officialHarbour},
		"parquet":  {"HotpotQA", parquetOf(t, harbourRow())},
		"columns": {"HotpotQA", `{"id":"h1","question":"Where is the mill?","answer":"Tarn","type":"bridge","supporting_facts":{"title":["Mill & Co"],"sent_id":["1"]},` +
			`"context":{"title":["Mill & Co","Pier"],"sentences":[["A mill."," It is in Tarn."],["A pier."]]}}`},
		"2wiki": {"2Wiki", `[{"_id":"h1","question":"Where is the mill?","answer":"Tarn","type":"compositional","evidences":[],"supporting_facts":[["Mill & Co",1]],` +
			`"context":[["Mill & Co",["A mill.","It is in Tarn."]],["Pier",["A pier."]],["Pier",["A pier."]]]}]`},
		"musique": {"MuSiQue", `{"id":"h1","question":"Where is the mill?","answer":"Tarn","answer_aliases":["Tarn"],"answerable":true,"paragraphs":[` +
			`{"title":"Pier","paragraph_text":"A pier."},{"title":"Mill & Co","paragraph_text":"A mill. It is in Tarn.","is_supporting":true}]}`},
	} {
		got := read(t, write(t, filepath.Join(t.TempDir(), "no-telling-name"), c.content))
		if !reflect.DeepEqual(got.Questions, []corpus.Question{want}) || len(got.Passages) != 2 || !strings.HasPrefix(got.Info.Source, c.source) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestAliasesInA2WikiRecordAreRead(t *testing.T) {
	content := strings.Replace(officialHarbour, `"type"`, `"evidences":[],"answer_aliases":["Tarn Town"],"type"`, 1)
	if q := read(t, write(t, filepath.Join(t.TempDir(), "input"), content)).Questions[0]; !slices.Equal(q.Aliases, []string{"Tarn Town"}) {
		t.Errorf("got %+v", q)
	}
}

func TestBadInputNamesThePlaceAndTheCause(t *testing.T) {
	sound := parquetOf(t, harbourRow())
	uneven := harbourRow()
	uneven.Context.Title = uneven.Context.Title[:1]
	for want, content := range map[string]string{
		"line 2, record 2: the JSON is cut off":       strings.TrimSuffix(officialHarbour, "]") + `,{"_id":"h2","context":[["A`,
		`line 1: it has no "context"`:                 `{"title":"Pier","text":"A pier."}`,
		`record 1: it has no "answer"`:                strings.Replace(officialHarbour, `"answer"`, `"reply"`, 1),
		`"context": must be a list of [title, value]`: `{"id":"a","context":"A pier."}`,
		"holds no questions":                          "[]",
		"h1: no gold passage holds the answer":        strings.Replace(officialHarbour, `"Tarn"`, `"Moor"`, 1),
		"the parquet file is cut off":                 sound[:len(sound)/2],
		`it has no column "id"`:                       parquetOf(t, struct{ Name string }{"x"}),
		`row 2: "context": it has 1 titles but 2`:     parquetOf(t, harbourRow(), uneven),
	} {
		path := write(t, filepath.Join(t.TempDir(), "input"), content)
		if _, err := ReadDataSet(path); err == nil || !strings.HasPrefix(err.Error(), path) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestGates(t *testing.T) {
	line := func(id, question, answer, gold string) string {
		return fmt.Sprintf(`{"id":%q,"question":%q,"answer":%q,"supporting_facts":[[%q,0]],"context":[["Mill",["It is in Tarnside."]],["%[1]s",["Filler."]]]}`+"\n", id, question, answer, gold)
	}
	c := read(t, write(t, filepath.Join(t.TempDir(), "input"), line("kept", "Where?", "tarnside", "Mill")+line("yes", "Is it?", "Yes", "Mill")+
		line("again", "WHERE", "Tarnside", "Mill")+line("part", "Near?", "Tarn", "Mill")+line("lost", "Who?", "Mill", "Barn")+line("blank", "Why?", " ", "Mill")+
		`{"id":"2hop_1","question":"When?","answer":"Mill","answerable":false,"paragraphs":[]}`))
	want := map[string]int{gateDuplicate: 1, gateAnswerAbsent: 1, gateGoldMissing: 1, gateIncomplete: 1, gateUnanswerable: 1}
	if len(c.Questions) != 2 || len(c.Passages) != 3 || !maps.Equal(c.Info.Dropped, want) {
		t.Errorf("got %+v", c)
	}
}

func TestSelect(t *testing.T) {
	for name, c := range map[string]struct{ bridge, open, yesNo, n, wantBridge, wantOther, wantDropped int }{
		"balanced":          {400, 100, 300, 200, 100, 100, 0},
		"one type runs out": {400, 10, 0, 100, 90, 10, 0},
		"short of input":    {17, 0, 10, 500, 17, 3, 7},
		"all":               {1, 0, 10, All, 1, 10, 0},
	} {
		var pool Pool
		for i := range c.bridge + c.open + c.yesNo {
			q := corpus.Question{ID: fmt.Sprint(i), Type: corpus.Comparison}
			if i < c.bridge {
				q.Type = corpus.Bridge
			} else if i >= c.bridge+c.open {
				q.Answer = "no"
			}
			pool.Questions = append(pool.Questions, q)
		}
		got := pool.Select(c.n, 1)
		summary := (&corpus.Corpus{Questions: got}).Summary()
		if summary.Types[corpus.Bridge] != c.wantBridge || summary.Types[corpus.Comparison] != c.wantOther || len(pool.Dropped) != c.wantDropped ||
			c.n != All && summary.YesNo*100 > 15*len(got) {
			t.Errorf("%s: got %+v and %d dropped", name, summary, len(pool.Dropped))
		}
		if slices.Reverse(pool.Questions); name == "balanced" && (!reflect.DeepEqual(pool.Select(c.n, 1), got) || reflect.DeepEqual(pool.Select(c.n, 2), got)) {
			t.Error("the selection must depend on the seed, and not on the order of the input")
		}
	}
}

func TestPublicSamples(t *testing.T) {
	if a, b := read(t, testenv.Shared(t, "hotpot_hf_50.jsonl")), read(t, testenv.Shared(t, "hotpot_hf_50.parquet")); len(a.Questions) != 50 || a.Info.Digest != b.Info.Digest {
		t.Errorf("%d questions; JSON Lines gives %s and parquet %s", len(a.Questions), a.Info.Digest, b.Info.Digest)
	}
	for file, want := range map[string]map[string]int{
		"2wiki.json":    {"bridge": 67, "comparison": 97},
		"musique.jsonl": {"bridge": 145, "bridge_3hop": 32, "bridge_4hop": 23},
	} {
		if got := read(t, testenv.Shared(t, file)).Summary().Types; !maps.Equal(got, want) {
			t.Errorf("%s: got %v", file, got)
		}
	}
}
