package text

import (
	"regexp"
	"strings"
	"unicode"
)

// wordEdge is what may stand beside a quotation. In a script without spaces, any letter may.
const wordEdge = `[^\p{Latin}\p{Greek}\p{Cyrillic}\pN]`

// Quoted returns a quotation as source spells it, or "" if it is not there, since a judge can fabricate too.
// Case, spacing, punctuation and Markdown may differ, but no word may.
func Quoted(source, quotation string) string {
	between := func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) }
	before, _ := strings.CutSuffix(quotation, strings.TrimLeftFunc(quotation, between))
	after, _ := strings.CutPrefix(quotation, strings.TrimRightFunc(quotation, between))
	optional := func(s string) string { return `(?:` + regexp.QuoteMeta(strings.TrimSpace(s)) + `)?` }
	words := strings.Join(strings.FieldsFunc(quotation, between), `[^\pL\pN]*`)
	pattern, err := regexp.Compile(`(?i)(?:^|` + wordEdge + `)(` + optional(before) + words + optional(after) + `)(?:` + wordEdge + `|$)`)
	if err != nil || words == "" {
		return ""
	}
	if found := pattern.FindStringSubmatch(source); found != nil {
		return found[1]
	}
	return ""
}
