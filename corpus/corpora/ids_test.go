package corpora

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"citetrap/corpus"
	"citetrap/corpus/source"
	"citetrap/data"
	"citetrap/internal/test/testenv"
)

var update = flag.Bool("update", false, "rewrite data/hotpotqa/questions.txt")

func idLines(questions []corpus.Question) string {
	var ids []string
	for _, q := range questions {
		ids = append(ids, q.ID+"\n")
	}
	slices.Sort(ids)
	return strings.Join(ids, "")
}

func TestTheShippedIDsFollowTheSeededRule(t *testing.T) {
	pool, err := source.ReadDataSet(testenv.Shared(t, "hotpot_dev.json"), strings.Fields(data.HotpotQAPool)...)
	if err != nil {
		t.Fatal(err)
	}
	want := idLines(pool.Select(DefaultQuestions, DefaultSeed))
	if *update {
		if err := os.WriteFile(filepath.Join(testenv.Root(), "data", "hotpotqa", "questions.txt"), []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if data.HotpotQAQuestions != want {
		t.Error("data/hotpotqa/questions.txt is not the default selection from the pool")
	}
}
