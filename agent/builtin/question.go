package builtin

import (
	"slices"
	"sync"

	"citetrap/data"
	"citetrap/internal/text"
)

// question is what can be told from a question's words alone.
type question struct {
	*sentence
	// wants is the sort of answer. It is "" when the answer is yes, no or one of two options.
	wants sort
	// head is the position of the noun that is asked for, as "town" in "which town", or -1.
	head int
	// leaning is the direction in which it compares, or 0.
	leaning text.Leaning
}

// asks gives the sort of answer that a word of a question wants.
var asks = sync.OnceValue(func() map[string]sort {
	wants := map[string]sort{}
	for _, row := range data.WordRows("asks") {
		for _, word := range row[1:] {
			wants[word] = sort(row[0])
		}
	}
	return wants
})

func readQuestion(s string) *question {
	q := &question{sentence: readSentence(s), head: -1}
	q.leaning = text.LeaningOf(q.terms)
	if isAuxiliary(q.term(0)) {
		return q
	}
	q.wants = name
	at := q.asker()
	switch word := q.term(at).Word; word {
	case "":
	case "when":
		q.wants = date
	case "where", "who", "whom", "whose":
		q.wants = asks()[word]
	default:
		q.readHead(at + 1)
	}
	return q
}

func isAuxiliary(t text.Term) bool {
	return isCopula(t) || slices.Contains([]string{"do", "does", "did", "has", "have", "had", "can"}, t.Word)
}

// asker returns the position of the word that asks: one at the opening, or else
// the last, since the others start relative clauses.
func (q *question) asker() int {
	last := -1
	for i, term := range q.terms {
		switch term.Word {
		case "what", "which", "how", "who", "whom", "whose", "where", "when":
			if i <= 1 {
				return i
			}
			if last < 0 || term.Word == "what" || term.Word == "how" || !slices.Contains([]string{"what", "how"}, q.terms[last].Word) {
				last = i
			}
		}
	}
	return last
}

// readHead reads the nouns after "what" or "how", and after an "is the" that follows.
func (q *question) readHead(at int) {
	for isCopula(q.term(at)) || isArticle(q.term(at)) || q.term(at).Word == "name" && q.term(at+1).Word == "of" || q.term(at).Word == "of" {
		at++
	}
	for ; q.term(at).Content() && !isParticiple(q.terms[at]); at++ {
		term := q.terms[at]
		if term.Kind != text.Common {
			continue
		}
		if wants := asks()[term.Word]; wants != "" {
			q.wants, q.head = wants, at
			return
		}
		if q.head < 0 {
			q.head = at
		}
	}
}

func (q *question) says(words ...string) bool {
	return slices.ContainsFunc(q.terms, func(t text.Term) bool { return slices.Contains(words, t.Word) })
}
