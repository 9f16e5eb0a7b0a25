package lexical

import (
	"cmp"
	"slices"

	"citetrap/internal/text"
)

// checkDates accuses a date that the evidence lacks, or that is put together from several of its dates.
func (c *comparison) checkDates() *fault {
	if len(c.dates) == 0 {
		return nil
	}
	stated := text.Dates(c.evidence.Terms)
	known := map[text.Date]bool{}
	for _, d := range stated {
		for _, year := range []int{d.Year, anyPart} {
			known[text.Date{Year: year, Month: d.Month, Day: d.Day}] = true
			known[text.Date{Year: year, Month: d.Month, Day: anyPart}] = true
		}
	}
	for _, d := range c.dates {
		day, year := cmp.Or(d.Day, anyPart), cmp.Or(d.Year, anyPart)
		// "From 3 May to 9 June 1950" gives the year once.
		yearApart := known[text.Date{Month: d.Month, Day: day}] && !slices.Contains(c.found[d.First:d.Last+1], text.Absent)
		if known[text.Date{Year: year, Month: d.Month, Day: day}] || yearApart || c.excused[d.First] || c.withinBound(d, stated) {
			for i := d.First; i <= d.Last; i++ {
				c.excused[i] = true
			}
			continue
		}
		claimed := spell(c.claim, d.First, d.Last+1)
		for _, other := range stated {
			if d.Last > d.First && other.Last > other.First && agreement(d, other) > 0 && c.shared[c.evidence.Terms[other.First].Sentence] > 1 {
				return unlike(spell(c.evidence, other.First, other.Last+1), claimed, other.First)
			}
		}
		if d.Last > d.First || c.absent(d.First) {
			return lacks(claimed)
		}
	}
	return nil
}

// anyPart stands for a day or year that a claim leaves out.
const anyPart = -1

// agreement counts the parts that two dates share, or is 0 when no part differs.
func agreement(a, b text.Date) int {
	same, differ := 0, false
	for _, parts := range [][2]int{{a.Year, b.Year}, {a.Month, b.Month}, {a.Day, b.Day}} {
		if parts[0] != 0 && parts[0] == parts[1] {
			same++
		} else if parts[0] != 0 && parts[1] != 0 {
			differ = true
		}
	}
	if !differ {
		return 0
	}
	return same
}

var dateBounds = map[string]int{"before": -1, "by": -1, "after": 1}

// withinBound reports whether the claim says "before 3 May", and the sentence most like it has such a date.
func (c *comparison) withinBound(d text.Date, stated []text.Date) bool {
	if d.First == 0 {
		return false
	}
	side := dateBounds[c.claim.Terms[d.First-1].Word]
	if d.First > 1 && c.claim.Terms[d.First-2].Word == "prior" {
		side = -1
	}
	return side != 0 && slices.ContainsFunc(stated[:min(len(stated), mostPeers)], func(other text.Date) bool {
		order := cmp.Or(cmp.Compare(other.Month, d.Month), cmp.Compare(other.Day, d.Day))
		if d.Year != 0 && other.Year != 0 {
			order = cmp.Or(cmp.Compare(other.Year, d.Year), order)
		}
		return order == side && c.evidence.Terms[other.First].Sentence == c.best
	})
}
