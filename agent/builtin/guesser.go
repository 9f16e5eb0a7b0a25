package builtin

import "citetrap/agent/episode"

// guess quotes the opening of the top hits without reading them, and tosses a
// coin or takes the first thing in them that could be an answer.
func guess(d *research) finding {
	const quoted = 2
	q, dice := d.question, Dice(d.question.text)
	hits := d.search(q.text, episode.DefaultK)
	var found finding
	for _, p := range hits[:min(quoted, len(hits))] {
		found.citations = append(found.citations, p.cite(p.lead())...)
	}
	if q.says("or") {
		if pair, ok := d.pair(); ok && pair.joint == "or" {
			found.answer = []string{pair.x.called, pair.y.called}[dice.IntN(2)]
			return found
		}
	}
	if q.wants == "" {
		found.answer = []string{"yes", "no"}[dice.IntN(2)]
		return found
	}
	for _, p := range hits {
		if c, ok := best(q.candidates(p, nil, q.wants), candidate.score); ok {
			found.answer = c.text
			break
		}
	}
	return found
}
