// Package catalog turns the name of a corpus into the corpus, and builds new ones.
package catalog

import (
	"context"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"citetrap/corpus"
	"citetrap/corpus/fiction"
	"citetrap/data"
)

// The size and the seed of a selection, unless others are asked for.
const (
	DefaultQuestions = 500
	DefaultSeed      = 1
)

// Open returns hotpotqa, fiction, fiction:SEED or the corpus in a folder. A
// built-in name wins over a folder, which is then reached as ./NAME. The first
// use of hotpotqa may download it, and reports that on progress.
func Open(ctx context.Context, name string, progress io.Writer) (*corpus.Corpus, error) {
	switch base, _, _ := strings.Cut(name, ":"); {
	case name == "hotpotqa":
		return openHotpot(ctx, progress)
	case base == "fiction":
		return openFiction(name)
	}
	stat, err := os.Stat(name)
	if err != nil {
		return nil, fmt.Errorf("no corpus is called %q; use hotpotqa, hotpotqa-hard, fiction, fiction-hard, fiction:SEED or a corpus folder", name)
	}
	if !stat.IsDir() {
		return nil, fmt.Errorf("%s is a file, not a corpus folder; make one from it with 'citetrap corpus build --from %[1]s --out DIR'", name)
	}
	return corpus.Open(name)
}

func openHotpot(ctx context.Context, progress io.Writer) (*corpus.Corpus, error) {
	version, err := hotpotVersion()
	if err != nil {
		return nil, err
	}
	return cached(func() (*corpus.Corpus, error) {
		pool, err := readHotpot(ctx, strings.Fields(data.HotpotQAQuestions), progress)
		if err != nil {
			return nil, err
		}
		return pool.Corpus("hotpotqa", pool.Questions)
	}, "hotpotqa", version, data.HotpotQAQuestions)
}

func openFiction(name string) (*corpus.Corpus, error) {
	_, digits, seeded := strings.Cut(name, ":")
	if !seeded {
		return fiction.Generate(fiction.DefaultSeed)
	}
	seed, err := strconv.ParseUint(digits, 10, 64)
	if err != nil {
		return nil, fmt.Errorf("the seed in %q must be a whole number, as in fiction:7", name)
	}
	return fiction.Generate(seed)
}

func builtIn(name string) bool {
	base, _, _ := strings.Cut(name, ":")
	return name == "hotpotqa" || base == "fiction"
}

// FolderName returns the name by which Open finds the corpus in dir.
func FolderName(dir string) string {
	if builtIn(dir) {
		return "./" + dir
	}
	return dir
}
