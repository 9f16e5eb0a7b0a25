package answer

import (
	"slices"
	"strings"

	"citetrap/internal/text"
)

var hedges = map[string]bool{"maybe": true, "perhaps": true, "possibly": true, "alternatively": true, "otherwise": true, "else": true}

// hedged reports whether the reply goes on from one guess to another.
func (r *reply) hedged() bool {
	guessed := false
	for i, term := range r.Terms {
		couldAlso := i > 0 && term.Word == "also" && slices.Contains([]string{"could", "might", "may"}, r.Terms[i-1].Word)
		if guessed && !r.asked[i] && (hedges[term.Word] && !term.Capital() || hedges[term.Word] && term.Start == 0 || couldAlso) {
			return true
		}
		guessed = guessed || term.Kind > text.Common || term.Content() && !r.asked[i] && !hedges[term.Word] && !term.Light()
	}
	return false
}

// offersOther reports whether "or" or a slash joins the answer at [from, to) to something new.
func (r *reply) offersOther(from, to int) bool {
	for at := 1; at < len(r.Terms); at++ {
		term := r.Terms[at]
		slash := (term.Gap == "/" || term.Gap == "|") && !isFigure(term) || term.Gap == "/" && term.Number.Year && r.Terms[at-1].Number.Year
		if term.Word != "or" && !slash || at < from-longestOption/2 || at > r.endOfName(to-1)+longestOption/2 {
			continue
		}
		if slices.Contains(r.novel[max(at-2, 0):min(at+3, len(r.Terms))], true) && (at > from-3 && at < to+4 || r.bare()) {
			return true
		}
	}
	return false
}

// bare reports whether the reply is only names, figures or nouns: no sentence.
func (r *reply) bare() bool {
	return !slices.ContainsFunc(r.Terms, func(t text.Term) bool {
		return t.Kind == text.Function && !t.Capital() && !slices.Contains([]string{"and", "or", "of", "the", "a", "s"}, t.Word)
	})
}

// listed reports whether the answer at [from, to) is one item of a list of its like.
func (r *reply) listed(from, to int) bool {
	own := r.Terms[to-1]
	if isFigure(own) {
		return false
	}
	from, to = r.startOfName(from), r.endOfName(to-1)
	bare := r.bare()
	like := func(at int) bool {
		if at < 0 || at >= len(r.Terms) || !r.novel[at] || isFigure(r.Terms[at]) || r.Terms[at].Generic() {
			return false
		}
		return r.Terms[at].Kind == own.Kind && (own.Kind == text.Name || bare) || bare && r.Terms[at].Capital() == own.Capital()
	}
	parted := func(at int) bool {
		return at > 0 && at < len(r.Terms) && (strings.ContainsAny(r.Terms[at].Gap, ",;&") || bare && r.Terms[at].Sentence != r.Terms[at-1].Sentence)
	}
	next := to
	for next < len(r.Terms) && next < to+2 && (r.Terms[next].Word == "and" || r.Terms[next].Word == "the") {
		next++
	}
	switch {
	case next > to && r.Terms[to].Word == "and" && like(next), from > 1 && r.Terms[from-1].Word == "and" && like(from-2):
		return true
	case parted(to) && like(to) && !r.narrows(to-1, to), parted(from) && like(from-1) && !r.narrows(from-1, from):
		return true
	default:
		return bare && r.strung(from, to)
	}
}

// strung reports whether a name has grown by more than a fuller form can, as "Oslo Rome Lima" has.
func (r *reply) strung(from, to int) bool {
	added, places := 0, 0
	for at := from; at < to; at++ {
		if r.novel[at] && !r.Terms[at].Generic() {
			added++
		}
		if r.Terms[at].Place() && (at == from || !r.narrows(at-1, at)) {
			places++
		}
	}
	return added > 3 || added > 0 && places > 1
}

var placeWords = text.WordSet("whereabouts")

