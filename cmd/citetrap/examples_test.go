package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"citetrap/internal/test/testenv"
	"citetrap/llm"
)

func TestExampleModelsAreCurrent(t *testing.T) {
	example := regexp.MustCompile("[ :`\"](?:openai|anthropic|gemini|deepseek|openrouter|groq|together|mistral|xai)/[a-z][\\w./-]*\\w")
	_, date := llm.PriceTable()
	fetched, err := time.Parse(time.DateOnly, date)
	if err != nil {
		t.Fatal(err)
	}
	horizon, seen := fetched.AddDate(0, 6, 0).Format(time.DateOnly), 0
	err = filepath.WalkDir(testenv.Root(), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && (entry.Name() == "testdata" || entry.Name() == "peers" || entry.Name() == ".git") {
			return fs.SkipDir
		}
		if ext := filepath.Ext(path); err != nil || ext != ".md" && ext != ".go" && ext != ".html" || strings.HasSuffix(path, "_test.go") || entry.Name() == "CHANGELOG.md" {
			return err
		}
		content, err := os.ReadFile(path)
		for _, found := range example.FindAllString(string(content), -1) {
			seen++
			if terms := llm.TermsOf(found[1:]); terms.Price == nil || terms.Shutdown != "" && terms.Shutdown < horizon {
				t.Errorf("%s: %s has no price, or shuts down within six months (%s)", path, terms.Model, terms.Shutdown)
			}
		}
		return err
	})
	if err != nil || seen < 15 {
		t.Errorf("%d examples were found: %v", seen, err)
	}
}

func TestTheExampleServiceShowsOnlySoundReplies(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("the example needs python3")
	}
	const calls = `import sys, pipeline, service
sound = pipeline.answers()[0]
print(service.safe_reply(sys.argv[1], sound))
print(service.safe_reply(sys.argv[1], sound | {"response": "Orlen Mill was built in 1821 [7]."}))
print(service.safe_reply(sys.argv[1], {"response": "A line that cannot be checked."}))`
	python := exec.CommandContext(t.Context(), "python3", "-B", "-c", calls, viewing(t, "serve", t.TempDir(), "--judge", "text"))
	python.Dir = filepath.Join(testenv.Root(), "examples", "ci")
	want := "Orlen Mill was built in 1821 [1].\n" + strings.Repeat("Sorry, I have no reliable answer to that.\n", 2)
	if shown, err := python.Output(); err != nil || string(shown) != want {
		t.Errorf("the service showed %q, and ended with %v", shown, err)
	}
}
