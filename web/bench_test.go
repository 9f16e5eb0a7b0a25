package web_test

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"citetrap/corpus"
	"citetrap/corpus/fiction"
	"citetrap/internal/test/viewertest"
	"citetrap/llm/mock"
	"citetrap/run/play"
)

// BenchmarkPages serves 50 runs of 500 questions. A "cold" page is of a run that is not in memory.
func BenchmarkPages(b *testing.B) {
	const runs = 50
	c, err := fiction.Generate(fiction.DefaultSeed)
	if err != nil {
		b.Fatal(err)
	}
	ix, err := corpus.NewIndex(c)
	if err != nil {
		b.Fatal(err)
	}
	defer ix.Close()
	baselines, err := play.Baselines(b.Context(), ix, b.TempDir(), play.Pace{Concurrency: 2, Progress: io.Discard})
	if err != nil {
		b.Fatal(err)
	}
	dir := b.TempDir()
	for i := range runs {
		if err := os.CopyFS(filepath.Join(dir, fmt.Sprint(i)), os.DirFS(baselines[i%len(baselines)])); err != nil {
			b.Fatal(err)
		}
	}
	address := viewertest.Serve(b, dir, &mock.Server{})
	question := func(i int) string { return c.Questions[i%len(c.Questions)].ID }
	for _, page := range []struct {
		name string
		path func(i int) string
	}{
		{"leaderboard without summaries", func(int) string {
			for i := range runs {
				_ = os.RemoveAll(filepath.Join(dir, fmt.Sprint(i), "summaries"))
			}
			return "/"
		}},
		{"leaderboard", func(int) string { return "/" }},
		{"cold run with a trace", func(i int) string { return fmt.Sprintf("/runs/%d?q=%s", i%runs, question(i)) }},
		{"next trace", func(i int) string { return "/runs/1/trace?q=" + question(i) }},
		{"cold comparison", func(i int) string { return fmt.Sprintf("/compare?a=%d&b=%d", 2*i%runs, (2*i+1)%runs) }},
	} {
		b.Run(page.name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				if status, text := fetch(b, address+page.path(i), ""); status != http.StatusOK {
					b.Fatal(text)
				}
			}
		})
	}
}
