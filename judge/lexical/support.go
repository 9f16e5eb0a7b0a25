package lexical

import (
	"fmt"
	"math"
	"slices"

	"citetrap/internal/text"
	"citetrap/judge"
)

// comparison is a statement laid over its evidence, word by word.
type comparison struct {
	claim, evidence *text.Bag
	// concludes says that it has no marker, and so may be drawn from several passages.
	concludes bool
	// found holds a position in the evidence for each term of the claim, or text.Absent.
	found []int
	// missing marks the terms that neither the evidence nor the statement's place in its reply accounts for.
	missing []bool
	// best is the sentence of the evidence that is most like the claim. Of the telling words that the evidence has, it has shared.
	best            []text.Term
	telling, shared int
}

func compare(reply judge.Reply, s judge.Statement, evidence *text.Bag) *comparison {
	c := &comparison{claim: text.NewBag(s.Text), evidence: evidence, concludes: !s.Marked}
	c.found = evidence.Find(c.claim.Terms)
	around := text.NewBag()
	if reply.Text != "" || c.concludes {
		around = text.NewBag(reply.Question, s.LeadIn, s.Before)
	}
	for i, t := range c.claim.Terms {
		free := !t.Content() || t.Light() || t.Word == "yes" || c.concludes && t.Reasoning() || !isSpecific(t) && around.Has(t.Key)
		c.missing = append(c.missing, c.found[i] == text.Absent && !free && !c.follows(t))
	}
	c.findBest(s)
	return c
}

// isSpecific reports whether no paraphrase can do without the term. A small count in words may be the length of a list.
func isSpecific(t text.Term) bool {
	if t.Kind == text.Numeral {
		return !t.Number.Spelled || t.Number.Value > 2
	}
	return t.Kind == text.Month || t.Kind == text.Name && !t.Generic() && len(t.Word) > 1
}

// follows reports whether a number is a bound that the evidence keeps or, in a conclusion, the difference of two of its numbers.
func (c *comparison) follows(t text.Term) bool {
	switch n := t.Number; {
	case t.Kind != text.Numeral:
		return false
	case n.Bound == text.Above:
		return len(c.evidence.Between(n.Value, 2*n.Value)) > 0
	case n.Bound == text.Below:
		return len(c.evidence.Between(n.Value/2, n.Value)) > 0
	default:
		low, high := n.Range()
		return c.concludes && !n.Year && slices.ContainsFunc(c.evidence.Between(high, math.MaxFloat64), func(at int) bool {
			from := c.evidence.Terms[at].Number.Value
			return len(c.evidence.Between(from+low, from+high)) > 0
		})
	}
}

// findBest leaves out the words of titles, since any sentence may say "it" for them.
func (c *comparison) findBest(s judge.Statement) {
	var titles []string
	for _, p := range s.Evidence {
		titles = append(titles, p.Title)
	}
	titled, telling := text.NewBag(titles...), map[string]bool{}
	for i, at := range c.found {
		if at != text.Absent && c.claim.Terms[i].Content() && !titled.Has(c.evidence.Terms[at].Key) {
			telling[c.evidence.Terms[at].Key] = true
		}
	}
	for rest := c.evidence.Terms; len(rest) > 0; {
		keys, end := map[string]bool{}, 0
		for ; end < len(rest) && rest[end].Sentence == rest[0].Sentence; end++ {
			if telling[rest[end].Key] {
				keys[rest[end].Key] = true
			}
		}
		if len(keys) > c.shared {
			c.best, c.shared = rest[:end], len(keys)
		}
		rest = rest[end:]
	}
	c.telling = len(telling)
}

func (c *comparison) finding() judge.Finding {
	f := judge.Finding{Support: judge.Supports, Reason: "the passage has its names, numbers and most of its words"}
	if c.best != nil {
		f.Sentence = c.evidence.Sentences[c.best[0].Sentence]
	}
	if reason := c.contradiction(); reason != "" {
		f.Support, f.Reason = judge.Contradicts, reason
	} else if lacking := c.lacking(); lacking != "" {
		f.Support, f.Reason = judge.Silent, fmt.Sprintf("the passage does not mention %q", lacking)
	} else {
		return f
	}
	for i, t := range c.claim.Terms {
		if c.missing[i] && len(f.Missing) < judge.MostMissing && !slices.Contains(f.Missing, t.Text) {
			f.Missing = append(f.Missing, t.Text)
		}
	}
	return f
}

