package text

import (
	"slices"
	"strings"
	"sync"

	"citetrap/data"
)

// Among returns a test for some words, which are parted by spaces.
func Among(words string) func(word string) bool {
	list := strings.Fields(words)
	return func(word string) bool { return slices.Contains(list, word) }
}

// WordSet returns a test for the words of a built-in list, which it reads on first use.
func WordSet(name string) func(word string) bool { return wordSet(name, false) }

// wordSet holds the words' stems too if it is stemmed.
func wordSet(name string, stemmed bool) func(word string) bool {
	load := sync.OnceValue(func() map[string]bool {
		set := map[string]bool{}
		for _, word := range slices.Concat(data.WordRows(name)...) {
			if set[word] = true; stemmed {
				set[Stem(word)] = true
			}
		}
		return set
	})
	return func(word string) bool { return load()[word] }
}

// IsStop reports whether a folded word is a function word, such as "the" or "was".
var IsStop = WordSet("stop")

// termSet is like WordSet, but knows a word in any of its forms.
func termSet(name string) func(Term) bool {
	has := wordSet(name, true)
	return func(t Term) bool { return has(t.Key) || has(t.Word) }
}

var (
	lightWords     = termSet("light")
	reasoningWords = termSet("reasoning")
	genericWords   = termSet("generic")
)

// Light reports whether a paraphrase adds the term freely, as it does "located" or "known".
func (t Term) Light() bool { return t.Kind == Common && lightWords(t) }

// Reasoning reports whether the term is a word of comparison or conclusion.
func (t Term) Reasoning() bool {
	return (t.Kind == Common || t.Kind == Numeral && t.Number.Spelled) && reasoningWords(t)
}

// Generic reports whether the term is a part of a name that names nothing alone, as "River" or "Dr".
func (t Term) Generic() bool { return genericWords(t) }
