// Citetrap is a benchmark for citation faithfulness: it scores a model's
// evidence as well as its answer. Run "citetrap --help" for the commands.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"strings"
	"sync"
	"syscall"
	"time"

	"citetrap/internal/terminal"
	"citetrap/llm"
)

// Exit codes. An error that names no code is wrong use or bad input.
const (
	exitFailed      = 1
	exitBadInput    = 2
	exitInterrupted = 130
	exitClosedPipe  = 141
)

// exitError gives an error an exit code.
type exitError struct {
	code int
	error
}

func (e exitError) Unwrap() error { return e.error }

// failed marks err, unless it is nil, as a failed gate or an incomplete run.
func failed(err error) error {
	if err == nil {
		return nil
	}
	return exitError{exitFailed, err}
}

func main() {
	ctx := context.Background()
	// A closed terminal may send SIGHUP twice, so it stays caught. Under nohup it stays ignored.
	if !signal.Ignored(syscall.SIGHUP) {
		ctx, _ = signal.NotifyContext(ctx, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	// A second Ctrl-C ends the process at once.
	context.AfterFunc(ctx, stop)
	os.Exit(execute(ctx, os.Args[1:], os.Stdout, os.Stderr))
}

func execute(ctx context.Context, args []string, out, notes io.Writer) int {
	stdout, stderr := &stream{Writer: out}, &stream{Writer: notes}
	root := rootCommand()
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	err := root.ExecuteContext(llm.WithNotices(ctx, noticePrinter(stderr)))
	if failure := cmp.Or(stdout.failure.Load(), stderr.failure.Load()); failure != nil {
		if errors.Is(err, *failure) {
			err = nil // an encoder's wording adds nothing
		}
		err = errors.Join(err, *failure)
	}
	if err == nil {
		return 0
	}
	// The runtime ends the process for a closed pipe on standard output, but not on one that --out names.
	if broken, ok := errors.AsType[*fs.PathError](err); ok && errors.Is(broken, syscall.EPIPE) && strings.HasPrefix(broken.Path, "/dev/") {
		return exitClosedPipe
	}
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	fmt.Fprintln(stderr, "citetrap:", terminal.Block(err.Error()))
	var exit exitError
	switch {
	case ctx.Err() != nil:
		return exitInterrupted
	case errors.As(err, &exit):
		return exit.code
	default:
		return exitBadInput
	}
}

// noticePrinter says each piece of news at most once a minute, however many calls bring it.
func noticePrinter(w io.Writer) func(llm.Notice) {
	var mu sync.Mutex
	said := map[string]time.Time{}
	return func(notice llm.Notice) {
		mu.Lock()
		defer mu.Unlock()
		if time.Since(said[notice.Topic]) >= time.Minute {
			said[notice.Topic] = time.Now()
			terminal.Interject(w, notice.Text)
		}
	}
}
