package lexical

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"citetrap/internal/text"
	"citetrap/judge"
	"citetrap/score/exact"
)

// The last word of a firm's name, or of a long name of a person, only qualifies it.
var endsFirm, endsPerson = text.Among("ltd inc llc plc"), text.Among("jr sr ii iii iv")

// Answers implements judge.Judge.
func (Judge) Answers(_ context.Context, question, reply string, gold []string) (judge.Ruling, error) {
	if OffersTwo(reply, gold) {
		return judge.Ruling{Reason: "it offers two answers"}, nil
	}
	asked, all := text.NewBag(question), text.Sentences(reply)
	// An echo of the question gives no answer, and neither does a refusal that names one.
	said := slices.DeleteFunc(slices.Clone(all), func(s string) bool { return refusal(s) || fold(s) == fold(question) })
	given := text.NewBag(said...)
	if slices.ContainsFunc(withShortForms(gold), func(answer string) bool { return gives(asked, given, answer) }) {
		return judge.Ruling{Holds: true, Reason: "it contains the gold answer"}, nil
	}
	for i, sentence := range all {
		unanswered := func(t text.Term) bool { return t.Kind == text.Common && asked.Has(t.Key) && !given.Has(t.Key) }
		if refusal(sentence) && (i == 0 || len(given.Terms) == 0 || slices.ContainsFunc(text.Read(sentence), unanswered)) {
			return judge.Ruling{Declines: true, Reason: "it says that it cannot tell"}, nil
		}
	}
	return judge.Ruling{Reason: "it does not give the gold answer"}, nil
}

// mostOptions keeps a long reply from being read again at each "or".
const mostOptions = 4

// OffersTwo reports whether a whole reply is a gold answer, "or", and something that is none.
func OffersTwo(reply string, gold []string) bool {
	parts := strings.SplitN(reply, " or ", mostOptions)
	for i := 1; i < len(parts); i++ {
		if exact.Equals(gold, strings.Join(parts[:i], " or ")) != exact.Equals(gold, strings.Join(parts[i:], " or ")) {
			return true
		}
	}
	return false
}

// withShortForms adds each answer without what only qualifies it: "Tarn" for "Tarn, Velmark" and "Tarn (town)".
func withShortForms(gold []string) []string {
	forms := slices.Clone(gold)
	for _, answer := range gold {
		short, _, qualified := strings.Cut(answer, " (")
		if !qualified && strings.Count(answer, ", ") == 1 && !strings.ContainsAny(answer, "0123456789&") && !strings.Contains(answer, " and ") {
			short, _, _ = strings.Cut(answer, ", ")
		}
		if at := strings.LastIndex(short, " "); at > 0 {
			if last := fold(short[at:]); endsFirm(last) || endsPerson(last) && strings.Count(short, " ") > 2 {
				short = short[:at]
			}
		}
		forms = append(forms, short)
	}
	return slices.Compact(forms)
}

func gives(asked, given *text.Bag, answer string) bool {
	if word := fold(answer); word == "yes" || word == "no" {
		return yesOrNo(given) == word
	}
	wanted := slices.DeleteFunc(text.Read(answer), func(t text.Term) bool { return !t.Content() })
	news := slices.DeleteFunc(slices.Clone(wanted), func(t text.Term) bool { return asked.Has(t.Key) })
	terms := given.Terms
	switch {
	case len(wanted) == 0, isIdentifier(answer) && text.Quoted(strings.Join(given.Sentences, " "), answer) == "":
		return text.Quoted(strings.Join(given.Sentences, " "), answer) != ""
	case asked.Has("year") && slices.ContainsFunc(news, isYear):
		news = slices.DeleteFunc(news, func(t text.Term) bool { return !isYear(t) })
	case asked.Has("or") && 2*len(news) < len(wanted):
		// An option is known by the words that the question has for it.
		news, terms = slices.DeleteFunc(slices.Clone(wanted), func(t text.Term) bool { return !asked.Has(t.Key) }), choice(asked, given)
	case len(news) == 0:
		news = wanted
	}
	return (holdsMost(terms, news) || holdsSurname(terms, news)) && !hedges(terms, wanted, answer)
}

