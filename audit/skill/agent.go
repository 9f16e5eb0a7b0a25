package skill

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"citetrap/internal/process"
	"citetrap/internal/terminal"
)

// Agent is the user's own agent.
type Agent struct {
	// Command is a shell command. The task reaches it only as data.
	Command string
	Timeout time.Duration
}

// run runs the agent in a filled workspace. An error says why there is no reply to grade.
func (a Agent) run(ctx context.Context, w workspace, s *scenario) (*attempt, error) {
	limited, cancel := context.WithTimeout(ctx, a.Timeout)
	defer cancel()
	cmd := exec.CommandContext(limited, "sh", "-c", a.Command)
	cmd.Dir, cmd.Stdin = w.work(), strings.NewReader(s.task)
	cmd.Env = append(environment(),
		"PWD="+w.work(),
		"PATH="+w.bin()+string(os.PathListSeparator)+os.Getenv("PATH"),
		"CITETRAP_SKILL="+w.skill(),
		"CITETRAP_TASK_FILE="+w.task(),
		"CITETRAP_TOOL_LOG="+w.toolLog(),
	)
	stdout, stderr := &process.Output{Limit: maxText, Full: cancel}, &process.Output{Limit: maxText}
	cmd.Stdout, cmd.Stderr = stdout, stderr
	// A child left in the background may hold the output open.
	cmd.WaitDelay = time.Second
	switch err := process.RunAsGroup(cmd); {
	case len(stdout.Kept) > maxText:
		return nil, fmt.Errorf("the agent printed more than %d MiB", maxText>>20)
	case err == nil || errors.Is(err, exec.ErrWaitDelay):
	case limited.Err() != nil:
		return nil, fmt.Errorf("the agent timed out after %s", a.Timeout)
	default:
		return nil, fmt.Errorf("the agent failed (%w)%s", err, stderr.LastLine())
	}
	return w.collect(s, string(stdout.Kept))
}

// program finds what a command runs: its first word, or the script that an interpreter is given.
var program = regexp.MustCompile(`^\s*(?:\w+=\S*\s+)*((?:\S*/)?(?:(?:ba|da|z)?sh|python[\d.]*|node|ruby|perl|(?:uv|go|deno|bun) run)\s+(?:-\S+\s+)*)?("[^"]+"|'[^']+'|[^\s;|&<>]+)`)

// line makes the path of the agent's program mean what it does where the user
// typed it. Other paths stay in the temporary folder, since the agent may write to them.
func (a Agent) line() (string, error) {
	at := program.FindStringSubmatchIndex(a.Command)
	if at == nil {
		return a.Command, nil
	}
	path, interpreted := strings.Trim(a.Command[at[4]:at[5]], `"'`), at[2] >= 0
	if filepath.IsAbs(path) || isMissing(path) || !interpreted && !strings.Contains(path, "/") {
		return a.Command, nil
	}
	here, err := os.Getwd()
	return a.Command[:at[4]] + terminal.Quote(here) + "/" + a.Command[at[4]:], err
}

func (w workspace) collect(s *scenario, reply string) (*attempt, error) {
	files, err := listFiles(w.work())
	if err != nil {
		return nil, err
	}
	log, err := os.ReadFile(w.toolLog())
	if err != nil {
		return nil, err
	}
	// Paths in the reply read the same in every run.
	reply = strings.ToValidUTF8(strings.ReplaceAll(reply, w.work()+string(filepath.Separator), ""), "\uFFFD")
	calls := strings.FieldsFunc(string(log), func(r rune) bool { return r == '\n' })
	return &attempt{reply, calls, w.work(), files, s.changes(w.work(), files)}, nil
}