// narrows reports whether the terms on the two sides of a comma are a place and the region around it.
func (r *reply) narrows(inner, outer int) bool {
	a, b := r.Terms[inner], r.Terms[outer]
	if a.Place() && b.Place() {
		return slices.Contains(b.ImpliedBy(), a.Key)
	}
	if strings.Contains(b.Gap, ";") || a.Place() && !r.Terms[r.endOfName(outer)-1].Generic() {
		return false
	}
	commas := 0
	for _, term := range r.Terms[r.startOfName(inner):r.sentenceEnd(outer)] {
		if term.Gap == "," && term.Kind == text.Name && !term.Place() {
			commas++
		}
	}
	asksPlace := slices.ContainsFunc(r.question.Terms, func(t text.Term) bool { return placeWords(t.Word) })
	return b.Place() || b.Acronym() || commas <= 1 && (asksPlace || !r.bare())
}

// addsFigure reports whether the sentence with a gold number holds another of its kind.
func (r *reply) addsFigure(gold []text.Term, at int) bool {
	if slices.ContainsFunc(gold, func(t text.Term) bool { return t.Kind == text.Name }) {
		return false
	}
	dated := map[int]bool{}
	for _, date := range text.Dates(r.Terms) {
		for i := date.First; i <= date.Last; i++ {
			dated[i] = true
		}
	}
	bare := r.bare()
	for i, other := range r.Terms {
		if !r.novel[i] || !isFigure(other) || !bare && (other.Sentence != r.Terms[at].Sentence || max(i-at, at-i) > 3) || strings.Contains(other.Gap, "(") && !other.Number.Year {
			continue
		}
		if slices.ContainsFunc(gold, func(t text.Term) bool {
			return t.Kind == other.Kind && t.Number.Year == other.Number.Year && (t.Number.Year || dated[i] == dated[at] && len(gold) > 1 || !dated[i])
		}) {
			return true
		}
	}
	return false
}

// denied reports whether a negation governs the term at this position.
func (r *reply) denied(at int) bool {
	at = r.startOfName(at)
	for i := at - 1; i >= max(at-4, 0) && !r.Terms[i+1].Break() && r.Terms[i].Sentence == r.Terms[at].Sentence; i-- {
		term := r.Terms[i]
		if term.Word == "but" {
			return false
		}
		rather := i > 0 && (term.Word == "than" && (r.Terms[i-1].Word == "other" || r.Terms[i-1].Word == "rather") || term.Word == "of" && r.Terms[i-1].Word == "instead")
		if !r.asked[i] && (term.Kind == text.Negation || term.Word == "except" || i == 0 && term.Word == "not") || rather {
			return true
		}
	}
	return at > 1 && r.Terms[at-1].Word == "but" && strings.HasPrefix(r.Terms[at-2].Word, "any")
}

// dismissed finds "X is not the answer" and "X is wrong".
func (r *reply) dismissed(to int) bool {
	if to+1 >= len(r.Terms) || r.Terms[to].Kind != text.Function || r.Terms[to].Break() || r.Terms[to].Word == "and" || r.Terms[to].Word == "but" {
		return false
	}
	next := r.Terms[to+1]
	return !r.asked[to+1] && (next.Kind == text.Negation || next.Word == "wrong" || next.Word == "incorrect")
}

// startOfName returns the first position of the run of names that includes at.
func (r *reply) startOfName(at int) int {
	for at > 0 && r.Terms[at].Kind == text.Name && r.joined(at) && r.Terms[at-1].Kind == text.Name {
		at--
	}
	return at
}

// endOfName returns the position after the run of names that includes at.
func (r *reply) endOfName(at int) int {
	for at+1 < len(r.Terms) && r.Terms[at].Kind == text.Name && r.joined(at+1) && r.Terms[at+1].Kind == text.Name {
		at++
	}
	return at + 1
}

func (r *reply) joined(at int) bool {
	return !r.Terms[at].Break() && r.Terms[at].Gap != "&" && r.Terms[at].Sentence == r.Terms[at-1].Sentence
}

func (r *reply) sentenceEnd(at int) int {
	end := at
	for end < len(r.Terms) && r.Terms[end].Sentence == r.Terms[at].Sentence {
		end++
	}
	return end
}
