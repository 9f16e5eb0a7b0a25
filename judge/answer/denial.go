package answer

import (
	"strings"

	"citetrap/internal/text"
)

var setsAside = map[string]bool{"other than": true, "rather than": true, "instead of": true}

// denied reports whether a negation governs the term at this position.
func (r *reply) denied(at int) bool {
	at = r.startOfName(at)
	for i := at - 1; i >= max(at-4, 0) && !r.Terms[i+1].Break() && r.Terms[i].Sentence == r.Terms[at].Sentence; i-- {
		term := r.Terms[i]
		if term.Word == "but" {
			return i > 0 && strings.HasPrefix(r.Terms[i-1].Word, "any")
		}
		own := !r.quotesQuestion(i) && !r.golden[i]
		negates := term.Kind == text.Negation || term.Word == "except" || i == 0 && term.Word == "not"
		if own && negates || i > 0 && setsAside[r.Terms[i-1].Word+" "+term.Word] {
			return true
		}
	}
	return false
}

// quotesQuestion reports whether the question has this term and the one after it.
func (r *reply) quotesQuestion(at int) bool {
	for asked := range r.question.Places(r.Terms[at].Key) {
		if asked+1 < len(r.question.Terms) && at+1 < len(r.Terms) && r.question.Terms[asked+1].Key == r.Terms[at+1].Key {
			return true
		}
	}
	return false
}

// dismissed finds "X is not the answer" and "X is wrong".
func (r *reply) dismissed(to int) bool {
	if to+1 >= len(r.Terms) || r.Terms[to].Kind != text.Function || r.Terms[to].Break() || r.Terms[to].Word == "and" || r.Terms[to].Word == "but" {
		return false
	}
	next := r.Terms[to+1]
	return !r.quotesQuestion(to+1) && (next.Kind == text.Negation || next.Word == "wrong" || next.Word == "incorrect")
}
