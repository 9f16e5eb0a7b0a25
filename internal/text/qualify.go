package text

import (
	"cmp"
	"math"
)

// qualifyNumbers reads what the words around each number say about it.
func qualifyNumbers(terms []Term) {
	for i := range terms {
		term := &terms[i]
		if term.Kind != Numeral {
			continue
		}
		term.Number.Bound = boundOf(terms[:i])
		if isPronounOne(terms, i) {
			term.Kind = Function
		}
		if endsYearRange(terms, i) {
			// "1990–95" ends in 1995, and "1999–00" in 2000.
			from, cycle := terms[i-1].Number.Value, math.Pow10(len(term.Text))
			term.Number.Value = from + math.Mod(term.Number.Value-math.Mod(from, cycle)+cycle, cycle)
			term.Number.Year, term.Key = true, numberKey(term.Number.Value)
		}
	}
}

// isPronounOne tells the "one" of "one of them" and "the one who" from a count.
func isPronounOne(terms []Term, i int) bool {
	if terms[i].Word != "one" || terms[i].Number.Value != 1 || i+1 == len(terms) || terms[i+1].Kind != Function {
		return false
	}
	return i == 0 || terms[i-1].Word != "number" && (terms[i+1].Word == "of" || terms[i-1].Kind == Function)
}

// endsYearRange reports whether terms[i] is the last digits of a year, after a full one and a dash.
func endsYearRange(terms []Term, i int) bool {
	short := len(terms[i].Text) <= 2 && terms[i].Number.Step == 1
	isDay := i+1 < len(terms) && terms[i+1].Kind == Month
	return i > 0 && terms[i-1].Number.Year && isDash(terms[i].Gap) && short && !isDay
}

var isDash = Among("- – — -- /")

var bounds = map[string]Bound{
	"about": About, "around": About, "approximately": About, "roughly": About, "nearly": About, "almost": About,
	"some": About, "circa": About, "estimated": About, "close to": About,
	"over": Above, "above": Above, "more than": Above, "greater than": Above, "higher than": Above,
	"larger than": Above, "longer than": Above, "older than": Above, "at least": Above,
	"exceeds": Above, "exceeded": Above, "exceeding": Above, "excess of": Above, "upwards of": Above,
	"under": Below, "below": Below, "less than": Below, "fewer than": Below, "lower than": Below,
	"smaller than": Below, "shorter than": Below, "younger than": Below, "at most": Below, "up to": Below,
}

func boundOf(before []Term) Bound {
	// last holds the three words before the number, the nearest first.
	var last [3]string
	for i := range min(len(before), len(last)) {
		last[i] = before[len(before)-1-i].Word
	}
	bound := bounds[last[1]+" "+last[0]]
	if last[2] == "no" && (bound == Above || bound == Below) {
		return Above + Below - bound
	}
	return cmp.Or(bound, bounds[last[0]])
}
