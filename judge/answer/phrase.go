package answer

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"citetrap/internal/text"
)

// matchPhrase compares the reply with a gold name, number, date or phrase.
func (r *reply) matchPhrase(gold []text.Term) Result {
	gold = essence(gold)
	found := locate(r.Bag, gold)
	held := slices.DeleteFunc(slices.Clone(found), func(at int) bool { return at == text.Absent })
	if len(held) == 0 {
		return Result{Unsure: !slices.ContainsFunc(gold, isFigure), Reason: "it does not hold the gold answer"}
	}
	from, to := slices.Min(held), slices.Max(held)+1
	whole := len(held) == len(gold)
	switch {
	case r.altersFigure(gold, found):
		return wrong("it changes a number or a date")
	case !whole && !r.shortens(gold, found, from, to):
		return wrong("it holds only part of the gold answer").doubtful()
	case r.denied(from) && !slices.ContainsFunc(gold, func(t text.Term) bool { return t.Kind == text.Negation }), r.dismissed(to):
		return wrong("it denies the gold answer")
	case r.echoes(held):
		return wrong("it only echoes the question")
	case r.hedged() || r.offersOther(from, to):
		return wrong("it offers several candidates")
	case r.listed(from, to) || r.addsFigure(gold, from):
		return wrong("it offers several candidates").doubtful()
	case r.dumps(from):
		return wrong("it is a passage, not an answer")
	case r.rambles(from):
		return wrong("it says much besides the answer").doubtful()
	case !whole:
		return right("it is a shorter form of the gold answer").doubtful()
	default:
		return Result{Correct: true, Unsure: r.padding(len(r.Terms)) > 0, Reason: "it holds the gold answer"}
	}
}

func isFigure(t text.Term) bool { return t.Kind == text.Numeral || t.Kind == text.Month }

// essence returns the terms that an answer needs: no function words, and no note in brackets.
func essence(gold []text.Term) []text.Term {
	var kept []text.Term
	bracketed, link := false, ""
	for i, term := range gold {
		bracketed = i > 0 && strings.Contains(term.Gap, "(") || bracketed && !strings.Contains(term.Gap, ")")
		if term.Word == "and" || strings.Contains(term.Gap, "&") {
			link = "&"
		} else if term.Break() && link == "" {
			link = ","
		}
		if term.Kind != text.Function && !bracketed {
			term.Gap, link = link, ""
			kept = append(kept, term)
		}
	}
	if len(kept) == 0 {
		return gold
	}
	return kept
}

// locate finds each term in the bag, as near as it can to the term before, and
// forgives a slip in the spelling of a long word.
func locate(bag *text.Bag, terms []text.Term) []int {
	found := findSame(bag, terms)
	for i, term := range terms {
		if found[i] == text.Absent && term.Kind != text.Numeral && len(term.Word) >= 7 {
			found[i] = slices.IndexFunc(bag.Terms, func(t text.Term) bool {
				return len(t.Word) >= 7 && len(t.Word) <= len(term.Word)+1 && t.Word[0] == term.Word[0] && t.Word[len(t.Word)-1] == term.Word[len(term.Word)-1] &&
					!t.Place() && levenshtein.ComputeDistance(t.Word, term.Word) == 1
			})
		}
	}
	// The rarest term anchors the others, which may also occur elsewhere.
	anchor, fewest := text.Absent, 0
	for _, at := range found {
		if at == text.Absent {
			continue
		}
		if n := len(slices.Collect(bag.Places(bag.Terms[at].Key))); anchor == text.Absent || n < fewest {
			anchor, fewest = at, n
		}
	}
	for i, at := range found {
		if at == text.Absent {
			continue
		}
		for other := range bag.Places(bag.Terms[at].Key) {
			if max(other-anchor, anchor-other) < max(found[i]-anchor, anchor-found[i]) {
				found[i] = other
			}
		}
	}
	return found
}

// altersFigure reports whether the reply has another number or month in the place of one of gold's.
func (r *reply) altersFigure(gold []text.Term, found []int) bool {
	for i, term := range gold {
		if !isFigure(term) {
			continue
		}
		if at := found[i]; at != text.Absent {
			if a, b := term.Number.Bound, r.Terms[at].Number.Bound; term.Number.Year && a == text.Exactly && b >= text.Above || a >= text.Above && b >= text.Above && a != b {
				return true
			}
			continue
		}
		for at, other := range r.Terms {
			if r.novel[at] && other.Kind == term.Kind && other.Number.Year == term.Number.Year {
				return true
			}
		}
	}
	return false
}

