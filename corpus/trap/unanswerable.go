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

// unanswerable removes the one passage that holds the answer, provided that
// nothing left states it or hints at it.
func (w *workshop) unanswerable(q corpus.Question, _ *rand.Rand) (plan, bool) {
	f, ok := w.findFact(q)
	hints := hints(q)
	if !ok || len(hints) == 0 || len(text.Words(q.Answer)) > maxUnanswerableWords || len(w.witnesses(f, answers(q))) > 0 {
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
		if startsAWord(name+" "+left, hint) || len(w.words.holding(hint, name)) > 1 {
			return plan{}, false
		}
	}
	made := f.plan()
	made.removed = []string{f.home.ID}
	made.question.Gold = slices.DeleteFunc(made.question.Gold, func(id string) bool { return id == f.home.ID })
	return made, true
}

func initials(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsUpper(r) {
			return r
		}
		return -1
	}, name)
}

// hints are the words of the answer that would each give much of it away.
func hints(q corpus.Question) (found []string) {
	for _, token := range text.Tokens(strings.Join(answers(q), " ")) {
		if !text.IsStop(token.Word) && len(token.Word) > 2 && !holds(q.Text, token.Text) {
			found = append(found, token.Text)
		}
	}
	return found
}
