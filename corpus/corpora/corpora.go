// Package corpora turns the name of a corpus into the corpus, and builds new ones.
package corpora

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"citetrap/corpus"
	"citetrap/corpus/fiction"
	"citetrap/corpus/source"
	"citetrap/corpus/trap"
	"citetrap/data"
	"citetrap/internal/cache"
)

// The size and the seed of a selection, unless others are asked for.
const (
	DefaultQuestions = 500
	DefaultSeed      = 1
)

const hard = "-hard"

// The corpora that are made from HotpotQA.
const (
	hotpot         = "hotpotqa"
	hotpotWithheld = hotpot + "-withheld"
	// Briefs asks for briefs, and not for answers.
	Briefs = hotpot + "-briefs"
)

func fromHotpot(name string) bool {
	return slices.Contains([]string{hotpot, hotpot + hard, hotpotWithheld, Briefs}, name)
}

// Open returns a HotpotQA corpus, fiction or fiction-hard (each with an
// optional :SEED), or the corpus in a folder. A built-in name wins over a folder,
// which is then reached as ./NAME. A download is reported on progress.
func Open(ctx context.Context, name string, progress io.Writer) (*corpus.Corpus, error) {
	if fromHotpot(name) {
		return openHotpot(ctx, name, progress)
	}
	if BuiltIn(name) {
		return openFiction(ctx, name)
	}
	stat, err := os.Stat(name)
	if err != nil {
		return nil, fmt.Errorf("no corpus is called %q; use hotpotqa, hotpotqa-hard, hotpotqa-withheld, hotpotqa-briefs, fiction, fiction-hard, fiction:SEED or a corpus folder", name)
	}
	if !stat.IsDir() {
		return nil, fmt.Errorf("%s is a file, not a corpus folder; make one from it with 'citetrap corpus build --from %[1]s --out DIR'", name)
	}
	return corpus.Open(name)
}

// FolderName returns the name by which Open finds the corpus in dir.
func FolderName(dir string) string {
	if BuiltIn(dir) {
		return "./" + dir
	}
	return dir
}

// BuiltIn reports whether a name is that of a built-in corpus.
func BuiltIn(name string) bool {
	base, _, _ := strings.Cut(name, ":")
	return fromHotpot(name) || strings.TrimSuffix(base, hard) == "fiction"
}

func openHotpot(ctx context.Context, name string, progress io.Writer) (*corpus.Corpus, error) {
	version, err := hotpotVersion()
	if err != nil {
		return nil, err
	}
	ids := data.HotpotQAPool
	if name == hotpot {
		ids = data.HotpotQAQuestions
	}
	return cached(func() (*corpus.Corpus, error) {
		pool, err := readHotpot(ctx, strings.Fields(ids), progress)
		if err != nil {
			return nil, err
		}
		switch name {
		case hotpot:
			return pool.Corpus(name, pool.Questions)
		case Briefs:
			return trap.Briefs(pool, name, data.HotpotQABriefs)
		case hotpotWithheld:
			return trap.Build(ctx, pool, name, DefaultQuestions, DefaultSeed, []corpus.Trap{corpus.Withheld})
		default:
			return trap.Build(ctx, pool, name, DefaultQuestions, DefaultSeed, trap.Hard)
		}
	}, name, version, ids)
}

func openFiction(ctx context.Context, name string) (*corpus.Corpus, error) {
	base, digits, seeded := strings.Cut(name, ":")
	seed, err := fiction.DefaultSeed, error(nil)
	if seeded {
		if seed, err = strconv.ParseUint(digits, 10, 64); err != nil {
			return nil, fmt.Errorf("the seed in %q must be a whole number, as in %s:7", name, base)
		}
	}
	plain, err := fiction.Generate(seed)
	if err != nil || base == "fiction" {
		return plain, err
	}
	name = strings.Replace(plain.Info.Name, "fiction", base, 1)
	return cached(func() (*corpus.Corpus, error) {
		return trap.Build(ctx, source.Of(plain), name, source.All, DefaultSeed, trap.Hard)
	}, name, plain.Info.Digest)
}

// cached returns the corpus that build makes from these inputs, building it
// only when the cache lacks a sound copy.
func cached(build func() (*corpus.Corpus, error), inputs ...string) (*corpus.Corpus, error) {
	dir := cache.Derived("corpora", cache.Key(inputs...)[:24])
	if c, err := corpus.Open(dir); err == nil {
		return c, nil
	}
	cache.Evict(dir)
	c, err := build()
	if err != nil {
		return nil, err
	}
	// If the cache is read-only or another process got there first, only time is lost.
	_ = c.Write(dir)
	return c, nil
}
