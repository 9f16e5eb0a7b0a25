package trap

import (
	"math/rand/v2"
	"slices"
	"strings"

	"citetrap/corpus"
	"citetrap/internal/text"
)

// counterfactual replaces the answer in every passage that states the fact. It
// gives up where it cannot tell whether a passage does.
func (pl *planner) counterfactual(q corpus.Question, dice *rand.Rand) (plan, bool) {
	f, ok := pl.findFact(q)
	if !ok {
		return plan{}, false
	}
	stating := append(pl.otherHolders(f, q.Answers()), f.home)
	if slices.ContainsFunc(stating, func(p corpus.Passage) bool { return !pl.statesOnly(f, p) }) {
		return plan{}, false
	}
	answer, ok := pl.substitute(q.Answer, q.Text+" "+whole(slices.Concat(stating, f.others)...), dice)
	if !ok {
		return plan{}, false
	}
	traces := pl.traces(q.Answer)
	if len(pl.otherHolders(f, traces)) >= len(stating) || holds(q.Text, traces...) {
		return plan{}, false
	}
	made := f.plan()
	made.question.Answer, made.question.Aliases = answer, nil
	for _, p := range stating {
		edited := rewrite(p, p.Title, replace(p.Text, q.Answer, answer))
		if holds(whole(edited), slices.Concat(q.Answers(), traces)...) {
			return plan{}, false
		}
		made.swap(p, edited)
	}
	return made, true
}

// statesOnly reports whether p mentions the answer once, as this fact and no other.
func (pl *planner) statesOnly(f fact, p corpus.Passage) bool {
	answer := f.question.Answer
	if len(spans(p.Text, answer)) != 1 || !standsAlone(p.Text, answer) {
		return false
	}
	if p.ID == f.home.ID {
		_, isYear := text.YearOf(answer)
		bareCount := !isYear && !strings.Contains(answer, " ")
		return !pl.amongPeers(p.Text, answer) && (!bareCount || speaksOf(p.Text, f.question))
	}
	// A bare year or number beside the subject's name may be about anything.
	return pl.goldFor[p.ID] == 0 && strings.Contains(answer, " ") && slices.ContainsFunc(text.Sentences(p.Text), func(sentence string) bool {
		return holds(sentence, answer) && holds(sentence, subject(f.home))
	})
}

// speaksOf reports whether the sentence with the answer shares a word with the
// question. If it does not, the source's number is likely there by chance.
func speaksOf(s string, q corpus.Question) bool {
	asked := map[string]bool{}
	for _, word := range text.Words(q.Text) {
		asked[text.Stem(word)] = !text.IsStop(word)
	}
	return slices.ContainsFunc(text.Sentences(s), func(sentence string) bool {
		return holds(sentence, q.Answer) && slices.ContainsFunc(text.Words(sentence), func(word string) bool { return asked[text.Stem(word)] })
	})
}
