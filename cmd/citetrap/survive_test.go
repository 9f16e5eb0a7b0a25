//go:build unix

package main

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"reflect"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"citetrap/internal/records"
	"citetrap/internal/test/testenv"
	"citetrap/leaderboard"
	"citetrap/llm/mock"
	"citetrap/score"
)

// program runs the real binary in a folder of its own.
type program struct {
	t   testing.TB
	dir string
	env []string
}

func newProgram(t testing.TB, env ...string) program {
	dir := t.TempDir()
	return program{t, dir, append(env, "CITETRAP_CACHE="+filepath.Join(dir, "cache"))}
}

func (p program) command(name string, args ...string) (*exec.Cmd, *bytes.Buffer) {
	cmd, output := exec.Command(name, args...), &bytes.Buffer{}
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = p.dir, append(os.Environ(), p.env...), output, output
	return cmd, output
}

func (p program) run(wantCode int, line string) string {
	p.t.Helper()
	cmd, output := p.command("citetrap", strings.Fields(line)...)
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != wantCode {
		p.t.Fatalf("citetrap %s: %v, want exit %d\n%s", line, err, wantCode, output)
	}
	return output.String()
}

func (p program) cells(dir, judgeName string) map[string]score.Cell {
	p.t.Helper()
	rows, err := rowsIn(filepath.Join(p.dir, dir), judgeName)
	if err != nil {
		p.t.Fatal(err)
	}
	cells := map[string]score.Cell{}
	for _, row := range rows {
		cells[row.QuestionID] = row.Cell
	}
	return cells
}

func (p program) wantSameCells(a, b string, questions int) {
	p.t.Helper()
	if inA, inB := p.cells(a, "text"), p.cells(b, "text"); len(inA) != questions || !maps.Equal(inA, inB) {
		p.t.Errorf("%s has %d cells and %s has %d, or they differ", a, len(inA), b, len(inB))
	}
}

const onFiction = "run --corpus fiction --model m --base-url "

