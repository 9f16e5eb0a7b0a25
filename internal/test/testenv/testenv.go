// Package testenv finds what some tests need from outside the repository. A test
// that lacks such a thing is skipped, unless a variable has promised that it is there.
package testenv

import (
	"cmp"
	"os"
	"path/filepath"
	"testing"
)

const (
	// dataEnv names the folder of public data.
	dataEnv = "CITETRAP_TEST_DATA"
	// modelEnv names the folder that the nli model is downloaded into, by its absolute path.
	modelEnv = "CITETRAP_TEST_MODEL_CACHE"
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

// Shared returns the path of a public data file that the project may not ship.
func Shared(t testing.TB, name string) string {
	t.Helper()
	promised := os.Getenv(dataEnv)
	path := filepath.Join(cmp.Or(promised, filepath.Join(Root(), "..", "shared", "data")), name)
	switch _, err := os.Stat(path); {
	case err != nil && promised != "":
		t.Fatalf("%s is set, but: %v", dataEnv, err)
	case err != nil:
		t.Skipf("needs the public data file %s; %s names its folder", name, dataEnv)
	}
	return path
}

// UseModelCache gives the test an empty cache that shares only the downloaded
// models, so that no remembered score can hide a fault in the model's code.
func UseModelCache(t testing.TB) {
	t.Helper()
	models, fresh := os.Getenv(modelEnv), t.TempDir()
	if models == "" {
		t.Skipf("needs the real nli model; %s names a folder to download it into", modelEnv)
	}
	if err := cmp.Or(os.MkdirAll(models, 0o755), os.Symlink(models, filepath.Join(fresh, "models"))); err != nil {
		t.Fatal(err)
	}
	t.Setenv("CITETRAP_CACHE", fresh)
}
