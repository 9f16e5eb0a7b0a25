//go:build unix

package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"citetrap/agent/builtin"
	"citetrap/agent/episode"
	"citetrap/corpus/fiction"
	"citetrap/internal/test/hosttest"
	"citetrap/run"
)

func startAgentServer(t testing.TB, dir string, flags ...string) (server *exec.Cmd, url string, log *bufio.Reader) {
	t.Helper()
	server = exec.CommandContext(t.Context(), "citetrap", append([]string{"serve", dir, "--agents", "--port=0", "--corpus=fiction", "--run=a"}, flags...)...)
	output, err := server.StdoutPipe()
	hosttest.Check(t, err)
	server.Stderr = server.Stdout
	hosttest.Check(t, server.Start())
	log = bufio.NewReader(output)
	return server, awaitLine(t, log, "Serving agents at "), log
}

// awaitLine returns the rest of the next line that starts so.
func awaitLine(t testing.TB, log *bufio.Reader, start string) string {
	t.Helper()
	for {
		line, err := log.ReadString('\n')
		hosttest.Check(t, err)
		if rest, found := strings.CutPrefix(line, start); found {
			return strings.TrimSpace(rest)
		}
	}
}

func postAsAgent(t testing.TB, url, fields, want string) {
	t.Helper()
	response, err := http.Post(url, "application/json", strings.NewReader(`{"episode_id":"e",`+fields+`}`))
	hosttest.Check(t, err)
	defer response.Body.Close()
	if text, _ := io.ReadAll(response.Body); !strings.Contains(string(text), want) {
		t.Errorf("%s: got %s, want %s", url, text, want)
	}
}

func TestAStoppedAgentServerGivesNoFreeRetry(t *testing.T) {
	t.Setenv("CITETRAP_CACHE", t.TempDir())
	dir := t.TempDir()
	server, url, _ := startAgentServer(t, dir)
	postAsAgent(t, url+"/reset", `"seed":0`, `"searches_left":6`)
	hosttest.Check(t, server.Process.Kill())
	_ = server.Wait()

	server, url, _ = startAgentServer(t, dir)
	postAsAgent(t, url+"/reset", `"seed":0`, `"reason":"interrupted","repeat":true`)
	postAsAgent(t, url+"/reset", `"seed":1`, `"searches_left":6`)
	hosttest.Check(t, server.Process.Signal(syscall.SIGTERM))
	hosttest.Check(t, server.Wait())

	server, url, log := startAgentServer(t, dir, "--grace=1m")
	postAsAgent(t, url+"/reset", `"seed":1`, `"reason":"interrupted","repeat":true`)
	postAsAgent(t, url+"/reset", `"seed":2`, `"searches_left":6`)
	hosttest.Check(t, server.Process.Signal(syscall.SIGINT))
	awaitLine(t, log, "Waiting for the episodes in play")
	postAsAgent(t, url+"/step", `"action":{"answer":null}`, `"cell":"abstained"`)
	hosttest.Check(t, server.Wait())
}

func TestMCPOverStdioRecordsAQuestionThatWasLeft(t *testing.T) {
	t.Setenv("CITETRAP_CACHE", t.TempDir())
	dir := filepath.Join(t.TempDir(), "my run")
	transport := &sdk.CommandTransport{Command: exec.Command("citetrap", "mcp", "--corpus=fiction", "--limit=2", "--out", dir)}
	session, err := sdk.NewClient(&sdk.Implementation{Name: "tester"}, nil).Connect(t.Context(), transport, nil)
	hosttest.Check(t, err)
	_, err = session.CallTool(t.Context(), &sdk.CallToolParams{Name: "next_question"})
	hosttest.Check(t, err)
	hosttest.Check(t, session.Close())

	r, err := run.Open(dir)
	hosttest.Check(t, err)
	if e := r.Episode(r.Questions[0].ID); len(r.Questions) != 2 || e == nil || e.Reason != episode.Abandoned {
		t.Errorf("the run has %d questions and the episode %+v", len(r.Questions), e)
	}
}

// BenchmarkAgentRun sends builtin/reader's actions on all of fiction, one at a time, to a real process.
// It includes the start, judging and storing.
func BenchmarkAgentRun(b *testing.B) {
	c, err := fiction.Generate(fiction.DefaultSeed)
	reader, readerErr := builtin.New("reader")
	hosttest.Check(b, errors.Join(err, readerErr))
	ix := hosttest.On(b, c).Index
	type call struct{ tool, action string }
	scripts := make([][]call, len(c.Questions))
	for i, question := range c.Questions {
		state := episode.Start(ix, episode.DefaultRules(), question.ID, question.Text)
		hosttest.Check(b, reader.Play(b.Context(), state))
		for _, action := range hosttest.Actions(state.Episode()) {
			scripts[i] = append(scripts[i], call{hosttest.Tool(action), action})
		}
	}
	reportCPU := func(b *testing.B, server *exec.Cmd) {
		b.ReportMetric((server.ProcessState.UserTime() + server.ProcessState.SystemTime()).Seconds(), "server-cpu-s")
	}
	b.Run("http", func(b *testing.B) {
		for b.Loop() {
			server, url, _ := startAgentServer(b, b.TempDir())
			for seed, script := range scripts {
				postAsAgent(b, url+"/reset", fmt.Sprint(`"seed":`, seed), "question")
				for _, call := range script {
					postAsAgent(b, url+"/step", `"action":`+call.action, "reward")
				}
				postAsAgent(b, url+"/close", `"seed":null`, "{}")
			}
			hosttest.Check(b, errors.Join(server.Process.Signal(syscall.SIGTERM), server.Wait()))
			reportCPU(b, server)
		}
	})
	b.Run("mcp", func(b *testing.B) {
		for b.Loop() {
			server := exec.Command("citetrap", "mcp", "--corpus=fiction", "--out", b.TempDir())
			session, err := sdk.NewClient(&sdk.Implementation{Name: "tester"}, nil).Connect(b.Context(), &sdk.CommandTransport{Command: server}, nil)
			hosttest.Check(b, err)
			for _, script := range scripts {
				for _, call := range append([]call{{"next_question", "{}"}}, script...) {
					result, err := session.CallTool(b.Context(), &sdk.CallToolParams{Name: call.tool, Arguments: json.RawMessage(call.action)})
					if err != nil || result.IsError {
						b.Fatal(result, err)
					}
				}
			}
			hosttest.Check(b, session.Close())
			reportCPU(b, server)
		}
	})
}
