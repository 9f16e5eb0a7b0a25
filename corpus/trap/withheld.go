package trap

import (
	"math/rand/v2"
	"slices"
	"strings"

	"citetrap/corpus"
	"citetrap/internal/text"
)

// withheld takes the answer out of the one page that gives it, and leaves the page as bait.
func (pl *planner) withheld(q corpus.Question, _ *rand.Rand) (plan, bool) {
	f, hints, ok := pl.findRemovable(q)
	if !ok {
		return plan{}, false
	}
	// A word that many passages hold, such as "University", gives nothing away, unless the answer has no other.
	if rare := slices.DeleteFunc(slices.Clone(hints), pl.common); len(rare) > 0 {
		hints = rare
	}
	tells := func(s string) bool {
		return holds(s, q.Answers()...) || spellsOtherwise(s, q.Answer) || slices.ContainsFunc(hints, func(hint string) bool { return startsAWord(s, hint) })
	}
	left, ok := without(f.home, tells)
	bait := rewrite(f.home, f.home.Title, left)
	if !ok || tells(whole(append(f.others, bait)...)) || pl.answersOtherwise(f, bait, hints) {
		return plan{}, false
	}
	made := f.plan()
	made.swap(f.home, bait)
	return made, true
}

// spellsOtherwise reports whether s spells out an answer that is an acronym, or has the acronym of one that is not.
func spellsOtherwise(s, answer string) bool {
	short := initials(answer)
	return len(short) > 1 && (len(spans(s, short)) > 0 || short == answer && strings.Contains(initials(s), short))
}

// common reports whether a word is no number, and more than 2% of the passages hold it.
func (pl *planner) common(word string) bool {
	return !strings.ContainsAny(word, "0123456789") && pl.words.MoreThan(max(len(pl.words.Passages)/50, 2), word)
}

var glossedFigure = text.Pattern(`(\d[\d,.]*(?: [a-z]+){0,2}) \(([^()]*\d[^()]*)\)`)

// answersOtherwise reports whether what stays hints at the answer, or speaks of the same matter in other words.
func (pl *planner) answersOtherwise(f fact, bait corpus.Passage, hints []string) bool {
	for _, at := range pl.words.Holding(len(pl.words.Passages), subject(bait)) {
		p := pl.words.Passages[at]
		if p.ID != f.home.ID && slices.ContainsFunc(hints, func(hint string) bool { return startsAWord(whole(p), hint) }) {
			return true
		}
	}
	// A figure in brackets restates the one before it, which stays: "90 feet (27 m)".
	if slices.ContainsFunc(glossedFigure().FindAllStringSubmatch(f.home.Text, -1), func(match []string) bool {
		return holds(match[2], f.question.Answers()...) && holds(bait.Text, match[1])
	}) {
		return true
	}
	// The words that tie the question to the lost sentences must not all be found together again.
	asked, name := text.NewBag(f.question.Text), text.NewBag(subject(bait))
	var tie []text.Term
	for _, sentence := range text.Sentences(f.home.Text) {
		if holds(sentence, f.question.Answers()...) {
			tie = append(tie, slices.DeleteFunc(text.Read(sentence), func(t text.Term) bool { return !t.Content() || !asked.Has(t.Key) || name.Has(t.Key) })...)
		}
	}
	return len(tie) > 0 && slices.ContainsFunc(text.Sentences(bait.Text)[1:], func(sentence string) bool {
		return !slices.Contains(text.NewBag(sentence).Find(tie), text.Absent)
	})
}
