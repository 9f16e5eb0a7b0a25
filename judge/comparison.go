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

// compares reports whether the claims on a thing's passage say something that a
// comparison could rest on: what the question asks about, a figure when it asks
// for more or earlier, or what the passage's first sentence says the thing is.
func (b backing) compares(thing compared, things []compared) bool {
	var said []string
	for _, claim := range b.claims {
		if slices.Contains(claim.evidence, thing.passage) {
			said = append(said, claim.Text)
		}
	}
	if len(said) == 0 {
		return true
	}
	claims := text.NewBag(said...)
	isFact := func(t text.Term) bool {
		return t.Content() && !slices.ContainsFunc(things, func(thing compared) bool {
			return slices.ContainsFunc(thing.terms, func(name text.Term) bool { return name.Key == t.Key })
		})
	}
	facts := slices.DeleteFunc(slices.Clone(claims.Terms), func(t text.Term) bool { return !isFact(t) })
	if text.LeaningOf(b.asked.Terms) != 0 && slices.ContainsFunc(facts, func(t text.Term) bool { return t.Kind == text.Numeral }) {
		return true
	}
	asked := slices.DeleteFunc(slices.Clone(b.asked.Terms), func(t text.Term) bool { return !isFact(t) })
	for _, given := range b.gold() {
		asked = append(asked, slices.DeleteFunc(text.Read(given), func(t text.Term) bool { return !isFact(t) })...)
	}
	if slices.ContainsFunc(claims.Find(asked), isPresent) {
		return true
	}
	lead := text.Sentences(thing.passage.Text)
	if len(lead) == 0 {
		return true
	}
	inLead := text.NewBag(lead[0]).Find(facts)
	return len(slices.DeleteFunc(inLead, func(at int) bool { return !isPresent(at) }))*3 >= max(len(facts), 1)
}

func isPresent(at int) bool { return at != text.Absent }

// names reports whether the claims hold most of the words that tell thing from the others.
func (b backing) names(thing compared, others []compared) bool {
	held, own := 0, 0
	for _, term := range thing.terms {
		shared := slices.ContainsFunc(others, func(other compared) bool {
			return slices.ContainsFunc(other.terms, func(t text.Term) bool { return t.Key == term.Key })
		})
		if shared || term.Generic() || term.Kind == text.Common && term.Light() {
			continue
		}
		if own++; b.said.Has(term.Key) {
			held++
		}
	}
	return held > 0 && (held == own || len(b.Question.Gold) == 0)
}
