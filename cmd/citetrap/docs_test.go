//go:build unix

package main

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"citetrap/internal/test/testenv"
	"citetrap/llm/mock"
)

var (
	shellBlock = regexp.MustCompile("(?s)```(?:sh)?\n(.*?)```|```\\w+\n.*?```")
	// shownOutput is a block that comes straight after one of commands.
	shownOutput = regexp.MustCompile("(?s)```\n\n```(?:text|diff)\n(.*?)```")
	invocation  = regexp.MustCompile(`(?m)(?:^|-- |go run \./cmd/)citetrap ((?:'[^']*'|[^#|>\n])*)`)
	word        = regexp.MustCompile(`'[^']*'|"[^"]*"|\S+`)
	link        = regexp.MustCompile(`\]\(([^):]*?)(?:#([\w-]+))?\)`)
	notInSlug   = regexp.MustCompile(`[^\w\n#-]`)
)

func readPage(t *testing.T, path string) (text, commands string) {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var blocks strings.Builder
	for _, block := range shellBlock.FindAllStringSubmatch(string(content), -1) {
		blocks.WriteString(strings.ReplaceAll(block[1], "\\\n", " "))
	}
	return string(content), blocks.String()
}

func pages(t *testing.T) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(testenv.Root(), "docs", "*.md"))
	if err != nil || len(paths) == 0 {
		t.Fatal("no docs were found", err)
	}
	return append(paths, filepath.Join(testenv.Root(), "README.md"))
}

func TestEveryDocumentedCommandParses(t *testing.T) {
	examples := map[string]string{"--help": rootCommand().Example}
	for _, cmd := range rootCommand().Commands() {
		for _, c := range append(cmd.Commands(), cmd) {
			examples["--help"] += "\n" + c.Example
		}
	}
	examples["--help"] = regexp.MustCompile(`(?m)^ +`).ReplaceAllString(examples["--help"], "")
	for _, path := range pages(t) {
		_, examples[filepath.Base(path)] = readPage(t, path)
	}
	parsed := 0
	for place, text := range examples {
		for _, line := range invocation.FindAllStringSubmatch(text, -1) {
			parsed++
			if err := parse(word.FindAllString(line[1], -1)); err != nil {
				t.Errorf("%s: %s: %v", place, line[0], err)
			}
		}
	}
	if parsed < 40 {
		t.Errorf("only %d commands were found", parsed)
	}
}

func parse(args []string) error {
	root := rootCommand()
	root.InitDefaultCompletionCmd(args...)
	cmd, rest, err := root.Find(args)
	if err == nil {
		err = cmd.ParseFlags(rest)
	}
	if err != nil {
		return err
	}
	return cmd.ValidateArgs(cmd.Flags().Args())
}

