package text

import "slices"

var isNegation = Among("not no never neither nor none cannot without non nobody nothing unable incapable")

// denies tells a denial from "No. 1", "not only" and the "Never" of a title.
func denies(tokens []Token, at int, capital bool) bool {
	if at+1 == len(tokens) {
		return !capital || at == 0
	}
	next := tokens[at+1]
	switch word := tokens[at].Word; {
	case word == "no" && next.Numeric(), word == "not" && (next.Word == "only" || next.Word == "just"):
		return false
	case word == "no" && (next.Word == "fewer" || next.Word == "less" || next.Word == "more"):
		return false
	case capital && at == 0:
		return word == "neither" || !next.Capital()
	default:
		return !capital
	}
}

// Negative reports whether the term is a word of denial, even within a title.
func (t Term) Negative() bool { return t.Kind <= Negation && isNegation(t.Word) }

// Denies reports whether there is a negation among terms.
func Denies(terms []Term) bool {
	return slices.ContainsFunc(terms, func(t Term) bool { return t.Kind == Negation })
}
