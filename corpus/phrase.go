package corpus

import (
	"strings"
	"unicode"

	"citetrap/internal/text"
)

// Phrase is text reduced to its words, so that letter case, accents and
// punctuation do not decide whether one text states another.
type Phrase string

// PhraseOf reduces s to its words, with a space on both sides of each.
func PhraseOf(s string) Phrase {
	out := append(make([]byte, 0, len(s)+2), ' ')
	endWord := func() {
		if out[len(out)-1] != ' ' {
			out = append(out, ' ')
		}
	}
	for _, r := range text.Fold(s) {
		switch {
		case r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai):
			// These scripts put no space between words.
			endWord()
			out = append(append(out, string(r)...), ' ')
		case unicode.IsLetter(r) || unicode.IsNumber(r):
			out = append(out, string(r)...)
		case r <= unicode.MaxLatin1 || !unicode.IsMark(r):
			endWord()
		}
	}
	endWord()
	return Phrase(out)
}

// Holds reports whether the words of part occur in p, whole and in a row.
func (p Phrase) Holds(part Phrase) bool {
	return len(part) > 1 && strings.Contains(string(p), string(part))
}

// Words returns the words in order.
func (p Phrase) Words() []string { return strings.Fields(string(p)) }

// Phrase returns the words of the title and the text.
func (p Passage) Phrase() Phrase { return PhraseOf(p.Title) + PhraseOf(p.Text) }
