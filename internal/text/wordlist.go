package text

import (
	"sync"

	"citetrap/data"
)

// WordSet returns a test for the words of a built-in list, which it reads on first use.
func WordSet(name string) func(word string) bool {
	load := sync.OnceValue(func() map[string]bool {
		set := map[string]bool{}
		for _, row := range data.WordRows(name) {
			for _, word := range row {
				set[word] = true
			}
		}
		return set
	})
	return func(word string) bool { return load()[word] }
}

var (
	stopWords     = WordSet("stop")
	abbreviations = WordSet("abbreviations")
)

// IsStop reports whether a folded word is a function word, such as "the" or "was".
func IsStop(word string) bool { return stopWords(word) }
