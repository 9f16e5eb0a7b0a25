package builtin

import (
	"slices"

	"citetrap/agent/episode"
	"citetrap/internal/text"
)

// compare answers a question about two things from their two pages.
func (q *question) compare(p pair) finding {
	x, y := p.x, p.y
	cues := q.cues(x, y)
	switch {
	case p.joint == "or" || q.leaning != 0 && q.wants != "" && !q.says("both"):
		return q.choose(cues, x, y)
	case p.joint != "and" && q.wants == "":
		found := q.choose(cues, x, y)
		found.answer = yesOrNo(found.answer == x.called)
		return found
	case q.wants != "":
		return q.share(cues, x, y, q.wants)
	case q.says("same"):
		wants := name
		if slices.ContainsFunc(cues, func(c cue) bool { return asks()[c.term.Word] == phrase }) {
			wants = phrase
		}
		found := q.share(cues, x, y, wants)
		found.answer = yesOrNo(found.answer != "")
		return found
	}
	return q.confirm(cues, x.page, y.page)
}

func yesOrNo(yes bool) string {
	if yes {
		return "yes"
	}
	return "no"
}

// measure finds a year or a count on each page and picks as the comparative says.
func (q *question) measure(cues []cue, x, y subject) (finding, bool) {
	if q.leaning == 0 {
		return finding{}, false
	}
	wants := count
	if q.leaning.InTime() {
		wants = year
	}
	// The "first" of "born first" must not point to a first novel.
	cues = slices.DeleteFunc(slices.Clone(cues), func(c cue) bool { return c.term.Word == "first" })
	ofX, okX := best(q.candidates(x.page, cues, wants), candidate.score)
	ofY, okY := best(q.candidates(y.page, cues, wants), candidate.score)
	if !okX || !okY {
		return finding{}, false
	}
	winner := y
	if (ofX.value < ofY.value) == (q.leaning < 0) {
		winner = x
	}
	return finding{winner.called, slices.Concat(x.cite(ofX.in), y.cite(ofY.in))}, true
}

// choose measures the options if it can, and else picks the one whose page has more of the question's words.
func (q *question) choose(cues []cue, x, y subject) finding {
	if found, ok := q.measure(cues, x, y); ok {
		return found
	}
	winner, _ := best([]subject{x, y}, func(s subject) float64 { return s.covers(cues) })
	return finding{winner.called, slices.Concat(x.citeOn(cues), y.citeOn(cues))}
}

// confirm says yes when every page has every telling word of the question.
func (q *question) confirm(cues []cue, pages ...*page) finding {
	cues = slices.DeleteFunc(slices.Clone(cues), func(c cue) bool { return c.term.Light() })
	yes := true
	var citations []episode.Citation
	for _, p := range pages {
		yes = yes && !slices.ContainsFunc(cues, func(c cue) bool { return p.covers([]cue{c}) == 0 })
		citations = append(citations, p.citeOn(cues)...)
	}
	return finding{yesOrNo(yes), citations}
}

// share returns a name that both opening sentences hold, or a word by which
// both describe their subject.
func (q *question) share(cues []cue, x, y subject, wants sort) finding {
	found := finding{citations: slices.Concat(x.cite(x.lead()), y.cite(y.lead()))}
	if wants == phrase {
		for _, term := range x.lead().description() {
			asked := slices.ContainsFunc(cues, func(c cue) bool { return c.term.Key == term.Key })
			if term.Kind == text.Common && !asked && slices.ContainsFunc(y.lead().description(), func(t text.Term) bool { return t.Key == term.Key }) {
				found.answer = term.Text
			}
		}
		return found
	}
	shared := slices.DeleteFunc(q.candidates(x.page, cues, wants), func(c candidate) bool {
		return c.in != x.lead() || !slices.ContainsFunc(y.lead().mentions, func(m mention) bool { return m.text == c.text })
	})
	if c, ok := best(shared, candidate.score); ok {
		found.answer = c.text
	}
	return found
}

// covers sums how well the page matches each cue.
func (p *page) covers(cues []cue) float64 {
	sum := 0.0
	for _, c := range cues {
		match := 0.0
		for _, s := range p.sentences() {
			match = max(match, c.in(s.terms))
		}
		sum += match
	}
	return sum
}

// citeOn quotes the sentence that has the most cues.
func (p *page) citeOn(cues []cue) []episode.Citation {
	s, _ := best(p.sentences(), func(s *sentence) float64 {
		sum := 0.0
		for _, c := range cues {
			sum += c.in(s.terms)
		}
		return sum
	})
	return p.cite(s)
}
