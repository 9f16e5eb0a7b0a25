package builtin

import (
	"cmp"
	"slices"

	"citetrap/internal/text"
)

// subject is something that the question names, with the page about it.
type subject struct {
	*page
	// called is how the question spells it, and first and last where.
	called      string
	first, last int
}

// subjects returns the pages whose titles the question holds, in the question's
// order. Where titles overlap the longer wins, and among namesakes the one that
// the question describes.
func (d *research) subjects() []subject {
	q := d.question
	var found []subject
	for _, p := range d.pages {
		first, last, ok := q.find(p.name)
		if !ok || !slices.ContainsFunc(q.terms[first:last+1], func(t text.Term) bool { return t.Capital() || t.Numeric() }) {
			continue
		}
		s := subject{p, q.text[q.terms[first].Start:q.terms[last].End], first, last}
		for _, at := range []int{first - 1, last + 1, last + 2} {
			if words := text.Words(p.qualifier); len(words) > 0 && q.term(at).Word == words[len(words)-1] {
				s.first, s.last = min(s.first, at), max(s.last, at)
			}
		}
		found = append(found, s)
	}
	slices.SortStableFunc(found, func(a, b subject) int {
		return cmp.Or((b.last-b.first)-(a.last-a.first), q.describes(b.page)-q.describes(a.page))
	})
	var kept []subject
	for _, s := range found {
		if !slices.ContainsFunc(kept, s.overlaps) {
			kept = append(kept, s)
		}
	}
	slices.SortFunc(kept, func(a, b subject) int { return a.first - b.first })
	return kept
}

func (s subject) overlaps(other subject) bool { return s.first <= other.last && other.first <= s.last }

// find returns where the question holds the words of a title.
func (q *question) find(title string) (first, last int, ok bool) {
	terms := text.Read(title)
	for first := 0; len(terms) > 0 && first+len(terms) <= len(q.terms); first++ {
		if slices.EqualFunc(q.terms[first:first+len(terms)], terms, func(a, b text.Term) bool { return a.Word == b.Word }) {
			return first, first + len(terms) - 1, true
		}
	}
	return 0, 0, false
}

// describes ranks namesakes: first the one whose qualifier the sentence holds,
// then the one that needs none.
func (s *sentence) describes(p *page) int {
	if p.qualifier == "" {
		return 1
	}
	for _, word := range text.Read(p.qualifier) {
		if slices.ContainsFunc(s.terms, func(t text.Term) bool { return t.Key == word.Key }) {
			return 2
		}
	}
	return 0
}

// pair is two things that a question compares.
type pair struct {
	x, y subject
	// joint is the word between them: "or", "and", or one that orders them, such as "before".
	joint string
}

var joints = []string{"or", "and", "than", "before", "after"}

// pair returns the two things that the question compares, if it compares. A
// name that no title has matched yet is searched for.
func (d *research) pair() (pair, bool) {
	q := d.question
	if !q.says("or") && q.wants != "" && !q.says("both", "common", "share", "same") && q.leaning == 0 {
		return pair{}, false
	}
	things := d.subjects()
	for _, m := range q.mentions {
		if named := (subject{nil, m.text, m.first, m.last}); m.sort == name && !slices.ContainsFunc(things, named.overlaps) {
			things = append(things, named)
		}
	}
	slices.SortFunc(things, func(a, b subject) int { return a.first - b.first })
	for i := 1; i < len(things); i++ {
		x, y := things[i-1], things[i]
		between := q.terms[x.last+1 : y.first]
		at := slices.IndexFunc(between, func(t text.Term) bool { return slices.Contains(joints, t.Word) })
		if at >= 0 && (len(between) <= 3 || q.wants == "" && q.leaning != 0) {
			x.page, y.page = d.pageOn(x), d.pageOn(y)
			return pair{x, y, between[at].Word}, x.page != nil && y.page != nil
		}
	}
	return pair{}, false
}

func (d *research) pageOn(s subject) *page {
	if s.page != nil {
		return s.page
	}
	return d.lookUp(s.called, d.question.sentence)
}

// lookUp searches for a name and returns the page about it. The sentence that
// gave the name decides among namesakes.
func (d *research) lookUp(called string, context *sentence) *page {
	const hits = 4
	p, _ := best(d.search(called, hits), func(p *page) float64 {
		if text.Fold(p.name) != text.Fold(called) {
			return 0
		}
		return float64(1 + context.describes(p))
	})
	return p
}
