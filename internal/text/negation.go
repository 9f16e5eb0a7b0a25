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

// A negation governs so many content words at most, within so many terms.
const scopeWords, scopeTerms = 3, 7

// Scope returns the positions of the content words that a negation at terms[at] governs.
// It ends with the clause: at punctuation, at "but", or with the sentence.
func Scope(terms []Term, at int) (governed []int) {
	for i := at + 1; i < len(terms) && i <= at+scopeTerms && len(governed) < scopeWords; i++ {
		if terms[i].Sentence != terms[at].Sentence || terms[i].Break() || terms[i].Word == "but" {
			break
		}
		// The "longer" of "no longer" is part of the negation.
		if terms[i].Content() && terms[i].Word != "longer" {
			governed = append(governed, i)
		}
	}
	return governed
}

// Denied reports whether a negation governs terms[at].
func Denied(terms []Term, at int) bool {
	for i := max(at-scopeTerms, 0); i < at; i++ {
		// "Not Venn" is read as a title when it opens a text.
		if (terms[i].Kind == Negation || terms[i].Word == "not" && i == 0) && slices.Contains(Scope(terms, i), at) {
			return true
		}
	}
	return false
}
