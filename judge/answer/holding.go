package answer

import (
	"slices"

	"citetrap/internal/text"
)

// Holding says how fully a text holds an answer.
type Holding int

// The holdings, from the weakest.
const (
	Lacking Holding = iota
	// ShortForm is a surname for a full name, or the like.
	ShortForm
	Whole
)

// HeldBy says how fully a text holds the words of an answer to a question.
func HeldBy(holder, question *text.Bag, answer string) Holding {
	terms := essence(text.Read(answer))
	found, implied := locate(holder, terms), findSame(question, terms)
	if len(terms) > 0 && !slices.Contains(found, text.Absent) {
		return Whole
	}
	have := make([]bool, len(terms))
	// A sentence around the answer repeats the question; those words need no source.
	sentence := slices.Contains(implied, text.Absent)
	news := false
	for i, term := range terms {
		spare := sentence && implied[i] != text.Absent
		have[i] = found[i] != text.Absent || spare
		news = news || found[i] != text.Absent && !spare && !term.Generic() && !term.Light()
	}
	if news && enough(terms, have) {
		return ShortForm
	}
	return Lacking
}
