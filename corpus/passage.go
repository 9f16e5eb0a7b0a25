package corpus

import (
	"crypto/sha256"
	"encoding/hex"
	"html"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Passage is one searchable, citable piece of text.
type Passage struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	Text  string `json:"text"`
	// Edited marks text that a trap wrote or changed: it may state false things.
	Edited bool `json:"edited"`
	// Place is the file and the line or page that a user's own passage came from.
	Place string `json:"place,omitempty"`
}

// BareTitle returns the title without a qualifier such as "(film)".
func (p Passage) BareTitle() string {
	title, _, _ := strings.Cut(p.Title, " (")
	return title
}

// The salt keeps an id apart from any published hash of the same text.
const idSalt = "citetrap passage\x00"

// NewPassage normalises the title and the text and derives the id from them.
func NewPassage(title, text string) Passage {
	title, text = Normalise(title), Normalise(text)
	return Passage{ID: idOf(title, text), Title: title, Text: text}
}

// WithLinesOf returns the passage with the line breaks and indentation of the text that it was made from, as code needs.
func (p Passage) WithLinesOf(text string) Passage {
	if lines := strings.Split(text, "\n"); len(lines) > 1 && p.Text != "" {
		for i, line := range lines {
			lines[i] = line[:len(line)-len(strings.TrimLeft(line, " \t"))] + Normalise(line)
		}
		p.Text = strings.Join(lines, "\n")
	}
	return p
}

func idOf(parts ...string) string {
	sum := sha256.Sum256([]byte(idSalt + strings.Join(parts, "\x00")))
	return "p_" + hex.EncodeToString(sum[:5])
}

// Renamed returns the passage under its next id, for when another passage has the same one.
// The new id has the usual form, and resembles the old no more than any other does.
func (p Passage) Renamed() Passage {
	p.ID = idOf(p.Title, p.Text, p.ID)
	return p
}

// SameText reports whether the two have one title and one text.
func (p Passage) SameText(other Passage) bool { return p.Title == other.Title && p.Text == other.Text }

// The semicolon is required, or the "&not" of "?a=1&notify=0" would be decoded.
var entity = regexp.MustCompile(`&#?\w+;`)

// Normalise decodes HTML entities, composes Unicode, drops invisible
// characters and leaves one plain space between words.
func Normalise(s string) string {
	if plainASCII(s) {
		return s
	}
	for before := ""; s != before; {
		before = s
		s = strings.Map(visible, s)
		if strings.Contains(s, "&") {
			s = entity.ReplaceAllStringFunc(s, html.UnescapeString)
		}
	}
	return norm.NFC.String(strings.Join(strings.Fields(s), " "))
}

// plainASCII spares most text the slower steps of Normalise.
func plainASCII(s string) bool {
	last := byte(' ')
	for i := range len(s) {
		if c := s[i]; c < ' ' || c > '~' || c == '&' || c == ' ' && last == ' ' {
			return false
		}
		last = s[i]
	}
	return last != ' '
}

func visible(r rune) rune {
	switch {
	case unicode.IsControl(r):
		return ' '
	case r < unicode.MaxASCII:
		return r
	case r == '\u00ad', r == '\u200b', r == '\u2060', r == '\ufeff', unicode.Is(unicode.Bidi_Control, r):
		return -1
	}
	return r
}

// OwnIDMark comes before each id in a Place.
const OwnIDMark = ", id "

// OwnIDs returns the ids that the passage had in a user's file.
func (p Passage) OwnIDs() []string { return strings.Split(p.Place, OwnIDMark)[1:] }
