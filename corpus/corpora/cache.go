package corpora

import (
	"citetrap/corpus"
	"citetrap/internal/cache"
)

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