// shortens reports whether the terms that were found are a fair short form of gold.
func (r *reply) shortens(gold []text.Term, found []int, from, to int) bool {
	// A new word that touches the short form makes it another name: "Ada Venn" is not "Orla Venn".
	for at := max(from-1, 0); at < min(to+1, len(r.Terms)); at++ {
		touches := !r.Terms[max(at, from)].Break() && (at < to || r.Terms[at].Sentence == r.Terms[at-1].Sentence)
		term := r.Terms[at]
		if r.novel[at] && touches && !term.Generic() && !term.Light() && (term.Kind == gold[0].Kind || len(r.Terms) < 4) && replaces(gold, found, at) {
			return false
		}
	}
	implied := findSame(r.question, gold)
	asksYear := r.question.Has("year")
	have := make([]bool, len(gold))
	news := false
	for i, term := range gold {
		news = news || found[i] != text.Absent && implied[i] == text.Absent && !term.Generic() && !term.Light()
		have[i] = found[i] != text.Absent || implied[i] != text.Absent || asksYear && isFigure(term) && !term.Number.Year
	}
	return news && enough(gold, have)
}

// replaces reports whether position at stands where a missing word of gold would.
func replaces(gold []text.Term, found []int, at int) bool {
	for i := range gold {
		if found[i] == text.Absent && (i+1 < len(gold) && found[i+1] == at+1 || i > 0 && found[i-1] == at-1 && at > 0) {
			return true
		}
	}
	return false
}

// enough reports whether the terms of gold that a text has are enough to stand for it.
func enough(gold []text.Term, have []bool) bool {
	// Each item of "A and B" is needed, but only the first part of "Hanna, Alberta".
	isList := slices.ContainsFunc(gold, func(t text.Term) bool { return t.Gap == "&" })
	start := 0
	for i := 1; i <= len(gold); i++ {
		if i < len(gold) && (gold[i].Gap == "" || isFigure(gold[i])) {
			continue
		}
		if !enoughOfPart(gold[start:i], have[start:i]) {
			return false
		}
		if start = i; !isList {
			break
		}
	}
	return true
}

func enoughOfPart(part []text.Term, have []bool) bool {
	head, figures, held, needed := -1, false, 0, 0
	for i, term := range part {
		if (isFigure(term) || term.Kind == text.Negation) && !have[i] {
			return false
		}
		figures = figures || isFigure(term)
		if term.Generic() || term.Light() || len(term.Word) == 1 && term.Kind == text.Name && i+1 < len(part) {
			continue
		}
		if head < 0 || term.Kind == text.Name || part[head].Kind != text.Name {
			head = i
		}
		if needed++; have[i] {
			held++
		}
	}
	switch {
	case head < 0:
		return !slices.Contains(have, false)
	case part[head].Kind == text.Name:
		// A surname stands for a person, but "State" does not stand for "Ohio State University".
		return have[head] && (held == needed || !part[len(part)-1].Generic() && held*3 >= needed || held*3 >= needed*2)
	case figures:
		return true
	default:
		return have[head] && held*2 >= needed || held*3 >= needed*2
	}
}

// HeldBy reports whether texts hold the words of an answer to question, or a fair short form of it.
func HeldBy(texts *text.Bag, question, answer string) bool {
	terms := essence(text.Read(answer))
	found, implied := locate(texts, terms), findSame(text.NewBag(question), terms)
	have := make([]bool, len(terms))
	// A sentence around the answer repeats the question; those words need no source.
	sentence := slices.Contains(implied, text.Absent) && len(terms) > 1
	news := false
	for i, term := range terms {
		spare := sentence && implied[i] != text.Absent
		have[i] = found[i] != text.Absent || spare
		news = news || found[i] != text.Absent && !spare && !term.Generic() && !term.Light()
	}
	return len(terms) > 0 && (!slices.Contains(found, text.Absent) || news && enough(terms, have))
}
