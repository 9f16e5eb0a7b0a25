package lexical

import (
	"slices"

	"citetrap/internal/text"
)

// checkNumbers accuses a number that the evidence lacks, exceeds, or gives to something else.
func (c *comparison) checkNumbers() *fault {
	var first *fault
	for i, term := range c.claim.Terms {
		if term.Kind != text.Numeral || c.excused[i] || c.dated[i] {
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
	if at := c.otherNumber(i, loose); at != text.Absent && !c.countsTheRest(i, at) {
		return c.differs(term.Text, at)
	}
	if loose && (!term.Number.Ordinal || term.Number.Value <= 1) {
		return nil
	}
	return lacks(term.Text)
}

// countsTheRest reports whether the claim says "his two brothers" where the evidence has three brothers in all.
func (c *comparison) countsTheRest(i, at int) bool {
	terms := c.claim.Terms
	others := i > 0 && slices.Contains([]string{"his", "her", "its", "other"}, terms[i-1].Word) || i+1 < len(terms) && terms[i+1].Word == "other"
	return others && !terms[i].Number.Ordinal && c.evidence.Terms[at].Number.Value == terms[i].Number.Value+1 && (at == 0 || c.evidence.Terms[at-1].Word != terms[max(i-1, 0)].Word)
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
	// What is counted may come a few words on, as in "four Salt Hall concerts".
	for counted := i + 2; counted < min(i+5, len(c.claim.Terms)) && c.claim.Terms[counted].Content() && c.claim.Terms[counted-1].Content() && number.Value > 1; counted++ {
		for _, at := range c.places(counted) {
			if at > 0 && fits(c.evidence.Terms[at-1]) && !c.claim.Has(c.evidence.Terms[at-1].Key) {
				return at - 1
			}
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
	if slices.ContainsFunc(c.places(i), func(at int) bool { return c.counts(at, i+1) }) {
		return nil
	}
	for _, at := range c.places(i + 1) {
		if at == 0 || c.evidence.Terms[at].Break() || !c.sameKey(i+1, at) {
			continue
		}
		if other := c.evidence.Terms[at-1]; other.Kind == text.Numeral && alike(other.Number, terms[i].Number) && !c.countsTheRest(i, at-1) && !c.repeats(other, i+1) {
			return c.differs(terms[i].Text, at-1)
		}
	}
	return nil
}

// counts reports whether the number at a position of the evidence may count the claim's term unit:
// that word is close by, or the number counts nothing else.
func (c *comparison) counts(at, unit int) bool {
	terms := c.evidence.Terms
	if at+1 == len(terms) || !terms[at+1].Content() || terms[at+1].Break() || terms[at+1].Sentence != terms[at].Sentence {
		return true
	}
	for i := at + 1; i < min(at+reach, len(terms)) && terms[i].Kind != text.Numeral; i++ {
		if c.sameWord(unit, i) {
			return true
		}
	}
	return false
}

// repeats reports whether the claim itself also has this number before its term unit.
func (c *comparison) repeats(number text.Term, unit int) bool {
	for i := range c.claim.Places(number.Key) {
		if i+1 < len(c.claim.Terms) && c.claim.Terms[i+1].Key == c.claim.Terms[unit].Key {
			return true
		}
	}
	return false
}
