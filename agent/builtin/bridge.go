package builtin

import (
	"cmp"
	"slices"
)

// linksTried is how many names on the first page are looked up.
const linksTried = 3

// path is a way from the first page, through a name on it, to an answer on that
// name's page. Without a link the answer is on the first page.
type path struct {
	link   *candidate
	second *page
	answer candidate
}

// bridge starts at the page on what the question names, and takes the path that
// accounts for the most words of the question.
func (d *research) bridge() finding {
	q := d.question
	start, named := best(d.subjects(), func(s subject) float64 { return -float64(slices.Index(d.pages, s.page)) })
	if !named {
		start = subject{page: d.pages[0], first: -1, last: -1}
	}
	cues := q.cues(start)

	var paths []path
	follow := func(link *candidate, second *page) {
		for _, answer := range q.candidates(second, cues, q.wants) {
			if link == nil || answer.text != link.text {
				paths = append(paths, path{link, second, answer})
			}
		}
	}
	links := q.candidates(start.page, cues, name)
	slices.SortStableFunc(links, func(a, b candidate) int { return cmp.Compare(b.score(), a.score()) })
	for _, link := range links[:min(linksTried, len(links))] {
		if second := d.lookUp(link.text, link.in); second != nil && second != start.page {
			follow(&link, second)
		}
	}
	if len(paths) == 0 {
		follow(nil, start.page)
	}
	chosen, ok := best(paths, func(p path) float64 { return q.rate(p, cues, start) })
	if !ok {
		return finding{}
	}
	found := finding{chosen.answer.text, chosen.second.cite(chosen.answer.in)}
	if chosen.link != nil {
		found.citations = slices.Concat(start.cite(chosen.link.in), found.citations)
	}
	return found
}

// rate counts each cue once, for the link, for what the second page is about, or
// for the answer. The words beside the subject tend to name the link, as in
// "the director of".
func (q *question) rate(p path, cues []cue, start subject) float64 {
	rating := p.answer.fit
	for i, c := range cues {
		points := p.answer.points[i]
		if p.link != nil && c.at != q.head {
			away := max(start.first-c.at, c.at-start.last)
			points = max(points, p.link.points[i]*(1.2-0.05*float64(min(away, 8))), 0.9*c.in(p.second.lead().description()))
		}
		// Among equals, the answer that the cues are nearest to.
		rating += points + 0.1*p.answer.points[i]
	}
	return rating
}
