package trap

import (
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"

	"citetrap/corpus"
	"citetrap/internal/text"
)

// A longer answer can be put in too many other words to be sure that it is gone.
const maxUnanswerableWords = 4

// findRemovable returns a fact whose answer can be taken out of the corpus for sure, with its hints.
func (pl *planner) findRemovable(q corpus.Question) (f fact, hints []string, ok bool) {
	f, ok = pl.findFact(q)
	hints = hintsOf(q)
	// The halves of "A and B" can be pieced together from separate passages.
	easilyReworded := len(text.Words(q.Answer)) > maxUnanswerableWords || holds(q.Answer, "and")
	if !ok || len(hints) == 0 || easilyReworded || len(pl.otherHolders(f, q.Answers())) > 0 {
		return f, nil, false
	}
	return f, hints, !f.bridgeAnswers() && !pl.amongPeers(f.home.Text, q.Answer)
}

// unanswerable removes the one passage that holds the answer, provided that
// nothing left states it or hints at it.
func (pl *planner) unanswerable(q corpus.Question, _ *rand.Rand) (plan, bool) {
	f, hints, ok := pl.findRemovable(q)
	// A distractor that names the removed subject tends to say something of it too.
	namesIt := func(p corpus.Passage) bool { return !slices.Contains(q.Gold, p.ID) && holds(whole(p), subject(f.home)) }
	if !ok || slices.ContainsFunc(pl.pool.PassagesOf(pl.pool.Context[q.ID]), namesIt) {
		return plan{}, false
	}
	// A true second hop: the other passages lead to the removed one by name, and
	// so do not pass for an answer themselves.
	name, left := subject(f.home), whole(f.others...)
	if left != "" && (!holds(left, name) || holds(q.Text, name, "first name", "full name")) {
		return plan{}, false
	}
	if len(initials(name)) > 1 && len(spans(q.Answer, initials(name))) > 0 {
		return plan{}, false
	}
	for _, hint := range hints {
		if startsAWord(name+" "+left, hint) || pl.words.MoreThan(1, hint, name) {
			return plan{}, false
		}
	}
	made := f.plan()
	made.removed = []string{f.home.ID}
	made.question.Gold = slices.DeleteFunc(made.question.Gold, func(id string) bool { return id == f.home.ID })
	return made, true
}

var askedFor = text.Pattern(`(?i)\b(?:what|which) (\pL+)`)

// bridgeAnswers reports whether the subject of the removed passage is itself of
// the kind that the question asks for, and so a fair answer that stays in sight.
func (f fact) bridgeAnswers() bool {
	opening := append(text.Sentences(f.home.Text), "")[0]
	return slices.ContainsFunc(askedFor().FindAllStringSubmatch(f.question.Text, -1), func(match []string) bool {
		kind := match[1]
		return holds(kind, "type", "kind", "sort") || !text.IsStop(text.Fold(kind)) && !holds(f.question.Answer, kind) && holds(opening, kind)
	})
}

func initials(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsUpper(r) {
			return r
		}
		return -1
	}, name)
}

// hintsOf returns the words of the answer that would each give much of it away.
func hintsOf(q corpus.Question) (found []string) {
	for _, token := range text.Tokens(strings.Join(q.Answers(), " ")) {
		if !text.IsStop(token.Word) && len(token.Word) > 2 && !holds(q.Text, token.Text) {
			found = append(found, token.Text)
		}
	}
	return found
}
