package answer

import (
	"slices"

	"citetrap/internal/text"
)

func (r *reply) matchChoice(c choice) Result {
	gold, rival := r.firstOf(c.gold), r.firstOf(c.rival)
	byInitials := gold == text.Absent && len(r.Terms) == 1 && r.golden[0] && r.Terms[0].Acronym() && !r.question.Has(r.Terms[0].Key)
	switch {
	case byInitials:
		return right("it names the right option by its initials")
	case gold == text.Absent || !r.namesOption(c):
		return Result{Unsure: rival == text.Absent && r.mayRename(c.terms), Reason: "it does not name the right option"}
	case r.dumps(gold):
		return wrong("it is a passage, not an answer")
	case r.Terms[0].Word == "both", r.Terms[0].Word == "neither", r.Has("or") && rival != text.Absent,
		r.hedged(), r.offersOther(gold, r.endOfAnswer(gold)):
		return wrong("it offers both options")
	}
	first := gold
	if rival != text.Absent {
		first = min(gold, rival)
	}
	// What is said of the option named first decides which is meant.
	clause := r.Terms[:r.sentenceEnd(first)]
	if second := max(gold, rival); rival != text.Absent && second < len(clause) {
		clause = clause[:second]
	}
	said, asked := text.LeaningOf(clause), text.LeaningOf(r.question.Terms)
	picksFirst := said == 0 || said != -asked
	if r.denied(first) || r.deniedAfter(first, len(clause)) {
		picksFirst = !picksFirst
	}
	switch {
	case rival == text.Absent && r.listed(gold, r.endOfAnswer(gold)):
		return wrong("it offers several candidates").doubtful()
	case rival == text.Absent && c.byName && r.portrays(gold):
		return wrong("it describes an option without choosing it").doubtful()
	case rival == text.Absent:
		return Result{Correct: picksFirst, Unsure: !picksFirst, Reason: "it names one option"}
	case !r.setsApart(first, max(gold, rival), said != 0):
		return wrong("it offers both options")
	default:
		return Result{Correct: picksFirst == (first == gold), Unsure: said != asked && said != -asked, Reason: "it compares the options"}
	}
}

// namesOption reports whether the reply has the option's last word or half of its words.
func (r *reply) namesOption(c choice) bool {
	held := 0
	for _, key := range c.gold {
		if r.Has(key) {
			held++
		}
	}
	return r.Has(c.last) || held*2 >= min(len(c.gold), c.length)
}

// firstOf returns the first position of any of the keys that names something.
func (r *reply) firstOf(keys []string) int {
	first, generic := text.Absent, text.Absent
	for at := range r.Places(keys...) {
		if r.Terms[at].Generic() {
			generic = at
		} else if first == text.Absent || at < first {
			first = at
		}
	}
	if first == text.Absent && len(keys) == 1 {
		return generic
	}
	return first
}

// setsApart reports whether the words from one option to the other prefer one of them.
func (r *reply) setsApart(first, second int, compares bool) bool {
	between, rest := r.Terms[r.endOfName(first):max(second, r.endOfName(first))], r.Terms[r.endOfName(second):r.sentenceEnd(second)]
	if leaning := text.LeaningOf(rest); leaning != 0 && leaning == text.LeaningOf(r.Terms[:second]) {
		// "X is older and Y is older".
		return false
	}
	saysOfFirst := slices.ContainsFunc(between, func(t text.Term) bool { return t.Kind == text.Common && !contrasting[t.Word] })
	contrasts := slices.ContainsFunc(between, func(t text.Term) bool { return contrasting[t.Word] })
	ownSentence := r.Terms[second].Sentence > r.Terms[first].Sentence || r.Terms[r.startOfName(second)].Gap == ";"
	hasFigures := slices.ContainsFunc(between, isFigure) && slices.ContainsFunc(rest, isFigure)
	switch {
	case r.denied(first), text.Denies(between), ownSentence && len(rest) > 1:
		return true
	default:
		return saysOfFirst && (compares || contrasts || hasFigures)
	}
}

var contrasting = map[string]bool{"than": true, "while": true, "whereas": true, "versus": true, "vs": true, "compared": true, "unlike": true}

// deniedAfter finds the "not" of "X is not older".
func (r *reply) deniedAfter(at, end int) bool {
	for i := r.endOfName(at); i < end && !r.Terms[i].Break() && !r.Terms[i].Content(); i++ {
		if r.Terms[i].Kind == text.Negation && !r.asked[i] {
			return i > r.endOfName(at) && r.Terms[i-1].Word != "and" && r.Terms[i-1].Word != "but"
		}
	}
	return false
}
