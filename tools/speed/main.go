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
	"slices"

	"citetrap/internal/cache"
)

// bench is one sitting. A failure ends it at once, since a time for a failed command would mislead.
type bench struct {
	dir, binary string
	repeats     int
	only        *regexp.Regexp
	// cleanUps run in reverse when the sitting ends.
	cleanUps []func()
}

func main() {
	if len(os.Args) > 1 && os.Args[1] == measureWord {
		os.Exit(measureChild(os.Args[2:]))
	}
	log.SetFlags(0)
	peers := flag.String("peers", "", "`folder` that scripts/install-peers.sh filled; without it the peers are left out")
	only := flag.String("only", "", "time only the rows that match this `pattern`")
	seed := flag.Uint64("seed", 100, "first seed of the generated inputs")
	repeats := flag.Int("repeats", 3, "times to run each command; the median counts")
	var nli nliRows
	flag.StringVar(&nli.corpus, "nli-corpus", "", "`corpus` for the nli rows, such as hotpotqa (default: an invented world)")
	flag.IntVar(&nli.questions, "nli-questions", 500, "how many questions the nli rows take")
	flag.Parse()

	b := &bench{dir: must(os.MkdirTemp("", "citetrap-bench")), repeats: *repeats, only: must(regexp.Compile(*only))}
	defer b.end()
	b.Cleanup(func() { _ = os.RemoveAll(b.dir) })
	b.binary = filepath.Join(b.dir, "citetrap")
	if output, err := exec.Command("go", "build", "-o", b.binary, "citetrap/cmd/citetrap").CombinedOutput(); err != nil {
		log.Panicf("building: %v\n%s", err, output)
	}
	// The sitting has a cache of its own, but for the downloaded models.
	models := filepath.Join(cache.Dir(), "models")
	check(errors.Join(os.MkdirAll(models, 0o777), os.Mkdir(filepath.Join(b.dir, "cache"), 0o777), os.Symlink(models, filepath.Join(b.dir, "cache", "models"))))
	check(os.Setenv("CITETRAP_CACHE", filepath.Join(b.dir, "cache")))
	// The rows measure the harness, so only those that name nli use it.
	check(os.Setenv("CITETRAP_JUDGE", "text"))
	fmt.Printf("%s %s/%s, %d cores, median of %d\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), b.repeats)

	small, large := b.newInputs(*seed, 1), b.newInputs(*seed, 10)
	b.timePeers(small, *peers)
	nli.bench = b
	nli.time(small)
	b.timeCommands(small, large)
	b.timeRoutes(small, large)
}

// Cleanup lets a mock server end with the sitting.
func (b *bench) Cleanup(cleanUp func()) { b.cleanUps = append(b.cleanUps, cleanUp) }

func (b *bench) end() {
	for _, cleanUp := range slices.Backward(b.cleanUps) {
		cleanUp()
	}
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
