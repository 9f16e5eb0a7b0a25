package catalog

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"citetrap/corpus"
	"citetrap/internal/fetch"
)

// revision is part of every cache key. Raise it when the same input comes to
// give another corpus; the tests that pin the digests fail until then.
const revision = "1"

// cached returns the corpus that build makes from these inputs, building it
// only when the cache lacks a sound copy.
func cached(build func() (*corpus.Corpus, error), inputs ...string) (*corpus.Corpus, error) {
	key := sha256.Sum256([]byte(revision + "\x00" + strings.Join(inputs, "\x00")))
	dir := filepath.Join(fetch.CacheDir(), "corpora", fmt.Sprintf("%x", key[:12]))
	if c, err := corpus.Open(dir); err == nil {
		return c, nil
	}
	_ = os.RemoveAll(dir)
	c, err := build()
	if err != nil {
		return nil, err
	}
	// If the cache is read-only or another process got there first, only time is lost.
	_ = c.Write(dir)
	return c, nil
}
