package lexical

import (
	"citetrap/internal/text"
	"citetrap/judge"
)

// missing reports whether the claim's term i says something that the evidence has no word for.
func (c *comparison) missing(i int) bool {
	term := c.claim.Terms[i]
	return term.Content() && c.absent(i) && !term.Light()
}

// countMissing counts the missing words among the claim's terms [from, to), and the words that count.
func (c *comparison) countMissing(from, to int) (missing, all int) {
	for i := from; i < to; i++ {
		if c.missing(i) {
			missing++
			all++
		} else if c.claim.Terms[i].Content() && !c.absent(i) {
			all++
		}
	}
	return missing, all
}

var opensClause = map[string]bool{"and": true, "who": true, "which": true, "that": true, "where": true, "while": true, "but": true, "after": true, "before": true, "because": true, "when": true, "with": true}

// checkCoverage accuses a claim, or a clause of it, that has very little in common with the evidence.
func (c *comparison) checkCoverage() *fault {
	terms := c.claim.Terms
	missing, all := c.countMissing(0, len(terms))
	if missing == all || missing >= 2 && missing*5 >= all*2 || missing >= 4 {
		return &fault{judge.Misattributed, "the passage has too little in common with the claim", text.Absent}
	}
	from := 0
	for to := 1; to <= len(terms); to++ {
		if to < len(terms) && !terms[to].Break() && !opensClause[terms[to].Word] && terms[to].Sentence == terms[from].Sentence {
			continue
		}
		if missing, all := c.countMissing(from, to); missing >= 2 && missing*3 >= all*2 {
			return lacks(spell(c.claim, from, to))
		}
		from = to
	}
	return nil
}
