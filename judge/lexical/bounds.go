package lexical

import (
	"math"
	"slices"
	"strings"

	"citetrap/internal/text"
)

// checkBound weighs "more than 5" against the number of the evidence that is about the same thing.
func (c *comparison) checkBound(i int) *fault {
	term := c.claim.Terms[i]
	claimed := term.Number
	best, bestScore := text.Absent, math.Inf(-1)
	for _, at := range c.candidates(i) {
		stated := c.evidence.Terms[at]
		if stated.Number.Year != claimed.Year {
			continue
		}
		distance := math.Abs(math.Log((stated.Number.Value + 1) / (claimed.Value + 1)))
		score := float64(min(c.closeness(i, at), 4)) - 4*distance
		if unitOf(c.claim, i) == unitOf(c.evidence, at) {
			score += 2
		}
		if stated.Key == term.Key {
			score += 2
		}
		if stated.Sentence == c.best {
			score++
		}
		if score > bestScore {
			best, bestScore = at, score
		}
	}
	if best == text.Absent {
		return lacks(term.Text)
	}
	c.excused[i] = true
	stated := c.evidence.Terms[best].Number
	opposite := stated.Bound >= text.Above && stated.Bound != claimed.Bound
	switch {
	case stated.Value == claimed.Value && !opposite:
		return nil
	case stated.Value != claimed.Value && (stated.Value > claimed.Value) == (claimed.Bound == text.Above):
		return nil
	default:
		return c.differs(spell(c.claim, max(c.sentenceStart(i), i-2), i+1), best)
	}
}

// unitOf returns what follows a number: a sign such as "%", or else the key of a word.
func unitOf(bag *text.Bag, at int) string {
	term := bag.Terms[at]
	if strings.HasPrefix(strings.TrimLeft(bag.Sentences[term.Sentence][term.End:], " "), "%") {
		return "percent"
	}
	if at+1 == len(bag.Terms) || bag.Terms[at+1].Break() {
		return ""
	}
	return bag.Terms[at+1].Key
}

func (c *comparison) sentenceStart(i int) int {
	for n := 0; n < reach && i > 0 && c.claim.Terms[i-1].Sentence == c.claim.Terms[i].Sentence; n++ {
		i--
	}
	return i
}

// candidates returns the numbers of the evidence that are near the claim's term i in value or in place.
func (c *comparison) candidates(i int) []int {
	value := c.claim.Terms[i].Number.Value
	beside := slices.DeleteFunc(slices.Concat(c.standIns(i, i+1, 1), c.standIns(i, i+1, -1)), func(at int) bool { return c.evidence.Terms[at].Kind != text.Numeral })
	return slices.Concat(c.evidence.Between(value, value*10), c.evidence.Between(value/10, value), beside)
}
