package lexical

import (
	"math"
	"slices"

	"citetrap/internal/text"
)

// checkNumbers accuses a number that the evidence lacks, exceeds, or gives to something else.
func (c *comparison) checkNumbers() *fault {
	var first *fault
	for i, term := range c.claim.Terms {
		if term.Kind != text.Numeral || c.excused[i] {
			continue
		}
		if f := c.checkNumber(i); f != nil && f.at != text.Absent {
			return f
		} else if first == nil {
			first = f
		}
	}
	return first
}

func (c *comparison) checkNumber(i int) *fault {
	term := c.claim.Terms[i]
	if term.Number.Bound >= text.Above {
		return c.checkBound(i)
	}
	if !c.absent(i) {
		return c.checkCounted(i)
	}
	if c.converts(i) || c.spansYears(i) {
		c.excused[i] = true
		return nil
	}
	// A small number in words may be a count of things listed, or a turn of phrase.
	loose := term.Number.Spelled && term.Number.Value <= 12 && (!term.Capital() || term.Start == 0)
	if at := c.otherNumber(i, loose); at != text.Absent {
		return c.differs(term.Text, at)
	}
	if loose && (!term.Number.Ordinal || term.Number.Value <= 1) {
		return nil
	}
	return lacks(term.Text)
}

func alike(a, b text.Number) bool { return a.Year == b.Year && a.Ordinal == b.Ordinal }

// otherNumber finds a number of the same kind in the place of the claim's term i.
func (c *comparison) otherNumber(i int, strict bool) int {
	number := c.claim.Terms[i].Number
	fits := func(t text.Term) bool { return t.Kind == text.Numeral && alike(t.Number, number) }
	if !strict {
		return c.standIn(i, i+1, fits)
	}
	for _, at := range c.standIns(i, i+1, 1) {
		if other := c.evidence.Terms[at]; !c.claim.Has(other.Key) && (fits(other) || number.Ordinal && other.Word == "debut") {
			return at
		}
	}
	return text.Absent
}

// checkCounted accuses "5 albums" where the evidence has 5 singles and 3 albums.
func (c *comparison) checkCounted(i int) *fault {
	terms := c.claim.Terms
	if terms[i].Number.Year || i+1 == len(terms) || terms[i+1].Kind != text.Common || terms[i+1].Break() || c.evidence.Terms[c.found[i]].Kind != text.Numeral {
		return nil
	}
	for _, at := range c.places(i) {
		if c.closeness(i, at) > 0 {
			return nil
		}
	}
	if at := c.otherNumber(i, true); at != text.Absent {
		return c.differs(terms[i].Text, at)
	}
	return nil
}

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
		score := float64(c.closeness(i, at)) - 2*distance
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

// units gives each unit's kind and its size in the kind's base unit, by stem.
var units = map[string]struct {
	kind string
	size float64
}{
	"mile": {"length", 1609.344}, "kilomet": {"length", 1000}, "meter": {"length", 1}, "m": {"length", 1}, "foot": {"length", 0.3048},
	"yard": {"length", 0.9144}, "inch": {"length", 0.0254}, "cm": {"length", 0.01}, "centimet": {"length", 0.01},
	"kg": {"mass", 1}, "kilogram": {"mass", 1}, "pound": {"mass", 0.45359}, "lb": {"mass", 0.45359},
	"acr": {"area", 0.404686}, "hectar": {"area", 1}, "ha": {"area", 1},
	"year": {"time", 12}, "month": {"time", 1}, "decad": {"time", 120}, "centuri": {"time", 1200},
	"hour": {"clock", 60}, "minut": {"clock", 1},
}

// converts reports whether the evidence gives the claim's quantity in another unit.
func (c *comparison) converts(i int) bool {
	if i+1 == len(c.claim.Terms) {
		return false
	}
	claimed, ok := units[c.claim.Terms[i+1].Key]
	if !ok {
		return false
	}
	low, high := c.claim.Terms[i].Number.Range()
	for key, unit := range units {
		if unit.kind != claimed.kind || unit.size == claimed.size {
			continue
		}
		for at := range c.evidence.Places(key) {
			if at == 0 || c.evidence.Terms[at-1].Kind != text.Numeral {
				continue
			}
			if value := c.evidence.Terms[at-1].Number.Value * unit.size / claimed.size; value >= low*0.98 && value <= high*1.02 {
				c.excused[i+1] = true
				return true
			}
		}
	}
	return false
}

// spansYears reports whether an age or a number of years is the gap between two years of the evidence.
func (c *comparison) spansYears(i int) bool {
	terms := c.claim.Terms
	after, before := neighbour(terms, i, 1), neighbour(terms, i, -1)
	if (after == text.Absent || terms[after].Key != "year") && (before == text.Absent || terms[before].Word != "age" && terms[before].Word != "aged") || c.otherNumber(i, true) != text.Absent {
		return false
	}
	return slices.ContainsFunc(c.evidence.Between(1000, 2200), func(at int) bool {
		end := c.evidence.Terms[at].Number.Value + terms[i].Number.Value
		return len(c.evidence.Between(end, end+1)) > 0
	})
}