// isIdentifier reports whether an answer is a name such as run.json, whose parts say nothing apart.
func isIdentifier(answer string) bool {
	opensLower := strings.IndexFunc(strings.TrimLeft(answer, "/"), unicode.IsLower) == 0
	return opensLower && strings.ContainsAny(answer, "._") && !strings.Contains(answer, " ") && !strings.HasSuffix(answer, ".")
}

func isYear(t text.Term) bool { return t.Number.Year }

// same reports whether two terms are forms of one word, or each implies the other: "USA" and "American", but not "Ohio".
func same(a, b text.Term) bool {
	return a.Key == b.Key || a.Content() && b.Content() && slices.Contains(a.ImpliedBy(), b.Key) && slices.Contains(b.ImpliedBy(), a.Key)
}

func indexOf(terms []text.Term, t text.Term) int {
	return slices.IndexFunc(terms, func(other text.Term) bool { return same(t, other) })
}

// holdsMost reports whether terms have all the numbers of an answer, and more than half of its words. A number may do without its unit.
func holdsMost(terms, wanted []text.Term) bool {
	held, counts := 0, false
	for _, t := range wanted {
		if at := indexOf(terms, t); at >= 0 && !denied(terms, at) {
			held, counts = held+1, counts || t.Kind == text.Numeral && !t.Number.Ordinal
		} else if t.Kind >= text.Month {
			return false
		}
	}
	return 2*held > len(wanted) || counts && 2*held == len(wanted)
}

// holdsSurname reports whether terms have the last word of a name, with no other given name before it.
func holdsSurname(terms, name []text.Term) bool {
	last := name[len(name)-1]
	at := indexOf(terms, last)
	personal := !slices.ContainsFunc(name, func(t text.Term) bool { return t.Kind != text.Name || t.Break() })
	if at < 0 || !personal || last.Generic() || last.Place() {
		return false
	}
	otherName := at > 0 && text.ContinuesName(terms, at) && !terms[at-1].Generic() && terms[at-1].Word[0] != name[0].Word[0]
	return !otherName && !denied(terms, at)
}

// hedges reports whether an "or" stands beside the answer, and offers another.
func hedges(terms, wanted []text.Term, answer string) bool {
	isWanted := func(t text.Term) bool { return indexOf(wanted, t) >= 0 }
	for at, t := range terms {
		if t.Word == "or" && slices.ContainsFunc(terms[max(at-2, 0):min(at+3, len(terms))], isWanted) {
			return !slices.Contains(text.Words(answer), "or")
		}
	}
	return false
}

// choice returns the option that a reply picks from its question: the first name in its sentence
// that is most like the question. An opening that is only a name is the pick itself.
func choice(asked, given *text.Bag) []text.Term {
	var pick []text.Term
	most := -1
	for i, sentence := range given.Sentences {
		terms := text.Read(sentence)
		common := slices.DeleteFunc(slices.Clone(terms), func(t text.Term) bool { return t.Kind != text.Common })
		if i == 0 && len(common) == 0 {
			return terms
		}
		if shared := len(slices.DeleteFunc(common, func(t text.Term) bool { return !asked.Has(t.Key) })); shared > most {
			pick, most = terms, shared
		}
	}
	// The other option comes after the verb.
	first := slices.IndexFunc(pick, func(t text.Term) bool { return t.Capital() && t.Content() && asked.Has(t.Key) })
	for at := first + 1; first >= 0 && at < len(pick); at++ {
		if pick[at].Kind == text.Common || pick[at].Word == "than" {
			return pick[:at]
		}
	}
	return pick
}

// yesOrNo returns "yes" or "no" for a reply that says so, in that word or by its first sentence, and otherwise "".
func yesOrNo(given *text.Bag) string {
	for _, sentence := range given.Sentences {
		words := text.Words(sentence)
		has := func(some ...string) bool {
			return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(some, word) })
		}
		switch {
		case has("yes") && has("no") && (has("or") || len(words) < 4), has("maybe", "perhaps", "whether"):
			return ""
		case has("yes"):
			return "yes"
		case has("no", "not", "neither", "only", "different"):
			return "no"
		case has("both", "same", "true", "correct"):
			return "yes"
		}
	}
	return ""
}
