package cache

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"citetrap/internal/records"
)

// Key digests everything that a stored value depends on.
func Key(parts ...string) string {
	hash := sha256.New()
	for _, part := range parts {
		fmt.Fprintf(hash, "%d:%s", len(part), part)
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// Store holds values by Key. Each is a small file that appears by rename, so processes
// need no lock, and a look-up takes as long in a large store as in an empty one.
type Store[T any] struct{ dir string }

// Open returns the store of this name in the user's cache. It touches no file.
func Open[T any](name string) Store[T] {
	return Store[T]{filepath.Join(Dir(), "verdicts", name)}
}

func (s Store[T]) path(key string) string { return filepath.Join(s.dir, key[:2], key[2:]) }

var distrusted atomic.Bool

// Distrust makes every store, for the rest of the process, forget what the process did not put there itself.
func Distrust() { distrusted.Store(true) }

// renewed holds the keys that were put since Distrust, so that one question still gets one answer.
var renewed sync.Map

// Get returns the stored value. An entry that a crash damaged counts as absent.
func (s Store[T]) Get(key string) (value T, found bool) {
	if _, own := renewed.Load(key); distrusted.Load() && !own {
		return value, false
	}
	raw, err := os.ReadFile(s.path(key))
	found = err == nil && records.Decode(raw, &value) == nil
	return value, found
}

// Put stores a value if it can. A cache that is full or read-only must not cost
// the caller a verdict that has been paid for, so failure is silent.
func (s Store[T]) Put(key string, value T) {
	raw, err := records.Encode(value)
	if err == nil {
		err = Place(s.path(key), func(temporary string) error { return os.WriteFile(temporary, raw, 0o600) })
	}
	if err == nil && distrusted.Load() {
		renewed.Store(key, true)
	}
}
