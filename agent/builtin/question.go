package builtin

import (
	"slices"
	"strings"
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
	// comparative is the row of comparatives.txt that a word of the question is in, or "".
	comparative string
}

// headings maps each word of a list to the first word of its row.
func headings(list string) func() map[string]string {
	return sync.OnceValue(func() map[string]string {
		heading := map[string]string{}
		for _, row := range data.WordRows(list) {
			for _, word := range row[1:] {
				heading[word] = row[0]
			}
		}
		return heading
	})
}

var (
	asks         = headings("asks")
	comparatives = headings("comparatives")
)

func readQuestion(s string) *question {
	q := &question{sentence: readSentence(s), head: -1}
	for _, term := range q.terms {
		// The last one counts, so that "more recently" is about time.
		if side := comparatives()[term.Word]; side != "" && !term.Capital() {
			q.comparative = side
		}
	}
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
		q.wants = sort(asks()[word])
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
			q.wants, q.head = sort(wants), at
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

// gives reports whether the question already holds the mention, which is then no answer.
func (q *question) gives(m mention) bool {
	return strings.Contains(q.text, m.text)
}
