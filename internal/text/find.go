package text

import (
	"iter"
	"slices"
	"strings"
	"unicode"
)

// Find returns, for each term, a position at which the bag says it, or Absent.
// It knows a term by its other forms, its synonyms, its initials, and a number
// by any value that rounds to it.
func (b *Bag) Find(terms []Term) []int {
	found := make([]int, len(terms))
	for i, term := range terms {
		found[i] = b.findTerm(term)
	}
	for i, term := range terms {
		if found[i] != Absent || !term.Content() || term.Kind == Numeral {
			continue
		}
		if at, ok := b.derive()[term.Key]; ok {
			found[i] = at
		} else if at, ok := b.derived[term.Word]; ok {
			found[i] = at
		} else {
			b.findJoined(terms, found, i)
		}
	}
	return found
}

func (b *Bag) findTerm(term Term) int {
	if at, ok := b.first[term.Key]; ok {
		return at
	}
	if at, ok := b.first[term.Word]; ok {
		return at
	}
	if term.Kind == Numeral {
		if near := b.Between(term.Number.Range()); len(near) > 0 {
			return near[0]
		}
	}
	for _, key := range term.ImpliedBy() {
		// The pronoun "us" is not the country.
		implies := func(other Term) bool { return other.Key == key && (other.Content() || !term.Place()) }
		if from, ok := b.first[key]; ok {
			if at := slices.IndexFunc(b.Terms[from:], implies); at >= 0 {
				return from + at
			}
		}
	}
	return Absent
}

// findJoined looks for terms[i] joined to a neighbour ("Spider Man" in
// "Spiderman") or within initials ("National Rowing League" in "NRL").
func (b *Bag) findJoined(terms []Term, found []int, i int) {
	for from := max(i-1, 0); from <= i && from+1 < len(terms); from++ {
		if at, ok := b.first[Stem(terms[from].Word+terms[from+1].Word)]; ok {
			found[from], found[from+1] = at, at
			return
		}
	}
	for from := max(i-longestAcronym, 0); from <= i && terms[i].Capital(); from++ {
		for last, initials := range acronyms(terms, from) {
			if at, ok := b.first[Stem(initials)]; ok && last >= i && b.Terms[at].acronym() {
				found[i] = at
				return
			}
		}
	}
}

func (b *Bag) derive() map[string]int {
	if b.derived != nil {
		return b.derived
	}
	b.derived = make(map[string]int, len(b.Terms))
	for at := len(b.Terms) - 1; at >= 0; at-- {
		term := &b.Terms[at]
		if !term.Content() {
			continue
		}
		if strings.Contains(term.Word, "_") {
			for part := range strings.SplitSeq(term.Word, "_") {
				b.derived[Stem(part)] = at
			}
		}
		if at+1 < len(b.Terms) && !b.Terms[at+1].Break() {
			b.derived[term.Word+b.Terms[at+1].Word] = at
		}
		for _, initials := range acronyms(b.Terms, at) {
			b.derived[initials] = at
		}
	}
	return b.derived
}

const longestAcronym = 6

// acronyms yields the initials of the name that starts at terms[from], as far as each of its words.
func acronyms(terms []Term, from int) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		var letters [2 * longestAcronym]byte
		initials := letters[:0]
		for at := from; at < len(terms) && at <= from+longestAcronym; at++ {
			term := &terms[at]
			if term.Kind != Name && (term.Kind != Common || !term.Capital()) {
				if at == from || term.Kind != Function {
					return
				}
				continue
			}
			for part := range strings.SplitSeq(term.Word, "_") {
				initials = append(initials, part[:min(len(part), 1)]...)
			}
			if len(initials) > 1 && !yield(at, string(initials)) {
				return
			}
		}
	}
}

// acronym reports whether the term is a name in capitals, such as "NATO".
func (t Term) acronym() bool {
	return t.Kind == Name && len(t.Word) > 1 && !strings.ContainsFunc(t.Text, unicode.IsLower)
}