func TestAKilledRunResumesAndPaysOnlyForWhatWasInFlight(t *testing.T) {
	t.Parallel()
	const kills, concurrency, callsEach = 20, 4, 3
	p := newProgram(t)
	p.run(0, onFiction+(&mock.Server{}).Start(t)+" --out clean")

	var countdown atomic.Int64
	var victim atomic.Pointer[os.Process]
	server := &mock.Server{Reply: func(request mock.Request) mock.Reply {
		if countdown.Add(-1) <= 0 && victim.Load() != nil {
			_ = victim.Load().Kill()
		}
		return mock.Model(request)
	}}
	line := onFiction + server.Start(t) + " --out killed --concurrency 4"
	random := rand.New(rand.NewPCG(9, 9))
	for range kills {
		victim.Store(nil)
		countdown.Store(1 + random.Int64N(100))
		cmd, output := p.command("citetrap", strings.Fields(line)...)
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		victim.Store(cmd.Process)
		if err := cmd.Wait(); cmd.ProcessState.ExitCode() != -1 {
			t.Fatalf("it ended before it was killed: %v\n%s", err, output)
		}
	}
	victim.Store(nil)

	logs, _ := filepath.Glob(filepath.Join(p.dir, "killed/verdicts/*.jsonl"))
	for _, path := range append(logs, filepath.Join(p.dir, "killed/episodes.jsonl"), filepath.Join(p.dir, "killed/passages.jsonl")) {
		content, err := os.ReadFile(path)
		if err := errors.Join(err, os.WriteFile(path, append(content, `{"question_id":"torn`...), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	p.run(0, line)

	p.wantSameCells("killed", "clean", 500)
	episodes := 0
	if err := records.ReadLog(filepath.Join(p.dir, "killed/episodes.jsonl"), func(struct{}) { episodes++ }); err != nil || episodes != 500 {
		t.Errorf("%d episodes, %v", episodes, err)
	}
	// Each start makes one call to check the endpoint.
	twice := server.Requests() - 500*callsEach - (kills + 1)
	if t.Logf("%d calls were paid for twice", twice); twice > kills*concurrency*callsEach {
		t.Error("that is more than were in flight")
	}
}

func TestCtrlCStopsAndSaysHowToResume(t *testing.T) {
	t.Parallel()
	p, hanging := newProgram(t), make(chan bool, 1)
	var healthy atomic.Bool
	server := &mock.Server{Reply: func(request mock.Request) mock.Reply {
		if request.Number <= 7 || healthy.Load() {
			return mock.Model(request)
		}
		hanging <- true
		return mock.Reply{Hang: true}
	}}
	line := onFiction + server.Start(t) + " --out r --limit 5 --concurrency 1"
	cmd, output := p.command("citetrap", strings.Fields(line)...)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	<-hanging
	if second := p.run(2, line); !strings.Contains(second, "another citetrap is writing this run") {
		t.Errorf("a second writer got: %s", second)
	}
	_ = cmd.Process.Signal(syscall.SIGINT)
	if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != 130 || !strings.Contains(output.String(), "r has 2 of 5 questions scored; run the same command again") {
		t.Errorf("exit %d: %s", cmd.ProcessState.ExitCode(), output)
	}
	healthy.Store(true)
	p.run(0, line)
}

func TestAFailedWriteLosesNothing(t *testing.T) {
	t.Parallel()
	p, line := newProgram(t), "run --corpus fiction --model builtin/sloppy --limit 100 --out "
	p.run(0, line+"clean")
	// A limit on file size fails a write halfway, as a full disk does.
	cmd, output := p.command("sh", "-c", "ulimit -f 120 && exec citetrap "+line+"full")
	if _ = cmd.Run(); cmd.ProcessState.ExitCode() != 1 || !strings.Contains(output.String(), ".jsonl: file too large") || len(p.cells("full", "text")) == 0 {
		t.Fatalf("exit %d: %s", cmd.ProcessState.ExitCode(), output)
	}
	p.run(0, line+"full")
	p.wantSameCells("full", "clean", 100)
}

func TestAKeyAppearsNowhere(t *testing.T) {
	t.Parallel()
	const canary = "sk-canary-7f3a9b1c5d"
	p := newProgram(t, "KEY="+canary)
	url := (&mock.Server{Key: canary, Reply: func(request mock.Request) mock.Reply {
		if len(request.Tools) > 0 && request.Number%7 == 0 {
			return mock.Failure(400, "bad request from "+canary)
		}
		reply := mock.Model(request)
		reply.Reasoning, reply.Model = "my key is "+canary, "m-"+canary
		return reply
	}}).Start(t)
	var printed strings.Builder
	for _, line := range []string{
		onFiction + url + "?key=" + canary + " --api-key-env KEY --limit 12 --out r --judge llm:j --judge-api-key-env KEY --judge-base-url " + url,
		onFiction + (&mock.Server{Key: "another"}).Start(t) + " --api-key-env KEY",
		"leaderboard r", "leaderboard r --json", "export r --format jsonl",
	} {
		cmd, output := p.command("citetrap", strings.Fields(line)...)
		_ = cmd.Run()
		printed.WriteString(output.String())
	}
	if strings.Contains(printed.String(), canary) || len(p.cells("r", "llm")) != 12 {
		t.Error(printed.String())
	}
	err := filepath.WalkDir(p.dir, func(path string, _ fs.DirEntry, err error) error {
		if content, _ := os.ReadFile(path); bytes.Contains(content, []byte(canary)) {
			t.Errorf("%s holds the key", path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestHotpotQAUnderEachJudgeAndAgainWithoutTheCorpus(t *testing.T) {
	t.Parallel()
	p := newProgram(t, "CITETRAP_HOTPOTQA="+testenv.Shared(t, "hotpot_dev.json"))
	url := (&mock.Server{}).Start(t)
	llmJudge := " --judge llm:j --judge-base-url " + url
	p.run(0, "run --model m --out r --base-url "+url+llmJudge)
	verdicts := func() (all []leaderboard.Row) {
		for _, name := range []string{"llm", "text", "gold"} {
			rows, err := rowsIn(filepath.Join(p.dir, "r"), name)
			if err != nil || len(rows) != 500 {
				t.Fatalf("%s: %d rows, %v", name, len(rows), err)
			}
			for i := range rows {
				rows[i].JudgeUsage.Seconds = 0
			}
			all = append(all, rows...)
		}
		return all
	}
	before := verdicts()
	if err := errors.Join(os.RemoveAll(filepath.Join(p.dir, "cache")), os.RemoveAll(filepath.Join(p.dir, "r/verdicts"))); err != nil {
		t.Fatal(err)
	}
	p.env[0] = "CITETRAP_HOTPOTQA=gone"
	p.run(0, "judge r"+llmJudge)
	if !reflect.DeepEqual(before, verdicts()) {
		t.Error("the verdicts changed")
	}
}

func rowsIn(dir, judgeName string) ([]leaderboard.Row, error) {
	board, err := leaderboard.Load(leaderboard.Verdicts{Judge: judgeName}, "", dir)
	if err == nil {
		err = board.Whole()
	}
	if err != nil {
		return nil, err
	}
	return board.Rows()
}

func TestAPipelinesStandardErrorIsShownWithoutKeysAndNeverStored(t *testing.T) {
	t.Parallel()
	p := newProgram(t, "LAB_TOKEN=plainwords")
	cmd, output := p.command("citetrap", "run", "--corpus", "fiction", "--limit", "1", "--attempts", "1", "--out", "r",
		"--pipeline-command", `echo "denied: $LAB_TOKEN sk-proj-4f9a hunter2" >&2; exit 1`)
	if _ = cmd.Run(); !strings.Contains(output.String(), "denied: [redacted] [redacted] hunter2") {
		t.Error(output)
	}
	paths, _ := filepath.Glob(filepath.Join(p.dir, "r/*.json*"))
	for _, path := range paths {
		if content, _ := os.ReadFile(path); bytes.Contains(content, []byte("hunter2")) {
			t.Errorf("%s holds %s", path, content)
		}
	}
	if len(p.cells("r", "text")) != 1 {
		t.Error("no episode is stored")
	}
}

func TestAClosedTerminalEndsAPipeline(t *testing.T) {
	closeTerminalOn(t, "run", "--corpus", "fiction", "--limit", "1", "--pipeline-command")
}

func TestAClosedTerminalEndsASkillsAgent(t *testing.T) {
	closeTerminalOn(t, "audit", "skill", filepath.Join(testenv.Root(), "skills", "verify-citations"), "--command")
}

// closeTerminalOn takes arguments that end in the flag for a shell command.
func closeTerminalOn(t *testing.T, args ...string) {
	t.Parallel()
	if signal.Ignored(syscall.SIGHUP) {
		t.Skip("the tests run under nohup")
	}
	p := newProgram(t)
	pipe := filepath.Join(p.dir, "alive")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	cmd, output := p.command("citetrap", append(args, "(sleep 60; echo left) >'"+pipe+"' & wait")...)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	// Opening waits for the command's child, and reading for its end.
	alive, err := os.Open(pipe)
	if err != nil {
		t.Fatal(err)
	}
	defer alive.Close()
	_ = cmd.Process.Signal(syscall.SIGHUP)
	said, _ := io.ReadAll(alive)
	if _ = cmd.Wait(); len(said) > 0 || cmd.ProcessState.ExitCode() != 130 {
		t.Errorf("the child said %q; exit %d: %s", said, cmd.ProcessState.ExitCode(), output)
	}
}
