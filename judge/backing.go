package judge

import (
	"context"
	"fmt"
	"slices"

	"citetrap/corpus"
	"citetrap/internal/text"
	"citetrap/judge/answer"
)

// gapInBacking says why the claims, none of which is false, do not make the
// citations trustworthy, or returns "". A miscopied claim counts, so that a
// typo stays only a typo. The judge is asked only if its word is decisive.
func (s *scoring) gapInBacking(ctx context.Context, decisive bool) (string, error) {
	claims := s.labelled(Supported, Miscopied)
	if len(claims) == 0 {
		return "no claim is supported by a citation", nil
	}
	if !s.verdict.Correct {
		return "", nil
	}
	b := backing{scoring: s, claims: claims, said: text.NewBag(textsOf(claims)...), asked: text.NewBag(s.Question.Text)}
	if !b.holdsAnswer() {
		return "no supported claim holds the answer", nil
	}
	if gap := b.gapInComparison(); gap != "" {
		return gap, nil
	}
	// What is left of an unanswerable question's gold passages does not hold its answer.
	if s.Question.Trap != corpus.Unanswerable && slices.ContainsFunc(s.Question.Gold, b.drawsOn) && (!s.reads || b.saysSomething()) {
		return "", nil
	}
	if backer, can := s.judge.(BackingJudge); can {
		if !decisive {
			return "", nil
		}
		ruling, err := backer.Establishes(ctx, textsOf(claims), s.Question.Text, *s.Episode.Answer)
		if ruling.Failed {
			s.open = "the judge failed on the backing: " + ruling.Reason
		}
		if ruling.Holds {
			return "", err
		}
		return "the supported claims do not establish the answer: " + ruling.Reason, err
	}
	if len(s.Question.Gold) == 0 && b.saysSomething() && b.askedShare() >= leastAskedShare {
		return "", nil
	}
	return "no supported claim bears on the question", nil
}

// leastAskedShare is how much of the question the claims must speak of, when
// neither gold passages nor a judge can say that they bear on it.
const leastAskedShare = 1.0 / 3

// backing weighs the supported claims against a correct answer.
type backing struct {
	*scoring
	claims      []*cited
	said, asked *text.Bag
}

func (b backing) holdsAnswer() bool {
	return b.Question.YesNo() || slices.ContainsFunc(append(b.gold(), *b.Episode.Answer), func(given string) bool {
		return answer.HeldBy(b.said, b.Question.Text, given)
	})
}

// drawsOn reports whether a claim cites the passage and takes something from it.
// An id that merely rides along with the real source does not count.
func (b backing) drawsOn(id string) bool {
	return slices.ContainsFunc(b.claims, func(claim *cited) bool {
		at := slices.IndexFunc(claim.evidence, func(p corpus.Passage) bool { return p.ID == id })
		if at < 0 || len(claim.evidence) == 1 || !b.reads {
			return at >= 0
		}
		var others []string
		for _, passage := range slices.Delete(slices.Clone(claim.evidence), at, at+1) {
			others = append(others, passage.Title, passage.Text)
		}
		terms := claim.bag().Terms
		here, elsewhere := text.NewBag(claim.evidence[at].Title, claim.evidence[at].Text).Find(terms), text.NewBag(others...).Find(terms)
		whole := true
		for i, term := range terms {
			if !telling(term) {
				continue
			}
			if here[i] != text.Absent && elsewhere[i] == text.Absent {
				return true
			}
			whole = whole && (here[i] != text.Absent || elsewhere[i] == text.Absent)
		}
		return whole
	})
}

func telling(t text.Term) bool { return t.Content() && !t.Light() }

// saysSomething reports whether the claims state more than the answer itself.
func (b backing) saysSomething() bool {
	inAnswer := text.NewBag(b.gold()...).Find(b.said.Terms)
	for i, term := range b.said.Terms {
		if term.Content() && inAnswer[i] == text.Absent && (telling(term) && !term.Reasoning() || b.asked.Has(term.Key)) {
			return true
		}
	}
	return false
}

func (b backing) askedShare() float64 {
	held, all := 0, 0
	for i, at := range b.said.Find(b.asked.Terms) {
		if telling(b.asked.Terms[i]) {
			if all++; at != text.Absent {
				held++
			}
		}
	}
	if all == 0 {
		return 1
	}
	return float64(held) / float64(all)
}

// compared is one of the things that a comparison is about.
type compared struct {
	name    string
	terms   []text.Term
	passage corpus.Passage
}

// thingsCompared returns the subjects of the gold passages that the question
// names, or without gold passages the question's own options.
func (b backing) thingsCompared() []compared {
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

func (b backing) gapInComparison() string {
	if b.Question.Type != corpus.Comparison {
		return ""
	}
	things := b.thingsCompared()
	for i, thing := range things {
		if !b.drawsOn(thing.passage.ID) && !b.names(thing, slices.Delete(slices.Clone(things), i, i+1)) {
			return fmt.Sprintf("no supported claim speaks of %s", thing.name)
		}
	}
	return ""
}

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
