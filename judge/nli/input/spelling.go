package input

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"citetrap/internal/text"
	"citetrap/judge"
)

// Public label sets come in Penn Treebank's spelling, which the model was not trained on.
var (
	treebank   = strings.NewReplacer("-LRB-", "(", "-RRB-", ")", "-LSB-", "[", "-RSB-", "]", "-COLON-", ":", "``", `"`, "''", `"`)
	looseMarks = text.Pattern(` ([,.;:!?%)\]](?: |$)|'s\b|n't\b)|([($\[]) `)
)

func tidy(s string) string { return looseMarks().ReplaceAllString(treebank.Replace(s), "$1$2") }

// Spelt returns a statement's text as the model reads it.
func Spelt(s judge.Statement) string { return recase(s.Text, s.Texts()...) }

// recase gives a text that is all in one letter case, in which the model cannot tell names, the spelling of its sources.
func recase(s string, sources ...string) string {
	if strings.ContainsFunc(s, unicode.IsLower) && strings.ContainsFunc(s, unicode.IsUpper) {
		return s
	}
	spelt := map[string]string{}
	for _, token := range text.Tokens(strings.Join(sources, " ")) {
		// Of two spellings the later in order is the lower-case one.
		spelt[token.Word] = max(token.Text, spelt[token.Word])
	}
	for _, token := range slices.Backward(text.Tokens(s)) {
		s = s[:token.Start] + cmp.Or(spelt[token.Word], strings.ToLower(token.Text)) + s[token.End:]
	}
	return s
}

// Parts cuts s between words into parts of at most limit tokens.
func (m *Maker) Parts(s string, limit int) []string {
	const longestToken = 16
	letters := []rune(s)
	// The length test saves encoding a huge text again at every level.
	if len(letters) < 2 || len(letters) <= longestToken*limit && len(m.Encode(s)) <= limit {
		return []string{s}
	}
	middle := len(letters) / 2
	if space := slices.Index(letters[middle:middle+middle/2], ' '); space >= 0 {
		middle += space
	}
	return append(m.Parts(string(letters[:middle]), limit), m.Parts(string(letters[middle:]), limit)...)
}
