//go:build unix

// Speed times citetrap's commands and server routes at two sizes, and a run beside
// promptfoo and Inspect AI, all against a local mock. It prints Markdown tables.
//
//	go run ./tools/speed [-peers DIR] [-only REGEXP]
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"

	"citetrap/internal/cache"
)

var (
	peersDir     = flag.String("peers", "", "`folder` that scripts/install-peers.sh filled; without it the peers are left out")
	only         = flag.String("only", "", "time only the rows that match this `pattern`")
	seed         = flag.Uint64("seed", 100, "first seed of the generated inputs")
	repeats      = flag.Int("repeats", 3, "times to run each command; the median counts")
	nliCorpus    = flag.String("nli-corpus", "", "`corpus` for the nli rows, such as hotpotqa (default: an invented world)")
	nliQuestions = flag.Int("nli-questions", 500, "how many questions the nli rows take")
)

func wanted(row string) bool { return must(regexp.MatchString(*only, row)) }

func main() {
	if len(os.Args) > 1 && os.Args[1] == measureWord {
		os.Exit(measureChild(os.Args[2:]))
	}
	log.SetFlags(0)
	flag.Parse()
	must(regexp.Compile(*only))
	dir := must(os.MkdirTemp("", "citetrap-bench"))
	defer os.RemoveAll(dir)
	if output, err := exec.Command("go", "build", "-o", dir, "citetrap/cmd/citetrap").CombinedOutput(); err != nil {
		log.Panicf("building: %v\n%s", err, output)
	}
	check(os.Setenv("PATH", dir+":"+os.Getenv("PATH")))
	// The sitting has a cache of its own, but for the downloaded models.
	models, ownCache := filepath.Join(cache.Dir(), "models"), filepath.Join(dir, "cache")
	check(errors.Join(os.MkdirAll(models, 0o777), os.Mkdir(ownCache, 0o777), os.Symlink(models, filepath.Join(ownCache, "models"))))
	check(os.Setenv("CITETRAP_CACHE", ownCache))
	// The rows measure the harness, so only those that name nli use it.
	check(os.Setenv("CITETRAP_JUDGE", "text"))
	fmt.Printf("%s %s/%s, %d cores, median of %d\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), *repeats)

	small, large := newInputs(filepath.Join(dir, "x1"), 1), newInputs(filepath.Join(dir, "x10"), 10)
	timePeers(small)
	timeNLI(small)
	timeCommands(small, large)
	timeRoutes(small, large)
}

// check ends the sitting at a failure, since a time for a failed command would mislead.
func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
