package scoreboard

import (
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"citetrap/internal/records"
	"citetrap/internal/test/testenv"
	"citetrap/score"
)

// built is where the binary under test is built.
var built string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "scoreboard")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	built = filepath.Join(dir, "citetrap.exe")
	m.Run()
}

var build = sync.OnceValues(func() ([]byte, error) {
	if err := dependOnSource(); err != nil {
		return nil, err
	}
	return exec.Command("go", "build", "-o", built, "citetrap/cmd/citetrap").CombinedOutput()
})

func binary(t testing.TB) string {
	t.Helper()
	if *release != "" {
		return *release
	}
	if output, err := build(); err != nil {
		t.Fatalf("building citetrap: %v\n%s", err, output)
	}
	return built
}

// dependOnSource lists every folder of the project. The go command reuses a test's result until
// something that the test has opened changes, and it cannot see what a child process reads.
func dependOnSource() error {
	return filepath.WalkDir(testenv.Root(), func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "node_modules") {
			return fs.SkipDir
		}
		return err
	})
}

// useCache gives the binary a cache that remembers no verdict.
func useCache(t *testing.T, judge string) {
	if judge == "nli" {
		testenv.UseModelCache(t)
	} else {
		t.Setenv("CITETRAP_CACHE", t.TempDir())
	}
}

// citetrap runs a command under the trial's judge, and returns what it prints and the CPU time that it took.
func (t *trial) citetrap(args ...string) ([]byte, time.Duration) {
	t.Helper()
	var complaints strings.Builder
	command := exec.CommandContext(t.Context(), binary(t), append(args, "--judge", t.judge)...)
	command.Stderr = &complaints
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", command, err, output, &complaints)
	}
	return output, command.ProcessState.UserTime() + command.ProcessState.SystemTime()
}

// scoreFile returns the verdicts on a file of answers, by their ids.
func (t *trial) scoreFile(path string, flags ...string) map[string]score.Verdict {
	t.Helper()
	run := filepath.Join(t.TempDir(), "run")
	_, cpu := t.citetrap(append([]string{"score", path, "--out", run}, flags...)...)
	logs, err := filepath.Glob(filepath.Join(run, "verdicts", t.judge+"*.jsonl"))
	if err != nil || len(logs) != 1 {
		t.Fatalf("want one log of verdicts, got %q, %v", logs, err)
	}
	verdicts, claims := map[string]score.Verdict{}, 0
	check(t, records.ReadLog(logs[0], func(v score.Verdict) { verdicts[v.QuestionID], claims = v, claims+len(v.Claims) }))
	t.Logf("%d answers with %d claims took %.1f s of CPU", len(verdicts), claims, cpu.Seconds())
	return verdicts
}

// answer is a line for the score command.
type answer map[string]any

// scoreAll returns the verdicts on some answers, in order. A run holds one answer to a question, so a second goes in another run.
func (t *trial) scoreAll(answers []answer, idKey string, flags ...string) []score.Verdict {
	t.Helper()
	var runs [][]answer
	runOf, seen := make([]int, len(answers)), map[any]int{}
	for i, a := range answers {
		if runOf[i] = seen[a[idKey]]; runOf[i] == len(runs) {
			runs = append(runs, nil)
		}
		runs[runOf[i]] = append(runs[runOf[i]], a)
		seen[a[idKey]]++
	}
	scored := make([]map[string]score.Verdict, len(runs))
	for i, run := range runs {
		scored[i] = t.scoreFile(writeLines(t, run), flags...)
	}
	verdicts := make([]score.Verdict, len(answers))
	for i, a := range answers {
		verdicts[i] = t.verdictOn(scored[runOf[i]], a[idKey].(string))
	}
	return verdicts
}

func (t *trial) verdictOn(verdicts map[string]score.Verdict, id string) score.Verdict {
	t.Helper()
	verdict, found := verdicts[id]
	if !found {
		t.Fatalf("%s has no verdict", id)
	}
	return verdict
}

func writeLines[T any](t testing.TB, lines []T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "lines.jsonl")
	check(t, records.WriteLines(path, lines))
	return path
}

func readLines[T any](t testing.TB, path string) []T {
	t.Helper()
	lines, err := records.All[T](path)
	check(t, err)
	return lines
}
