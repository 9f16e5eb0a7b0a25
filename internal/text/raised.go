package text

import (
	"strings"
	"unicode"
)

const raisedFigures = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"

// Unglue marks the figures that Unicode's compatibility forms would run into what stands before them:
// 10³ must not become 103, nor 1½ 11⁄2. After one or two letters they may, since "km2" is a usual spelling.
func Unglue(s string) string {
	var out strings.Builder
	written, letters, last := 0, 0, ' '
	for at, r := range s {
		if r >= '²' && (unicode.IsDigit(last) || letters > 2) && (unicode.Is(unicode.No, r) || r == '⁺' || r == '⁻') {
			out.WriteString(s[written:at])
			switch written = at; {
			case strings.ContainsRune(raisedFigures, r):
				out.WriteByte('^')
			case letters == 0:
				out.WriteByte(' ')
			}
		}
		if letters, last = letters+1, r; !unicode.IsLetter(r) {
			letters = 0
		}
	}
	if written == 0 {
		return s
	}
	return out.String() + s[written:]
}
