package text

import (
	"math"
	"strings"
)

// qualifyNumbers reads what the words around each number say about it.
func qualifyNumbers(terms []Term) {
	for i := range terms {
		term := &terms[i]
		if term.Kind != Numeral {
			continue
		}
		before := terms[max(i-4, 0):i]
		term.Number.Year = term.Number.Year && !isRoundAmount(term.Number, before)
		term.Number.Bound = boundOf(before, term.Number.Year)
		if isPronounOne(terms, i) {
			term.Kind = Function
		}
		if endsYearRange(terms, i) {
			// "1990–95" ends in 1995, and "1999–00" in 2000.
			from, cycle := terms[i-1].Number.Value, math.Pow10(len(term.Text))
			term.Number.Value = from + math.Mod(term.Number.Value-math.Mod(from, cycle)+cycle, cycle)
			term.Number.Year, term.Key = true, numberKey(term.Number.Value)
		}
		shareScale(before, *term)
		if term.Number.Ordinal && i+1 < len(terms) && terms[i+1].Word == "century" {
			term.Number.Value, term.Number.Span = (term.Number.Value-1)*100, 101
		}
	}
}

// shareScale gives the start of a range the scale that is written once, as in "7 to 12 million".
func shareScale(before []Term, end Term) {
	scale, at := scales[strings.ToLower(end.Text[strings.LastIndex(end.Text, " ")+1:])], len(before)-1
	switch {
	case scale < 1000 || at < 0:
		return
	case at > 0 && (before[at].Word == "to" || before[at].Word == "or" ||
		before[at].Word == "and" && at > 1 && before[at-2].Word == "between"):
		at--
	case !isDash(strings.TrimRight(end.Gap, "$£€ ")):
		return
	}
	if start := &before[at]; start.Kind == Numeral && !start.Number.Year && start.Number.Value*scale < end.Number.Value {
		start.Number.Value, start.Number.Step = start.Number.Value*scale, start.Number.Step*scale
		start.Key = numberKey(start.Number.Value)
	}
}

// isPronounOne tells the "one" of "one of them" and "the one who" from a count.
func isPronounOne(terms []Term, i int) bool {
	if terms[i].Word != "one" || terms[i].Number.Value != 1 || i+1 == len(terms) || terms[i+1].Kind != Function {
		return false
	}
	if i == 0 {
		return true
	}
	return terms[i-1].Word != "number" && (terms[i+1].Word == "of" || terms[i-1].Kind == Function)
}

// endsYearRange reports whether terms[i] is the last digits of a year, after a full one and a dash.
func endsYearRange(terms []Term, i int) bool {
	short := len(terms[i].Text) <= 2 && terms[i].Number.Step == 1
	isDay := i+1 < len(terms) && terms[i+1].Kind == Month
	return i > 0 && terms[i-1].Number.Year && isDash(terms[i].Gap) && short && !isDay
}

// isRoundAmount tells "more than 2000" and "about 1500" from years.
func isRoundAmount(n Number, before []Term) bool {
	if n.Span > 0 || math.Mod(n.Value, 100) != 0 || boundOf(before, false) == Exactly {
		return false
	}
	last := before[len(before)-1].Word
	return last != "around" && last != "circa" && last != "to"
}

func isDash(gap string) bool {
	return gap == "-" || gap == "–" || gap == "—" || gap == "--" || gap == "/"
}

var (
	bounds = map[string]Bound{
		"about": About, "around": About, "approximately": About, "roughly": About, "nearly": About, "almost": About,
		"some": About, "circa": About, "estimated": About, "close to": About,
		"over": Above, "above": Above, "more than": Above, "greater than": Above, "higher than": Above,
		"larger than": Above, "longer than": Above, "older than": Above, "at least": Above,
		"exceeds": Above, "exceeded": Above, "exceeding": Above, "excess of": Above, "upwards of": Above,
		"under": Below, "below": Below, "less than": Below, "fewer than": Below, "lower than": Below,
		"smaller than": Below, "shorter than": Below, "younger than": Below, "at most": Below, "up to": Below,
	}
	yearBounds = map[string]Bound{"after": Above, "later than": Above, "before": Below, "prior to": Below, "earlier than": Below}
)

func boundOf(before []Term, year bool) Bound {
	table := bounds
	if year {
		table = yearBounds
	}
	// In "before 3 May 1950" and "over US$5" the bound stands a little apart.
	for n := len(before); n > 0 && (before[n-1].Key == "us" || year && (before[n-1].Kind == Month || before[n-1].isDay())); n-- {
		before = before[:n-1]
	}
	n := len(before)
	if n > 1 {
		if bound, ok := table[before[n-2].Word+" "+before[n-1].Word]; ok {
			if n > 2 && before[n-3].Word == "no" && bound != About {
				return Above + Below - bound
			}
			return bound
		}
	}
	if n > 0 {
		return table[before[n-1].Word]
	}
	return Exactly
}
