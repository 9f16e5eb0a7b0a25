package lexical

import (
	"slices"

	"citetrap/internal/text"
)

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
