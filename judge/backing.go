package judge

import (
	"context"
	"slices"
	"strings"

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
	// A claim that repeats the question asks, and states nothing.
	claims = slices.DeleteFunc(claims, func(c *cited) bool {
		return s.reads && strings.HasSuffix(s.Question.Text, "?") && strings.Contains(c.Text, s.Question.Text)
	})
	b := backing{scoring: s, claims: claims, said: text.NewBag(textsOf(claims)...), asked: text.NewBag(s.Question.Text)}
	holding := b.holding()
	if holding == answer.Lacking {
		return "no supported claim holds the answer", nil
	}
	things := b.thingsCompared()
	if name, ok := b.unmentioned(things); ok {
		return "no supported claim speaks of " + name, nil
	}
	// What is left of an unanswerable question's gold passages does not hold its answer.
	onGold := s.Question.Trap != corpus.Unanswerable && slices.ContainsFunc(s.Question.Gold, b.drawsOn)
	if onGold && (!s.reads || b.toThePoint(holding, things)) {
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

// holding says how fully the best claim holds the answer, as given or as gold.
func (b backing) holding() answer.Holding {
	if b.Question.YesNo() {
		return answer.Whole
	}
	best := answer.Lacking
	for _, given := range append(b.gold(), *b.Episode.Answer) {
		for _, claim := range b.claims {
			if best = max(best, answer.HeldBy(claim.bag(), b.asked, given)); best == answer.Whole {
				return best
			}
		}
		// The items of a list may each have a claim.
		if strings.Contains(given, ",") || strings.Contains(given, " and ") {
			best = max(best, answer.HeldBy(b.said, b.asked, given))
		}
	}
	return best
}

// toThePoint tells claims that bear on the question from other true sentences of its gold passages.
func (b backing) toThePoint(holding answer.Holding, things []compared) bool {
	switch {
	case !b.saysSomething():
		return false
	case len(things) > 0:
		pointed := slices.DeleteFunc(slices.Clone(things), func(thing compared) bool { return !b.compares(thing, things) })
		// An order in time or a "yes" needs a fact about each thing; one fact can settle a choice or a "no".
		leaning := text.LeaningOf(b.asked.Terms)
		needsEach := leaning == text.Earlier || leaning == text.Later || strings.EqualFold(b.Question.Answer, "yes")
		return len(pointed) == len(things) || len(pointed) > 0 && !needsEach
	case holding == answer.ShortForm:
		return b.askedShare() >= leastAskedShare
	default:
		return b.askedShare() > 0 || slices.ContainsFunc(b.asked.Terms, func(t text.Term) bool { return t.Content() && b.said.Has(t.Key) })
	}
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
