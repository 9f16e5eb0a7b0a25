package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Sentences splits s into sentences, each a piece of s without the space around
// it. A blank line ends a sentence too, and the last one needs no full stop.
func Sentences(s string) []string {
	var sentences []string
	start := 0
	cut := func(end int) {
		if sentence := strings.TrimSpace(s[start:end]); sentence != "" {
			sentences = append(sentences, sentence)
		}
		start = end
	}
	for at := 0; at < len(s); at++ {
		switch s[at] {
		case '\n':
			if strings.HasPrefix(strings.TrimLeft(s[at+1:], " \t\r"), "\n") {
				cut(at)
			}
		case '.', '!', '?':
			end := len(s) - len(strings.TrimLeft(s[at:], `.!?"')]”’»`))
			if endsSentence(s[start:at], s[at:end], s[end:]) {
				cut(end)
			}
			at = end - 1
		default:
			if mark, _ := utf8.DecodeRuneInString(s[at:]); isOtherStop(mark) {
				end := len(s) - len(strings.TrimLeftFunc(s[at:], closesSentence))
				if otherStopEnds(s[max(start, at-longestAside):at], s[end:]) {
					cut(end)
				}
				at = end - 1
			}
		}
	}
	cut(len(s))
	return sentences
}

// longestAside, in bytes, bounds the look back for an open bracket.
const longestAside = 200

// isOtherStop reports whether r ends sentences in another script, as 。 and ؟ do. The wide full stop also parts digits.
func isOtherStop(r rune) bool {
	return r >= utf8.RuneSelf && r != '．' && unicode.Is(unicode.STerm, r)
}

func closesSentence(r rune) bool {
	return isOtherStop(r) || strings.ContainsRune("」』）”’»", r)
}

// otherStopEnds needs no space after the mark. It spares the mark in a title that is quoted, or glossed in English text.
func otherStopEnds(before, after string) bool {
	next, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(after, unicode.IsSpace))
	inside := strings.LastIndexAny(before, "(（《") > strings.LastIndexAny(before, ")）》")
	return !inside && !unicode.IsLower(next) && !strings.ContainsRune(`,.;:)"、，と`, next)
}

// germanOrdinal matches the end of "am 3" in "am 3. Mai".
var germanOrdinal = Pattern(`\b(?:[Aa]m|[Ii]m|[Dd]e[mnrs]|[Vv]om|[Zz]um) \d\d?$`)

// endsSentence decides on marks, a run of stops and closing quotes, by the words on each side.
func endsSentence(before, marks, after string) bool {
	next := strings.TrimLeftFunc(after, unicode.IsSpace)
	opening := strings.TrimLeft(next, `"'“‘«*_`)
	first, _ := utf8.DecodeRuneInString(opening)
	if len(next) == len(after) || unicode.IsLower(first) || !inWord(first) {
		return false
	}
	last := before[len(strings.TrimRightFunc(before, inWord)):]
	following := opening[:len(opening)-len(strings.TrimLeftFunc(opening, inWord))]
	word := Fold(last)
	switch {
	case marks[0] != '.':
		return !namesWithMarks(word) || opensSentence(following)
	case len(marks) > 1:
		return true
	case utf8.RuneCountInString(last) == 1 && !isDigit(last[0]), endsNames(word):
		return opensSentence(following)
	case len(last) <= 2 && germanOrdinal().MatchString(before[max(0, len(before)-len(" vom 31")):]):
		return false
	case precedesNumbers(word):
		return !unicode.IsDigit(first)
	default:
		// In lower case, ms is milliseconds.
		return !abbreviations(word) || last == "ms"
	}
}

// opensSentence tells "in the U.S. He" from "the U.S. Army" and "J. A. Smith".
func opensSentence(word string) bool { return len(word) > 1 && IsStop(Fold(word)) }

var (
	abbreviations   = WordSet("abbreviations")
	namesWithMarks  = Among("yahoo jeopardy panic wham")
	endsNames       = Among("jr sr inc ltd co corp bros etc al")
	precedesNumbers = Among("no nos est pop jan feb mar apr jun jul aug sep sept oct nov dec")
)
