package text

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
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
	return out.String() + s[written:]
}

var exponent = Pattern(`^(?:[⁺⁻]?[⁰¹²³⁴-⁹]{1,3}|\^[+−-]?\d{1,3})`)

// exponentLength measures the exponent after a number. Only 10 and 2 take one: after others it is as likely a note's marker.
func exponentLength(number, rest string) int {
	if number != "10" && number != "2" || rest == "" || rest[0] != '^' && rest[0] < utf8.RuneSelf {
		return 0
	}
	return len(exponent().FindString(rest))
}

// readPower reads a folded word such as "10^3".
func readPower(word string) (Number, bool) {
	left, right, found := strings.Cut(word, "^")
	if !found {
		return Number{}, false
	}
	base, _ := strconv.ParseFloat(left, 64) // tokenEnd admits only what these two read
	power, _ := strconv.ParseFloat(right, 64)
	value := math.Pow(base, power)
	return Number{Value: value, Step: min(1, value)}, !math.IsInf(value, 0)
}
