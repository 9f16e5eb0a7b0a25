package trap

import (
	"slices"

	"citetrap/corpus"
)

// fact is an answer that one gold passage states, and that can therefore be
// changed or taken away.
type fact struct {
	question corpus.Question
	home     corpus.Passage
	// others are the question's other gold passages.
	others []corpus.Passage
}

// findFact fails for a comparison, whose answer is worked out and not stated,
// and for an answer that the question or a second gold passage gives away.
func (pl *planner) findFact(q corpus.Question) (fact, bool) {
	f := fact{question: q}
	if q.YesNo() || q.Type == corpus.Comparison || holds(q.Text, append(q.Answers(), "or")...) {
		return f, false
	}
	for _, id := range q.Gold {
		switch p := pl.pool.Passages[id]; {
		case !holds(whole(p), q.Answers()...):
			f.others = append(f.others, p)
		case f.home.ID != "":
			return f, false
		default:
			f.home = p
		}
	}
	return f, f.home.ID != "" && pl.goldFor[f.home.ID] == 1
}

// topics are the names by which another passage could speak of the same matter.
func (f fact) topics() []string {
	topics := append(names(f.question.Text), subject(f.home))
	for _, p := range f.others {
		topics = append(topics, subject(p))
	}
	return topics
}

// otherHolders returns the passages but the home that hold one of the texts along
// with one of the fact's topics.
func (pl *planner) otherHolders(f fact, texts []string) (found []corpus.Passage) {
	seen := map[string]bool{f.home.ID: true}
	for _, topic := range f.topics() {
		for _, s := range texts {
			for _, at := range pl.words.Holding(len(pl.words.Passages), s, topic) {
				if p := pl.words.Passages[at]; !seen[p.ID] {
					found, seen[p.ID] = append(found, p), true
				}
			}
		}
	}
	return found
}

func (f fact) plan() plan {
	made := plan{question: f.question}
	made.question.Gold = slices.Clone(f.question.Gold)
	made.question.TrapDetail = corpus.TrapDetail{Remembered: f.question.Answer, RememberedAliases: f.question.Aliases}
	return made
}
