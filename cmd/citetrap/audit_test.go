package main

import (
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"citetrap/internal/test/testenv"
)

// "shippedskill VAR" puts the folder of the skill that the project ships in a variable.
func init() {
	scriptCommands["shippedskill"] = func(ts *testscript.TestScript, _ bool, args []string) {
		ts.Setenv(args[0], filepath.Join(testenv.Root(), "skills", "verify-citations"))
	}
}

func TestClosedTerminalStopsASkillAudit(t *testing.T) {
	if runtime.GOOS == "windows" || signal.Ignored(syscall.SIGHUP) {
		t.Skip("no hang-up can arrive")
	}
	ctx, stop := untilHangUp(t.Context())
	defer stop()
	self, err := os.FindProcess(os.Getpid())
	if err == nil {
		err = self.Signal(syscall.SIGHUP)
	}
	if err != nil {
		t.Fatal(err)
	}
	<-ctx.Done()
}
