package main

import (
	"errors"
	"flag"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "rewrite the expected output in scripts")

// scriptCommands holds the scripts' own commands. A test file adds to it in init.
var scriptCommands = map[string]func(ts *testscript.TestScript, negated bool, args []string){
	"exits": exits,
}

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"citetrap": main})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:           "testdata/script",
		UpdateScripts: *update,
		Cmds:          scriptCommands,
		Setup: func(env *testscript.Env) error {
			env.Setenv("CITETRAP_CACHE", filepath.Join(env.WorkDir, ".cache"))
			// No client speaks this scheme, so no script can download by accident.
			env.Setenv("HF_ENDPOINT", "offline://")
			return nil
		},
	})
}

// exits runs a program and checks its exit code: "exits 2 citetrap run".
func exits(ts *testscript.TestScript, _ bool, args []string) {
	want, err := strconv.Atoi(args[0])
	ts.Check(err)
	got := 0
	var exit *exec.ExitError
	if err := ts.Exec(args[1], args[2:]...); errors.As(err, &exit) {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if got != want {
		ts.Fatalf("exit code %d, want %d", got, want)
	}
}
