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

// TermSet is like WordSet, but knows a word in any of its forms.
func TermSet(name string) func(Term) bool {
	load := sync.OnceValue(func() map[string]bool {
		set := map[string]bool{}
		for _, row := range data.WordRows(name) {
			for _, word := range row {
				set[word], set[Stem(word)] = true, true
			}
		}
		return set
	})
	return func(t Term) bool { return load()[t.Key] || load()[t.Word] }
}

var (
	negations      = WordSet("negations")
	lightWords     = TermSet("light")
	reasoningWords = TermSet("reasoning")
)

// Light reports whether a paraphrase adds the term freely, as it does "located" or "known".
func (t Term) Light() bool { return t.Kind == Common && lightWords(t) }

// Reasoning reports whether the term is a word of comparison or conclusion.
func (t Term) Reasoning() bool {
	return (t.Kind == Common || t.Kind == Numeral && t.Number.Spelled) && reasoningWords(t)
}

var genericWords = TermSet("generic")

// Generic reports whether the term is a part of a name that names nothing alone, as "River" or "Dr".
func (t Term) Generic() bool { return genericWords(t) }

var placeWords = WordSet("whereabouts")

// AsksPlace reports whether a question with this term, such as "where" or "county", is about a place.
func (t Term) AsksPlace() bool { return placeWords(t.Word) }
