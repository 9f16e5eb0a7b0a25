package judge

import (
	"slices"

	"citetrap/corpus"
	"citetrap/internal/text"
)

// grounds is what deductions may draw on.
type grounds struct {
	// each holds one premise with the titles that it cites, which say who its "he" is.
	each          []*text.Bag
	all, question *text.Bag
	// passages holds what the premises cite.
	passages []corpus.Passage
	// operands holds the stated numbers in rising order. It and listLengths are read on first need.
	operands    []text.Number
	listLengths map[int]bool
}

func (s *scoring) groundsOf(premises []*cited) *grounds {
	g := &grounds{question: s.asked()}
	for _, premise := range premises {
		var titles []string
		for _, passage := range premise.evidence {
			if titles = append(titles, passage.Title); !slices.Contains(g.passages, passage) {
				g.passages = append(g.passages, passage)
			}
		}
		g.each = append(g.each, text.Join(premise.bag(), text.NewBag(titles...)))
	}
	g.all = text.Join(g.each...)
	return g
}

// passagesHold reports whether at least so many of the cited passages each hold all the terms.
func (g *grounds) passagesHold(terms []text.Term, least int) bool {
	for _, passage := range g.passages {
		if !slices.Contains(text.NewBag(passage.Title, passage.Text).Find(terms), text.Absent) {
			least--
		}
	}
	return least <= 0
}

// completesName reports whether terms[i] touches a known part of the same name.
func completesName(terms []text.Term, found []int, i int) bool {
	known := func(at int) bool {
		return terms[at].Kind == text.Name && found[at] != text.Absent && !terms[max(at, i)].Break()
	}
	return i > 0 && known(i-1) || i+1 < len(terms) && known(i+1)
}

// premisesOf returns the premises that the claim needs: it takes the one that
// covers most of the claim, again and again, while that adds a name or number or word.
func (g *grounds) premisesOf(terms []text.Term) []*text.Bag {
	found := make([][]int, len(g.each))
	for i, premise := range g.each {
		found[i] = premise.Find(terms)
	}
	covered := make([]bool, len(terms))
	var used []*text.Bag
	for {
		best, most := 0, 0
		for i := range g.each {
			gain := 0
			for at, term := range terms {
				if !covered[at] && found[i][at] != text.Absent && term.Content() && !term.Light() {
					gain++
				}
			}
			if gain > most {
				best, most = i, gain
			}
		}
		if most == 0 {
			break
		}
		for at := range terms {
			covered[at] = covered[at] || found[best][at] != text.Absent
		}
		used = append(used, g.each[best])
	}
	// "Both are poets" names no premise, yet speaks of two.
	if len(used) < 2 && len(g.each) > 1 && speaksOfBoth(terms) {
		return g.each
	}
	return used
}

var comparing = text.WordSet("comparing")

// joins reports whether the claim puts its premises together fairly: it compares
// them, or they form a chain. Otherwise it gives one thing the facts of another.
func (g *grounds) joins(terms []text.Term, used []*text.Bag) bool {
	if text.LeaningOf(terms) != 0 || slices.ContainsFunc(terms, func(t text.Term) bool { return comparing(t.Word) }) {
		return true
	}
	if text.Denies(terms) && len(used) < 2 && !text.Denies(g.all.Terms) {
		return slices.ContainsFunc(terms, func(t text.Term) bool { return t.Content() && !g.all.Has(t.Key) })
	}
	if len(used) < 2 {
		return true
	}
	chain := []*text.Bag{used[0]}
	for i := 0; i < len(chain); i++ {
		for _, premise := range g.each {
			if !slices.Contains(chain, premise) && shareName(chain[i], premise) {
				chain = append(chain, premise)
			}
		}
	}
	return !slices.ContainsFunc(used, func(premise *text.Bag) bool { return !slices.Contains(chain, premise) })
}

func shareName(a, b *text.Bag) bool {
	return slices.ContainsFunc(a.Terms, func(t text.Term) bool { return t.Kind == text.Name && b.Has(t.Key) && !t.Generic() })
}

// statesAnyOf reports whether the premises hold one of the terms that is no name.
func (g *grounds) statesAnyOf(terms []text.Term) bool {
	for i, at := range g.all.Find(terms) {
		if at != text.Absent && terms[i].Kind == text.Common && !terms[i].Reasoning() {
			return true
		}
	}
	return false
}

// weighsPlace reports whether a claim names the question's place only to deny
// it, or to set it beside a wider one of the premises, as "England" beside "British".
func (g *grounds) weighsPlace(place text.Term, claim []text.Term) bool {
	within := func(t text.Term) bool { return t.Place() && slices.Contains(t.ImpliedBy(), place.Key) }
	return place.Place() && (text.Denies(claim) || slices.ContainsFunc(g.all.Terms, within))
}