// count returns how many of the claim's terms [from, to) are missing, and how many are missing or found.
func (c *comparison) count(from, to int) (missing, all int) {
	for i := from; i < to; i++ {
		if c.missing[i] {
			missing++
		}
		if c.missing[i] || c.claim.Terms[i].Content() && c.found[i] != text.Absent {
			all++
		}
	}
	return missing, all
}

var opensClause = text.Among("and but who which that where when while after before because")

// lacking returns the name, the number or the words of the claim that the evidence has nothing for, or "".
func (c *comparison) lacking() string {
	terms := c.claim.Terms
	for i, t := range terms {
		if c.missing[i] && isSpecific(t) {
			return c.claim.Spell(text.NameAround(terms, i))
		}
	}
	from := 0
	for to := 1; to <= len(terms); to++ {
		if to < len(terms) && !terms[to].Break() && !opensClause(terms[to].Word) {
			continue
		}
		if missing, all := c.count(from, to); missing >= 2 && 3*missing >= 2*all {
			return terms[from+slices.Index(c.missing[from:], true)].Text
		}
		from = to
	}
	if missing, all := c.count(0, len(terms)); missing > 0 && missing == all || missing >= 2 && 5*missing >= 2*all {
		return terms[slices.Index(c.missing, true)].Text
	}
	return ""
}

// longestCompared bounds the terms of a claim that are each set against a whole sentence.
const longestCompared = 200

// contradiction says how the sentence most like the claim differs from it, if it is about the same thing.
func (c *comparison) contradiction() string {
	if missing, _ := c.count(0, len(c.claim.Terms)); 2*c.shared < c.telling+missing || c.best == nil {
		return ""
	}
	for i := range c.claim.Terms[:min(len(c.claim.Terms), longestCompared)] {
		if at := c.rival(i); at != text.Absent {
			from, to := text.NameAround(c.best, at)
			given := c.evidence.Sentences[c.best[0].Sentence][c.best[from].Start:c.best[to-1].End]
			return fmt.Sprintf("the passage has %q where the claim has %q", given, c.claim.Spell(text.NameAround(c.claim.Terms, i)))
		}
	}
	switch {
	case denies(c.claim.Terms, c.best):
		return "the claim denies what the passage states"
	case denies(c.best, c.claim.Terms):
		return "the passage denies what the claim states"
	default:
		return ""
	}
}

// rival returns where the best sentence has another name, number or opposite word in the place of the claim's term i.
func (c *comparison) rival(i int) int {
	terms, t := c.claim.Terms, c.claim.Terms[i]
	// What is excused, or found in other words, has no rival.
	elsewhere := c.evidence.Has(t.Key) && indexOf(c.best, t) < 0
	if !t.Content() || !c.missing[i] && !elsewhere {
		return text.Absent
	}
	from, to := text.NameAround(terms, i)
	for at, other := range c.best {
		alike := isSpecific(t) && other.Kind == t.Kind && other.Number.Year == t.Number.Year || slices.Contains(t.Rivals(), other.Key)
		if !alike || c.claim.Has(other.Key) {
			continue
		}
		otherFrom, otherTo := text.NameAround(c.best, at)
		before, after := keyAt(terms, from-1) == keyAt(c.best, otherFrom-1), keyAt(terms, to) == keyAt(c.best, otherTo)
		// What the evidence has elsewhere may have been joined to this sentence, so it must fit on both sides.
		if before && after || !elsewhere && (before && from > 0 || after && to < len(terms)) {
			return at
		}
	}
	return text.Absent
}

func keyAt(terms []text.Term, at int) string {
	if at < 0 || at >= len(terms) {
		return ""
	}
	return terms[at].Key
}

// denies reports whether one text negates words that the other has, and the other negates nothing.
func denies(one, other []text.Term) bool {
	var governed []text.Term
	for at, t := range one[:min(len(one), longestCompared)] {
		// The "longer" of "no longer" is part of the negation.
		if t.Content() && t.Word != "longer" && denied(one, at) && len(governed) < 2 {
			governed = append(governed, t)
		}
	}
	lacked := slices.ContainsFunc(governed, func(t text.Term) bool { return indexOf(other, t) < 0 })
	return len(governed) > 0 && !lacked && !slices.ContainsFunc(other, text.Term.Negative)
}

// denied reports whether a negation stands shortly before terms[at], in its clause.
func denied(terms []text.Term, at int) bool {
	const reach = 4
	for i := at; i > max(at-reach, 0) && !terms[i].Break() && terms[i].Word != "but" && terms[i-1].Sentence == terms[at].Sentence; i-- {
		// "Not Venn" is read as a title when it opens a text.
		if terms[i-1].Kind == text.Negation || i == 1 && terms[0].Word == "not" {
			return true
		}
	}
	return false
}
