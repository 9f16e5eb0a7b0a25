package report

import (
	"strings"

	"citetrap/internal/prose"
	"citetrap/internal/text"
)

// fewestWords is the least that can assert something.
const fewestWords = 3

// tidy makes a claim of the words between markers.
func tidy(s string) string {
	s = text.OneLine(strings.ReplaceAll(s, "`", ""))
	return strings.TrimRight(strings.TrimLeft(s, " ,;:.|"), " ,;:|([")
}

func wordsIn(s string) int { return len(strings.Fields(tidy(s))) }

// shares divides a sentence among its marks, so that no source answers for another's facts.
// Marks that stand together share a part, and so do those whose own part would be too short to assert anything.
func shares(sentence string, marks []prose.Mark) []string {
	parts := make([]string, 0, len(marks))
	from := 0
	for i, m := range marks {
		to := len(sentence)
		if i+1 < len(marks) {
			next := marks[i+1].At
			to = partEnd(sentence[:next], m)
			if wordsIn(sentence[max(from, to-maxClaimBytes/10):to]) < fewestWords || wordsIn(sentence[to:next]) < fewestWords-1 {
				continue
			}
		}
		for part := tidy(sentence[from:to]); len(parts) <= i; {
			parts = append(parts, part)
		}
		from = to
	}
	return parts
}

// partEnd is at a marker, and for a link in the sentence's own words at the next comma or semicolon, if there is one.
func partEnd(sentence string, m prose.Mark) int {
	if stop := strings.Index(strings.ReplaceAll(sentence[m.At:], ";", ","), ", "); m.Worded && stop >= 0 {
		return m.At + stop
	}
	return m.At
}