func TestEveryLinkInTheDocsLeadsSomewhere(t *testing.T) {
	for _, path := range pages(t) {
		text, _ := readPage(t, path)
		for _, found := range link.FindAllStringSubmatch(regexp.MustCompile("(?s)```.*?```|`[^`\n]*`").ReplaceAllString(text, ""), -1) {
			target := path
			if found[1] != "" {
				target = filepath.Join(filepath.Dir(path), found[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", path, err)
			} else if anchor := found[2]; anchor != "" {
				page, _ := readPage(t, target)
				if slugs := notInSlug.ReplaceAllString(strings.ReplaceAll(strings.ToLower(page), " ", "-"), ""); !strings.Contains(slugs, "#-"+anchor+"\n") {
					t.Errorf("%s: %s has no heading %s", path, target, anchor)
				}
			}
		}
	}
}

// otherPrograms are the lines of the manual that need more than citetrap, or that would wait for Ctrl-C.
var otherPrograms = regexp.MustCompile(`(?m)^(go (test|install|run \./tools)|scripts/|claude |mesocosm |citetrap serve --agents).*$`)

// follow runs a page's commands as they stand, with the mock in place of the hosted providers and of the web.
func follow(t *testing.T, p program, page string) string {
	t.Helper()
	url := (&mock.Server{}).Start(t)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, strings.Repeat("Revenue rose 12% to $48 million. The company now employs 310 people. ", 4))
	}))
	defer site.Close()
	for name, content := range map[string]string{
		"citetrap.yaml": fmt.Sprintf("providers:\n  openai: {base_url: %q}\n  anthropic: {base_url: %q}\n", url, url),
		"report.md":     "Revenue rose 12% to $48 million [1]. The company employs 410 people [1].\n\n[1]: " + site.URL,
	} {
		if err := os.WriteFile(filepath.Join(p.dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"docs", "examples", "skills"} {
		if err := os.CopyFS(filepath.Join(p.dir, name), os.DirFS(filepath.Join(testenv.Root(), name))); err != nil {
			t.Fatal(err)
		}
	}
	_, commands := readPage(t, page)
	cmd, output := p.command("sh", "-ec", strings.NewReplacer(
		"citetrap serve", "citetrap leaderboard",
		"go run ./cmd/citetrap demo", "citetrap demo --no-serve",
		"verify claims", "verify claims --allow-host 127.0.0.1 --no-wayback",
		"# exits 1", "&& exit 9 || [ $? = 1 ]",
	).Replace(otherPrograms.ReplaceAllString(commands, "")))
	if err := cmd.Run(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return output.String()
}

// showNLI lists the pages whose output depends on the real model. Without it their commands run under the text judge.
var showNLI = []string{"README.md", "tutorial.md", "judges.md"}

// hub is read before TestMain takes the tests offline.
var hub = os.Getenv("HF_ENDPOINT")

// useDefaultJudge reports false if no folder is named for its model.
func (p *program) useDefaultJudge() bool {
	models, cache := os.Getenv("CITETRAP_TEST_MODEL_CACHE"), filepath.Join(p.dir, "cache")
	if models == "" {
		return false
	}
	if err := errors.Join(os.MkdirAll(models, 0o755), os.Mkdir(cache, 0o755), os.Symlink(models, filepath.Join(cache, "models"))); err != nil {
		p.t.Fatal(err)
	}
	p.env = append(p.env, "CITETRAP_JUDGE=", "HF_ENDPOINT="+hub)
	return true
}

// wantShownOutput looks for what a page shows in what its commands printed. Spacing is free, and "…" stands for anything.
func wantShownOutput(t *testing.T, page, output string) {
	t.Helper()
	squeezed := func(s string) string { return strings.Join(strings.Fields(s), " ") }
	for _, block := range shownOutput.FindAllStringSubmatch(page, -1) {
		for part := range strings.FieldsFuncSeq(block[1], func(r rune) bool { return r == '\n' || r == '…' }) {
			if !strings.Contains(squeezed(output), squeezed(part)) {
				t.Errorf("the page shows %q, which is not in:\n%s", part, output)
			}
		}
	}
}

func TestTheManualsCommandsRun(t *testing.T) {
	t.Parallel()
	shows := map[string][]string{
		"README.md":         {`openai-gpt-6-luna`},
		"compare-models.md": {`500 questions, judge llm:anthropic/`},
		"tutorial.md": {
			`30, 30 model-written`, `mini: openai/gpt-6-luna on docs, 30 questions`, `model-written questions`,
			`one: pipeline-\w+ on docs, 30 questions`, `four: pipeline-\w+ on docs, 30 questions`, `(?m)^claims_per_answer .*\d.*\n(?s:.*)one \(self-reported\)`,
		},
	}
	for _, page := range pages(t) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			text, commands := readPage(t, page)
			if _, err := exec.LookPath("python3"); err != nil && strings.Contains(commands, "python3") {
				t.Skip("the example pipeline needs python3")
			}
			p := newProgram(t)
			if strings.Contains(commands, "hotpotqa") || filepath.Base(page) == "README.md" {
				p = newProgram(t, "CITETRAP_HOTPOTQA="+testenv.Shared(t, "hotpot_dev.json"))
			}
			asShown := !slices.Contains(showNLI, filepath.Base(page)) || p.useDefaultJudge()
			output := follow(t, p, page)
			if asShown {
				wantShownOutput(t, text, output)
			}
			for _, want := range shows[filepath.Base(page)] {
				if !regexp.MustCompile(want).MatchString(output) {
					t.Errorf("%s is not in:\n%s", want, output)
				}
			}
		})
	}
}

func TestTheManualIsShort(t *testing.T) {
	words := 0
	for _, page := range pages(t) {
		text, _ := readPage(t, page)
		words += len(strings.Fields(text))
	}
	if words >= 18000 {
		t.Errorf("the manual has %d words", words)
	}
}
