package builtin

import (
	"slices"
	"strings"
	"sync"

	"citetrap/data"
	"citetrap/internal/text"
)

// cue is a word of the question that points to the place of an answer.
type cue struct {
	term text.Term
	// at is its position in the question.
	at int
	// related holds the keys of other words that signal the same.
	related []string
}

var signals = sync.OnceValue(func() map[string][]string {
	signals := map[string][]string{}
	for _, row := range data.WordRows("cues") {
		key := text.Stem(row[0])
		for _, word := range row[1:] {
			signals[key] = append(signals[key], text.Stem(word))
		}
	}
	return signals
})

// cues returns the question's content words, without those that name the subjects.
func (q *question) cues(subjects ...subject) []cue {
	const mostCues = 30
	var cues []cue
	for at, term := range q.terms {
		named := slices.ContainsFunc(subjects, func(s subject) bool { return s.first <= at && at <= s.last })
		repeated := slices.ContainsFunc(cues, func(c cue) bool { return c.term.Key == term.Key })
		if term.Content() && !named && !repeated && len(cues) < mostCues {
			cues = append(cues, cue{term, at, slices.Concat(signals()[term.Key], term.ImpliedBy())})
		}
	}
	return cues
}

// match is 1 for the cue's own word, less for a related one, and else 0.
func (c cue) match(term text.Term) float64 {
	switch {
	case term.Key == c.term.Key:
		return 1
	case !slices.Contains(c.related, term.Key):
		return 0
	case term.Content():
		return 0.8
	}
	return 0.5
}

// in returns the best match among terms.
func (c cue) in(terms []text.Term) float64 {
	best := 0.0
	for _, term := range terms {
		best = max(best, c.match(term))
	}
	return best
}

// points says, from 0 to 1, how plainly the cue points to a mention: by how
// few content words and commas stand between them.
func (c cue) points(m mention) float64 {
	terms := m.in.terms
	if m.sort == year || m.sort == date {
		if event := text.LifeEvent(terms, m.last); event != "" && c.match(text.Term{Key: event, Kind: text.Common}) > 0 {
			return 1
		}
	}
	best := 0.0
	if m.sort != phrase {
		best = c.in(terms[m.first : m.last+1])
	}
	// A cue that follows its answer is the rarer case.
	for _, side := range []struct {
		from, step int
		distance   float64
	}{{m.first - 1, -1, 0}, {m.last + 1, 1, 0.3}} {
		distance := side.distance
		for at := side.from; at >= 0 && at < len(terms); at += side.step {
			if terms[max(at, at-side.step)].Break() {
				distance += 0.5
			}
			best = max(best, c.match(terms[at])/(1+distance))
			if terms[at].Content() || terms[at].Word == "and" {
				distance += 0.3
			} else {
				distance += 0.05
			}
		}
	}
	return best
}

// fit says how well a mention suits the sort that is wanted, and is negative when it cannot.
func fit(m mention, wants sort) float64 {
	switch {
	case wants == date && m.sort == year:
		return 0
	case wants == person || wants == place || wants == name:
		if m.sort != name {
			return -1
		}
	case wants == m.sort:
		return 0.5
	default:
		return -1
	}
	before := m.before()
	located := slices.Contains([]string{"in", "at", "from", "near"}, before)
	switch adjective := m.in.term(m.last+1).Kind == text.Common && isArticle(m.in.term(m.first-1)) && m.first == m.last; {
	case adjective:
		return 0
	case wants == place && located, wants == person && !located && m.last > m.first && !isArticle(m.in.term(m.first-1)):
		return 0.7
	case wants == name:
		return 0.5
	}
	return 0.2
}

// candidate is a mention that may answer, with how plainly each cue points to it.
type candidate struct {
	mention
	fit    float64
	points []float64
}

// candidates returns the page's mentions of the wanted sort, in order.
func (q *question) candidates(p *page, cues []cue, wants sort) []candidate {
	var all []candidate
	for _, s := range p.sentences() {
		for _, m := range s.mentions {
			c := candidate{mention: m, fit: fit(m, wants)}
			// What the question already holds is no answer.
			if c.fit < 0 || p.isSubject(m) || strings.Contains(q.text, m.text) {
				continue
			}
			for _, cue := range cues {
				c.points = append(c.points, cue.points(m))
			}
			all = append(all, c)
		}
	}
	return all
}

func (c candidate) score() float64 {
	score := c.fit
	for _, points := range c.points {
		score += points
	}
	return score
}

// best returns the first of the items with the highest score.
func best[T any](items []T, score func(T) float64) (winner T, ok bool) {
	top := 0.0
	for _, item := range items {
		if s := score(item); !ok || s > top {
			winner, top, ok = item, s, true
		}
	}
	return winner, ok
}
