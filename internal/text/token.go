// Package text reads English prose: its words, sentences, numbers and dates.
// Every function takes time in proportion to its input.
package text

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Token is a word or a number.
type Token struct {
	// Text is the token as written: the input from Start up to End, in bytes.
	Text       string
	Start, End int
	// Word is Text folded, without the full stops of "U.S." or the commas of "1,000".
	Word string
}

// Capital reports whether the token starts with a capital letter.
func (t Token) Capital() bool {
	first, _ := utf8.DecodeRuneInString(t.Text)
	return unicode.IsUpper(first)
}

// Numeric reports whether the token starts with a digit, as "1954", "3.5" and "21st" do.
func (t Token) Numeric() bool { return t.Text != "" && isDigit(t.Text[0]) }

// Tokens splits s into words and numbers. Hyphens and apostrophes part tokens,
// so "Ada's" is "Ada" and "s"; "didn't" is "did" and "not". "U.S.", "1,000"
// and "3.5" are one token each, and so is each Chinese or Japanese character.
func Tokens(s string) []Token { return appendTokens(make([]Token, 0, len(s)/5+1), s) }

func appendTokens(tokens []Token, s string) []Token {
	for at := 0; at < len(s); {
		r, size := utf8.DecodeRuneInString(s[at:])
		if !inWord(r) {
			at += size
			continue
		}
		end := tokenEnd(s, at)
		if after := contractionEnd(s, at, end); after > 0 {
			verb := Fold(s[at : end-1])
			tokens = append(tokens,
				Token{Text: s[at : end-1], Start: at, End: end - 1, Word: cmp.Or(contractedVerbs[verb], verb)},
				Token{Text: s[end-1 : after], Start: end - 1, End: after, Word: "not"})
		} else {
			tokens = append(tokens, Token{Text: s[at:end], Start: at, End: end, Word: wordOf(s[at:end])})
		}
		at = tokens[len(tokens)-1].End
	}
	return tokens
}

// Words returns the folded words of s, in order.
func Words(s string) []string {
	tokens := Tokens(s)
	words := make([]string, len(tokens))
	for i, token := range tokens {
		words[i] = token.Word
	}
	return words
}

// Fold lowers the case of s and takes the accents off its letters.
func Fold(s string) string {
	if !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return strings.ToLower(s)
	}
	var folded strings.Builder
	for _, r := range norm.NFKD.String(Unglue(s)) {
		r = unicode.ToLower(r)
		if plain, ok := plainLetters[r]; ok {
			folded.WriteString(plain)
		} else if !unicode.Is(unicode.Mn, r) {
			folded.WriteRune(r)
		}
	}
	return folded.String()
}

// plainLetters spells the Latin letters that Unicode does not decompose.
var plainLetters = map[rune]string{
	'ø': "o", 'ł': "l", 'đ': "d", 'ð': "d", 'þ': "th", 'ß': "ss", 'æ': "ae", 'œ': "oe", 'ı': "i",
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func isASCIILetter(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' }

func inWord(r rune) bool {
	if r < utf8.RuneSelf {
		return isASCIILetter(byte(r)) || isDigit(byte(r))
	}
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) || '₀' <= r && r <= '₉'
}

// unspaced reports whether r is of a script that puts no space between words.
func unspaced(r rune) bool {
	return r >= '⺀' && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana))
}

func startsWord(s string) bool {
	r, size := utf8.DecodeRuneInString(s)
	return size > 0 && inWord(r)
}

func tokenEnd(s string, start int) int {
	if end := dottedEnd(s, start); end > 0 {
		return end
	}
	for length, r := range s[start:] {
		switch end := start + length; {
		case unspaced(r) && length == 0:
			return end + utf8.RuneLen(r)
		case unspaced(r):
			return end
		case !inWord(r) && (!isDigit(s[start]) || !joinsDigits(s, end)):
			return end + exponentLength(s[start:end], s[end:])
		}
	}
	return len(s)
}

// dottedEnd returns the end of an abbreviation such as "U.S.A" at start, or 0.
func dottedEnd(s string, start int) (end int) {
	if !isASCIILetter(s[start]) {
		return 0
	}
	for at := start + 1; at+1 < len(s) && s[at] == '.' && isASCIILetter(s[at+1]) && !startsWord(s[at+2:]); at += 2 {
		end = at + 2
	}
	return end
}

// joinsDigits reports whether s[at] is a decimal point or parts thousands.
func joinsDigits(s string, at int) bool {
	after := s[at+1 : min(at+5, len(s))]
	digits := len(after) - len(strings.TrimLeft(after, "0123456789"))
	return isDigit(s[at-1]) && (s[at] == '.' && digits > 0 || s[at] == ',' && digits == 3)
}

// contractionEnd returns the end of the "n't" that the word s[start:end] runs into, or 0.
func contractionEnd(s string, start, end int) int {
	if s[end-1]|0x20 != 'n' || end-start < 2 {
		return 0
	}
	for _, tail := range []string{"'t", "’t", "'T"} {
		if after := end + len(tail); strings.HasPrefix(s[end:], tail) && !startsWord(s[after:]) {
			return after
		}
	}
	return 0
}

var contractedVerbs = map[string]string{"ca": "can", "wo": "will", "sha": "shall", "ai": "is"}

func wordOf(token string) string {
	if isDigit(token[0]) {
		return strings.ReplaceAll(Fold(strings.ReplaceAll(token, ",", "")), "−", "-")
	}
	return Fold(strings.ReplaceAll(token, ".", ""))
}

// OneLine returns s with one plain space between its words, and none around them.
func OneLine(s string) string { return strings.Join(strings.Fields(s), " ") }

var styleCode = Pattern(`\x1b(?:\[[\d;:?]*[A-Za-z]|\(B)`)

// Unstyled returns s without a terminal's colour and cursor codes, whose digits would be read as numbers.
func Unstyled(s string) string { return styleCode().ReplaceAllString(s, "") }
