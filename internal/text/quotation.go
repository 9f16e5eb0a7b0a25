package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Quoted returns a quotation as source spells it, or "" if it is not there, since a judge can fabricate too.
// Case, spacing, punctuation and Markdown may differ, but no word may.
func Quoted(source, quotation string) string {
	words := strings.FieldsFunc(quotation, partsWords)
	if len(words) == 0 {
		return ""
	}
	before := strings.TrimSpace(strings.TrimSuffix(quotation, strings.TrimLeftFunc(quotation, partsWords)))
	after := strings.TrimSpace(strings.TrimPrefix(quotation, strings.TrimRightFunc(quotation, partsWords)))
	previous := ' '
	for start, first := range source {
		if !joinsWord(previous) && !partsWords(first) {
			rest, found := cutWords(source[start:], words)
			if next, _ := utf8.DecodeRuneInString(rest); found && !joinsWord(next) {
				return source[len(strings.TrimSuffix(source[:start], before)) : len(source)-len(strings.TrimPrefix(rest, after))]
			}
		}
		previous = first
	}
	return ""
}

func partsWords(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) }

// joinsWord is what may not stand beside a quotation. In a script without spaces, any letter may.
func joinsWord(r rune) bool {
	return unicode.In(r, unicode.Latin, unicode.Greek, unicode.Cyrillic, unicode.N)
}

// cutWords returns what follows some words, if s starts with them.
func cutWords(s string, words []string) (rest string, found bool) {
	for _, word := range words {
		if s = strings.TrimLeftFunc(s, partsWords); len(s) < len(word) || !strings.EqualFold(s[:len(word)], word) {
			return "", false
		}
		s = s[len(word):]
	}
	return s, true
}
