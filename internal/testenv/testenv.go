// Package testenv finds what some tests need from outside the repository.
package testenv

import (
	"os"
	"path/filepath"
	"testing"
)

// Tests change folders, so remember where this one started.
var startDir, _ = os.Getwd()

// Root returns the folder that holds go.mod.
func Root() string {
	dir := startDir
	for {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil || dir == filepath.Dir(dir) {
			return dir
		}
		dir = filepath.Dir(dir)
	}
}

// Shared returns the path of a public data file that the project may not ship,
// and skips the test when it is absent.
func Shared(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(Root(), "..", "shared", "data", name)
	if _, err := os.Stat(path); err != nil {
		t.Skipf("needs the public data file ../shared/data/%s", name)
	}
	return path
}
