package judge

import (
	"slices"

	"citetrap/corpus"
	"citetrap/internal/text"
	"citetrap/judge/answer"
)

// compared is one of the things that a comparison is about.
type compared struct {
	name    string
	terms   []text.Term
	passage corpus.Passage
}

// thingsCompared returns the subjects of the gold passages that the question
// names, or without gold passages the question's own options.
func (b backing) thingsCompared() []compared {
	if b.Question.Type != corpus.Comparison {
		return nil
	}
	var things []compared
	for _, id := range b.Question.Gold {
		passage, _ := b.Passage(id)
		terms := slices.DeleteFunc(text.Read(passage.Title), func(t text.Term) bool { return !t.Content() || !b.asked.Has(t.Key) })
		if len(terms) > 0 || len(b.Question.Gold) == 2 {
			things = append(things, compared{passage.Title, terms, passage})
		}
	}
	if len(b.Question.Gold) == 0 {
		for _, option := range answer.Options(b.Question.Text) {
			things = append(things, compared{name: option[0].Text, terms: option})
		}
	}
	return things
}

// unmentioned returns the name of a thing that no claim speaks of.
func (b backing) unmentioned(things []compared) (string, bool) {
	for i, thing := range things {
		if !b.drawsOn(thing.passage.ID) && !b.names(thing, slices.Delete(slices.Clone(things), i, i+1)) {
			return thing.name, true
		}
	}
	return "", false
}

func isPresent(at int) bool { return at != text.Absent }

// names reports whether the claims hold most of the words that tell thing from the others.
func (b backing) names(thing compared, others []compared) bool {
	held, own := 0, 0
	for _, term := range thing.terms {
		if namesAny(others, term) || term.Generic() || term.Light() {
			continue
		}
		if own++; b.said.Has(term.Key) {
			held++
		}
	}
	return held > 0 && (held == own || len(b.Question.Gold) == 0)
}
