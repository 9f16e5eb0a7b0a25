// Package cache keeps what a judge has decided, so that no question is paid for twice.
//
// Each entry is a small file that appears by rename. Processes therefore need
// no lock, and a look-up takes as long in a large cache as in an empty one.
package cache

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"

	"citetrap/internal/fetch"
	"citetrap/internal/records"
)

// Key digests everything that a verdict depends on.
func Key(parts ...string) string {
	hash := sha256.New()
	for _, part := range parts {
		fmt.Fprintf(hash, "%d:%s", len(part), part)
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// Store holds values by Key. It is safe for concurrent use.
type Store[T any] struct{ dir string }

// Open returns the store of this name in the user's cache. It touches no file.
func Open[T any](name string) Store[T] {
	return Store[T]{filepath.Join(fetch.CacheDir(), "verdicts", name)}
}

func (s Store[T]) path(key string) string { return filepath.Join(s.dir, key[:2], key[2:]) }

// Get returns the stored value. An entry that a crash damaged counts as absent.
func (s Store[T]) Get(key string) (value T, found bool) {
	raw, err := os.ReadFile(s.path(key))
	found = err == nil && records.Decode(raw, &value) == nil
	return value, found
}

// Put stores a value if it can. A cache that is full or read-only must not cost
// the caller a verdict that has been paid for, so failure is silent.
func (s Store[T]) Put(key string, value T) {
	if raw, err := records.Encode(value); err == nil {
		_ = fetch.Store(s.path(key), func(temporary string) error { return os.WriteFile(temporary, raw, 0o600) })
	}
}
