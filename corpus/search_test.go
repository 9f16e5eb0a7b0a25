package corpus_test

import (
	"reflect"
	"slices"
	"testing"

	"citetrap/corpus"
	"citetrap/corpus/fiction"
	"citetrap/corpus/source"
	"citetrap/internal/test/testenv"
)

func TestRecallOnHotpotQA(t *testing.T) {
	t.Setenv("CITETRAP_CACHE", t.TempDir())
	pool, err := source.ReadDataSet(testenv.Shared(t, "hotpot_dev.json"))
	if err != nil {
		t.Fatal(err)
	}
	c, err := pool.Corpus("first 500", pool.Questions[:500])
	if err != nil {
		t.Fatal(err)
	}
	// Built and saved, read from the cache, and built again.
	built, cached, again := mustOpen(t, corpus.OpenIndex, c), mustOpen(t, corpus.OpenIndex, c), mustOpen(t, corpus.NewIndex, c)
	var gold, top5, top10 float64
	for _, q := range c.Questions {
		hits, _ := built.Search(q.Text, 10)
		for _, other := range []*corpus.Index{cached, again} {
			if same, _ := other.Search(q.Text, 10); !reflect.DeepEqual(same, hits) {
				t.Fatalf("two builds rank question %s differently", q.ID)
			}
		}
		gold += float64(len(q.Gold))
		for rank, hit := range hits {
			if slices.Contains(q.Gold, hit.ID) {
				if top10++; rank < 5 {
					top5++
				}
			}
		}
	}
	t.Logf("recall is %.3f at 5 and %.3f at 10, over %d passages", top5/gold, top10/gold, len(c.Passages))
	if top5/gold < 0.77 || top10/gold < 0.89 {
		t.Error("want at least 0.77 and 0.89")
	}
}

func mustOpen(t testing.TB, open func(*corpus.Corpus) (*corpus.Index, error), c *corpus.Corpus) *corpus.Index {
	t.Helper()
	ix, err := open(c)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { ix.Close() })
	return ix
}

func BenchmarkIndex(b *testing.B) {
	b.Setenv("CITETRAP_CACHE", b.TempDir())
	c, err := fiction.Generate(fiction.DefaultSeed)
	if err != nil {
		b.Fatal(err)
	}
	mustOpen(b, corpus.OpenIndex, c)
	b.Run("build", func(b *testing.B) {
		for b.Loop() {
			mustOpen(b, corpus.NewIndex, c).Close()
		}
	})
	b.Run("open and search 1000 times", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			ix := mustOpen(b, corpus.OpenIndex, c)
			for i := range 1000 {
				if _, err := ix.Search(c.Questions[i%len(c.Questions)].Text, 5); err != nil {
					b.Fatal(err)
				}
			}
			ix.Close()
		}
	})
}
