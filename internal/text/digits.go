package text

import "strings"

const digits = "0123456789"

// notFigures hold digits that measure nothing: addresses, names, versions and pointers into a text.
var notFigures = Pattern(`(?i)https?://\S+|\b[a-z_]+\.[a-z]+:\d+(?:-\d+)?|` +
	`\b(?:(?:line|step|section|option|page|table|figure|item)s?|attempt|rule|tier|phase|§)\s+#?\d+(?:[.–-]\d+)*\b|` +
	`\[\^?\d+\]|\(\d\)|\b\d+(?:\.\d+){2,}|\b[a-z]+(?:-[a-z]+)*-\d+\b[\w.-]*|\b[a-z]\.\d+|\bv\d+(?:\.\d+)*|` +
	`\b\dxx\b|\b24/7\b|\d+ ?(?:\^|<<|\*\*) ?\w+|/[\w{}:./-]*\d[\w./-]*`)

// figuresOnly blanks the digits that measure nothing.
func figuresOnly(s string) string {
	if !strings.ContainsAny(s, digits) {
		return s
	}
	return notFigures().ReplaceAllStringFunc(s, func(match string) string {
		if strings.HasPrefix(match, "10^") && exponentLength("10", match[2:]) > 0 {
			return match
		}
		return strings.Repeat(" ", len(match))
	})
}
