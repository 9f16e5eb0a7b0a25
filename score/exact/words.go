package exact

import (
	"maps"

	"citetrap/internal/text"
)

// Words is a set of content words, each in a form that its inflections and a number's spellings share.
type Words map[string]bool

// WordsOf returns the content words of some texts.
func WordsOf(texts ...string) Words {
	words := Words{}
	for _, s := range texts {
		for _, term := range text.Read(s) {
			if term.Content() {
				words[term.Key] = true
			}
		}
	}
	return words
}

// In returns the words that the other set has too.
func (w Words) In(other Words) Words { return w.filter(other, true) }

// Less returns the words that the other set lacks.
func (w Words) Less(other Words) Words { return w.filter(other, false) }

func (w Words) filter(other Words, held bool) Words {
	kept := Words{}
	for word := range w {
		if other[word] == held {
			kept[word] = true
		}
	}
	return kept
}

// Add puts the other set's words in this one.
func (w Words) Add(other Words) { maps.Copy(w, other) }

// ShareIn returns the share of the words that the other set has. Of no words it is 0.
func (w Words) ShareIn(other Words) float64 {
	return float64(len(w.In(other))) / float64(max(len(w), 1))
}

// Holds reports whether the set has every content word of a phrase.
func (w Words) Holds(phrase string) bool { return WordsOf(phrase).ShareIn(w) == 1 }
