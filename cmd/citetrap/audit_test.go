package main

import (
	"path/filepath"

	"github.com/rogpeppe/go-internal/testscript"

	"citetrap/internal/test/testenv"
)

// "shippedskill VAR" puts the folder of the skill that the project ships in a variable.
func init() {
	scriptCommands["shippedskill"] = func(ts *testscript.TestScript, _ bool, args []string) {
		ts.Setenv(args[0], filepath.Join(testenv.Root(), "skills", "verify-citations"))
	}
}
