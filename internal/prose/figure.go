package prose

import (
	"bytes"
	"strconv"
	"unicode"

	"citetrap/internal/text"
)

var numbered = text.Pattern(`(?m)^[ \t>*+#-]*(\d+)[.)]\**(?:$|[ \t\r])(.*)`)

// withoutFigures returns the source for the parser, which would take "40. It carries" for a list and drop the figure.
// A number counts items only if it is 1, goes on from an earlier one, leads to the next, or stands among the sources.
func (r *reader) withoutFigures() []byte {
	masked, found, seen := bytes.Clone(r.source), numbered().FindAllSubmatchIndex(r.source, -1), map[int]bool{}
	amongSources, read := false, 0
	for i, at := range found {
		for line := range bytes.Lines(r.source[read:at[0]]) {
			line = bytes.Trim(line, " *:\r\n")
			amongSources = amongSources || len(line) > 0 && len(sourcesTitle().Find(line)) == len(line)
		}
		n, _ := strconv.Atoi(string(r.source[at[2]:at[3]])) // the pattern admits only digits
		next := found[min(i+1, len(found)-1)]
		leads := n < 100 && string(r.source[next[2]:next[3]]) == strconv.Itoa(n+1)
		if read = at[1]; amongSources || seen[n-1] || leads || n == 1 && bytes.ContainsFunc(r.source[at[4]:at[5]], unicode.IsLetter) {
			seen[n], r.counted[at[2]] = true, true
		} else {
			masked[at[2]] = 'x'
		}
	}
	return masked
}

// bulletIn returns the length of the bullet that a line opens with.
func (r *reader) bulletIn(l *line) int {
	if at := bullet().FindSubmatchIndex(l.text); at != nil && (at[2] < 0 || r.counted[l.origin(at[2])]) {
		return at[1]
	}
	return 0
}
