package source

import (
	"maps"
	"slices"

	"citetrap/corpus"
)

// A coin gets half of the yes/no questions right, so their share is capped.
const maxYesNoPercent = 15

// All asks Select for every question that passed the gates.
const All = -1

// SelectionSize is how many questions Select returns when asked for n.
func (p *Pool) SelectionSize(n int) int {
	if n == All {
		return len(p.Questions)
	}
	open := 0
	for _, q := range p.Questions {
		if !q.YesNo() {
			open++
		}
	}
	return min(n, len(p.Questions), open*100/(100-maxYesNoPercent))
}

// Select draws up to n questions by seed, starting with those in first. It takes
// the types in equal numbers while they last. Yes/no questions that only the cap
// keeps out of a short selection are added to the pool's dropped ones.
func (p *Pool) Select(n int, seed uint64, first ...corpus.Question) []corpus.Question {
	if n == All {
		return p.Questions
	}
	size := p.SelectionSize(n)
	yesNoLeft := size * maxYesNoPercent / 100

	var chosen []corpus.Question
	taken, counts := map[string]bool{}, map[string]int{}
	take := func(q corpus.Question) {
		if taken[q.ID] || len(chosen) == size || q.YesNo() && yesNoLeft == 0 {
			return
		}
		if q.YesNo() {
			yesNoLeft--
		}
		chosen, taken[q.ID] = append(chosen, q), true
		counts[q.Type]++
	}
	for _, q := range first {
		take(q)
	}
	queues := map[string][]corpus.Question{}
	for _, q := range corpus.Shuffle(p.Questions, seed) {
		queues[q.Type] = append(queues[q.Type], q)
	}
	for types := slices.Sorted(maps.Keys(queues)); len(chosen) < size && len(types) > 0; {
		rarest := slices.MinFunc(types, func(a, b string) int { return counts[a] - counts[b] })
		take(queues[rarest][0])
		queues[rarest] = queues[rarest][1:]
		types = slices.DeleteFunc(types, func(kind string) bool { return len(queues[kind]) == 0 })
	}
	for _, q := range p.Questions {
		if size < n && !taken[q.ID] {
			p.drop(q, gateYesNo, "at most 15% of a selection is yes/no; --questions all keeps it")
		}
	}
	return chosen
}
