package page

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// span is a stretch of text. Templates escape it like any other.
type span struct {
	Text   string
	Marked bool
}

// marked cuts text into spans, marking each place where a phrase stands as whole words.
func marked(text string, phrases ...string) []span {
	marks := make([]bool, len(text))
	for _, phrase := range phrases {
		markPhrase(marks, text, phrase)
	}
	// Neighbouring words make one mark.
	for i := 1; i < len(text)-1; i++ {
		marks[i] = marks[i] || text[i] == ' ' && marks[i-1] && marks[i+1]
	}
	return spans(text, marks)
}

func markPhrase(marks []bool, text, phrase string) {
	for from := 0; phrase != ""; {
		at := strings.Index(text[from:], phrase)
		if at < 0 {
			return
		}
		start, end := from+at, from+at+len(phrase)
		if !withinWord(text, start) && !withinWord(text, end) {
			for i := start; i < end; i++ {
				marks[i] = true
			}
		}
		from = end
	}
}

// withinWord is false in scripts that put no spaces between words, which have no letter case either.
func withinWord(text string, at int) bool {
	inWord := func(r rune) bool { return unicode.In(r, unicode.Upper, unicode.Lower, unicode.Digit) }
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	return inWord(before) && inWord(after)
}

// spans cuts text wherever marks, which has an entry for each byte, changes.
func spans(text string, marks []bool) []span {
	var cut []span
	start := 0
	for end := 1; end <= len(text); end++ {
		if end == len(text) || marks[end] != marks[start] {
			cut, start = append(cut, span{text[start:end], marks[start]}), end
		}
	}
	return cut
}
