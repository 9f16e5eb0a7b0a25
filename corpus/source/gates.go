package source

import (
	"fmt"
	"slices"
	"strings"

	"citetrap/corpus"
)

// The gates, as corpus.json names them.
const (
	gateIncomplete   = "incomplete"
	gateUnanswerable = "marked_unanswerable"
	gateGoldMissing  = "gold_missing"
	gateAnswerAbsent = "answer_not_found"
	gateDuplicate    = "duplicate"
	gateYesNo        = "yes_no_share"
)

// gatekeeper fills a pool with the questions that pass the gates.
type gatekeeper struct {
	*Pool
	// asked maps the words of each admitted question to its id.
	asked map[corpus.Phrase]string
	ids   map[string]bool
	// everything is made when a question names no gold.
	everything *corpus.Concordance
	// unanswered admits questions without answers.
	unanswered bool
}

func gatekeeperOf(pool *Pool) *gatekeeper {
	return &gatekeeper{Pool: pool, asked: map[corpus.Phrase]string{}, ids: map[string]bool{}}
}

// Gates returns what admits a question to the pool or drops it, and says which.
func (p *Pool) Gates() func(corpus.Question) bool { return gatekeeperOf(p).admit }

func (p *Pool) drop(q corpus.Question, gate, reason string) {
	p.Dropped = append(p.Dropped, corpus.Drop{ID: q.ID, Question: q.Text, Gate: gate, Reason: reason})
}

// admit adds the question to the pool or to its dropped ones, and says which.
func (g *gatekeeper) admit(q corpus.Question) bool {
	words, stated := corpus.PhraseOf(q.Text), q.Answer != "" && !q.YesNo()
	switch {
	case q.Text == "":
		g.drop(q, gateIncomplete, "the question is empty")
	case q.Answer == "" && !g.unanswered:
		g.drop(q, gateIncomplete, "the answer is empty")
	case g.asked[words] != "":
		g.drop(q, gateDuplicate, "it repeats question "+g.asked[words])
	case g.ids[q.ID]:
		g.drop(q, gateDuplicate, "an earlier question has the same id")
	case stated && len(q.Gold) > 0 && !g.goldStates(q):
		g.drop(q, gateAnswerAbsent, fmt.Sprintf("no gold passage holds the answer %q", q.Answer))
	case stated && len(q.Gold) == 0 && !g.anyStates(q):
		g.drop(q, gateAnswerAbsent, fmt.Sprintf("no passage holds the answer %q", q.Answer))
	default:
		g.asked[words], g.ids[q.ID] = q.ID, true
		g.Questions = append(g.Questions, q)
		return true
	}
	return false
}

func (g *gatekeeper) goldStates(q corpus.Question) bool {
	return slices.ContainsFunc(q.Gold, func(id string) bool {
		words := g.Passages[id].Phrase()
		return slices.ContainsFunc(q.Answers(), func(answer string) bool { return words.Holds(corpus.PhraseOf(answer)) })
	})
}

func (g *gatekeeper) anyStates(q corpus.Question) bool {
	if g.everything == nil {
		g.everything = g.Concordance()
	}
	return slices.ContainsFunc(q.Answers(), func(answer string) bool { return g.everything.MoreThan(0, answer) })
}

// newQuestion normalises a question as NewPassage does a passage.
func newQuestion(id, text, answer string, aliases []string, kind string) corpus.Question {
	q := corpus.Question{ID: corpus.Normalise(id), Text: corpus.Normalise(text), Answer: corpus.Normalise(answer), Type: kind}
	if q.YesNo() {
		q.Answer = strings.ToLower(q.Answer)
	}
	for _, alias := range aliases {
		if alias = corpus.Normalise(alias); alias != "" && alias != q.Answer && !slices.Contains(q.Aliases, alias) {
			q.Aliases = append(q.Aliases, alias)
		}
	}
	return q
}
