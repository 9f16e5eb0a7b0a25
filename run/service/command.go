package service

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"time"

	"citetrap/internal/process"
	"citetrap/llm"
)

// The shell's exit codes for a program that it cannot run or find.
const cannotRun, notFound = 126, 127

// Command returns the service that runs a shell line for each request, with the request on its standard input.
// The line is never stored, since it may hold a key.
func Command(role, line string, options llm.Options) *Service {
	s := newService(role, "", line, options)
	s.send = func(ctx context.Context, request []byte) ([]byte, *failure) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		stdout, stderr := &process.Output{Limit: maxReplyBytes, Full: cancel}, &process.Output{Limit: maxReplyBytes}
		cmd := exec.CommandContext(ctx, "sh", "-c", line)
		cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(append(request, '\n')), stdout, stderr
		// A child left in the background may hold the output open.
		cmd.WaitDelay = time.Second
		err := process.RunAsGroup(cmd)
		if err == nil || errors.Is(err, exec.ErrWaitDelay) {
			return stdout.Kept, nil
		}
		// It may hold a key that no pattern finds, so it is shown and never stored.
		if len(stderr.Kept) > 0 && !errors.Is(ctx.Err(), context.Canceled) {
			stderr.Kept = []byte(llm.HideKeys(string(stderr.Kept)))
			llm.Tell(ctx, llm.Notice{Topic: role, Text: fmt.Sprintf("The %s's standard error%s", role, stderr.LastLine())})
		}
		code := cmd.ProcessState.ExitCode()
		missing := cmd.Process == nil || code == cannotRun || code == notFound
		return stdout.Kept, &failure{message: err.Error(), passing: !missing, setUp: missing}
	}
	return s
}
