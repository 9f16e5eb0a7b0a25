//go:build unix

package main

import (
	"strings"
	"testing"
)

func TestTheDemoSaysHowToStartAProgramThatIsNotInstalled(t *testing.T) {
	t.Parallel()
	const hint = "citetrap is not on your PATH"
	if output := newProgram(t, "PATH=").run(0, "demo --no-serve"); !strings.Contains(output, hint) {
		t.Error(output)
	}
	if output := newProgram(t).run(0, "demo --no-serve"); strings.Contains(output, hint) {
		t.Error(output)
	}
	for program, want := range map[string]string{"/tmp/go-build1/b001/exe/citetrap": "go run ./cmd/citetrap", "./my tools/citetrap": "'./my tools/citetrap'"} {
		if got := howStarted(program); got != want {
			t.Errorf("%s: got %s", program, got)
		}
	}
}
