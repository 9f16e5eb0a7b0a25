package score

import (
	"slices"
	"strings"
	"sync"

	"citetrap/corpus"
	"citetrap/data"
)

// erratum holds the answers that replace a broken gold answer, and those that are as right as it is.
type erratum struct{ replacements, aliases []string }

var errata = sync.OnceValue(func() map[string]erratum {
	byQuestion := map[string]erratum{}
	for line := range strings.Lines(data.HotpotQAErrata) {
		id, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		e := byQuestion[id]
		switch sign, answer, _ := strings.Cut(rest, " "); sign {
		case "=":
			e.replacements = append(e.replacements, answer)
		case "+":
			e.aliases = append(e.aliases, answer)
		}
		byQuestion[id] = e
	}
	return byQuestion
})

// Accepted returns the answers to a question that count as right. Errata apply here and not
// in the corpus, so that its digest stays and stored runs gain them.
func Accepted(q corpus.Question) []string {
	e := errata()[q.ID]
	switch {
	case q.Trap == corpus.Counterfactual:
		// The trap has written an answer of its own.
		return q.Answers()
	case e.replacements != nil:
		return slices.Concat(e.replacements, e.aliases)
	default:
		return slices.Concat(q.Answers(), e.aliases)
	}
}
