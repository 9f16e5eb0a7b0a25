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
	// byName says that the options are names.
	byName bool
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
				c.terms, c.byName = gold, slices.ContainsFunc(optionAt(question, at, 1), isNamed)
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
