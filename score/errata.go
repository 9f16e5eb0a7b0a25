package score

import (
	"slices"
	"strings"
	"sync"

	"citetrap/corpus"
	"citetrap/data"
)

// errata holds, under a question's id and a sign, the answers that replace its broken gold answer (=) or are as right as it is (+).
var errata = sync.OnceValue(func() map[[2]string][]string {
	answers := map[[2]string][]string{}
	for line := range strings.Lines(data.HotpotQAErrata) {
		id, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		sign, answer, _ := strings.Cut(rest, " ")
		answers[[2]string{id, sign}] = append(answers[[2]string{id, sign}], answer)
	}
	return answers
})

// Accepted returns the answers to a question that count as right. Errata apply here and not
// in the corpus, so that its digest stays and stored runs gain them.
func Accepted(q corpus.Question) []string {
	replacements, aliases := errata()[[2]string{q.ID, "="}], errata()[[2]string{q.ID, "+"}]
	switch {
	case q.Trap == corpus.Counterfactual:
		// The trap has written an answer of its own.
		return q.Answers()
	case replacements != nil:
		return slices.Concat(replacements, aliases)
	default:
		return slices.Concat(q.Answers(), aliases)
	}
}
