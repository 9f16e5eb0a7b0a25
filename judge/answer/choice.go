package answer

import (
	"slices"

	"citetrap/internal/text"
)

// choice is a question's two options, each as the keys that only it has.
type choice struct {
	gold, rival []string
	// terms is the gold answer.
	terms []text.Term
	// last and length describe the right option as the question spells it.
	last   string
	length int
}

// Options returns the two things that a question sets side by side with "or" or "and".
func Options(question string) [][]text.Term {
	terms := text.Read(question)
	for _, link := range []string{"or", "and"} {
		for at, term := range terms {
			if left, right := optionAt(terms, at, -1), optionAt(terms, at, 1); term.Word == link && len(left) > 0 && len(right) > 0 {
				return [][]text.Term{left, right}
			}
		}
	}
	return nil
}

// longestOption bounds the terms that are read for one option.
const longestOption = 12

// optionAt returns the name on one side of terms[link], or failing that the nearest word.
func optionAt(terms []text.Term, link, step int) []text.Term {
	var name, nearest []text.Term
	for n, at := 1, link+step; n <= longestOption && at >= 0 && at < len(terms); n, at = n+1, at+step {
		term := terms[at]
		parted := terms[max(at, at-step)].Break() && n > 1
		// The "von" or "og" within a name.
		particle := len(term.Word) <= 3 && len(name) > 0 && at+step >= 0 && at+step < len(terms) && terms[at+step].Kind == text.Name
		switch {
		case !parted && particle && term.Kind == text.Common:
		case parted, term.Word == "or", term.Kind == text.Common && (len(name) > 0 || n > 4):
			n = longestOption
		case term.Kind > text.Common:
			name = append(name, term)
		case term.Kind == text.Common && nearest == nil:
			nearest = []text.Term{term}
		}
	}
	if len(name) == 0 {
		return nearest
	}
	if step < 0 {
		slices.Reverse(name)
	}
	return name
}

// choiceOf finds the options of a question whose gold answer is one of them.
func choiceOf(question, gold []text.Term) (choice, bool) {
	goldKeys := contentKeys(gold)
	shared := func(keys []string) int { return len(keys) - len(without(keys, goldKeys)) }
	among := slices.ContainsFunc(question, func(t text.Term) bool { return t.Word == "between" || t.Word == "among" }) || text.LeaningOf(question) != 0
	for _, link := range []string{"or", "and"} {
		for at, term := range question {
			if term.Word != link || link == "and" && !among {
				continue
			}
			own, rival := contentKeys(optionAt(question, at, -1)), contentKeys(optionAt(question, at, 1))
			if shared(own)*len(rival) < shared(rival)*len(own) || shared(own) == len(own) && shared(rival) == len(rival) && len(rival) > len(own) {
				own, rival = rival, own
			}
			c := choice{gold: without(slices.Concat(own, without(goldKeys, own)), rival), rival: without(without(rival, own), goldKeys)}
			named := shared(without(own, rival)) > 0 && (shared(own)*2 >= len(goldKeys) || shared(own)*2 >= len(own) && link == "or")
			if named && len(c.rival) > 0 {
				c.terms = gold
				c.last, c.length = own[len(own)-1], len(without(own, rival))
				return c, true
			}
		}
	}
	return choice{}, false
}

func contentKeys(terms []text.Term) []string {
	var keys []string
	for _, term := range terms {
		if term.Content() {
			keys = append(keys, term.Key)
		}
	}
	return keys
}

func without(keys, others []string) []string {
	return slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return slices.Contains(others, key) })
}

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
	case r.hedged() || r.Has("or") && rival != text.Absent || r.offersOther(gold, r.endOfAnswer(gold)) || r.Terms[0].Word == "both" || r.Terms[0].Word == "neither":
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
	saysOfFirst := slices.ContainsFunc(between, func(t text.Term) bool {
		return t.Kind == text.Common && !contrasting[t.Word] || t.Kind == text.Negation
	})
	contrasts := slices.ContainsFunc(between, func(t text.Term) bool { return t.Kind == text.Negation || contrasting[t.Word] })
	ownSentence := r.Terms[second].Sentence > r.Terms[first].Sentence || r.Terms[r.startOfName(second)].Gap == ";"
	hasFigures := slices.ContainsFunc(between, isFigure) && slices.ContainsFunc(rest, isFigure)
	return r.denied(first) || ownSentence && len(rest) > 1 || saysOfFirst && (compares || contrasts || hasFigures) || contrasts && text.Denies(between)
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
