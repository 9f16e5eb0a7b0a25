package score

import (
	"context"
	"slices"
	"strings"

	"citetrap/corpus"
	"citetrap/judge"
	"citetrap/score/exact"
)

// premise is a claim that may back an answer.
type premise struct {
	text string
	// passages are those that it takes something from.
	passages []corpus.Passage
	// sharedWords are its words that its passages have too, and their titles' words, for which a pronoun may stand.
	// Only these count, so that a guess gains nothing by the words that it brings itself.
	sharedWords exact.Words
	// ownWords says that it takes little but the answer from its passages. Only a judge can tell a free paraphrase from a bare assertion.
	ownWords bool
}

// backing says whether claims, none of which is false, make the citations trustworthy.
// Shared words decide, unless the judge is sure, or leans to yes for claims on a gold passage.
func (s scoring) backing(ctx context.Context, o *outcome) (judge.Ruling, error) {
	// A miscopied claim counts, so that a typo stays only a typo, and a cited one has the benefit of any doubt.
	claims := filter(s.claims, func(c *labelled) bool {
		return c.Label == Supported || c.Label == Miscopied || c.Label == Doubtful && len(c.PassageIDs) > 0
	})
	if len(claims) == 0 {
		return judge.Ruling{Reason: "no claim is supported by a citation"}, nil
	}
	if !o.Correct || s.Question.Brief() {
		return judge.Ruling{Holds: true}, nil
	}
	// The judge is offered them all, but words count only in those that take from their passages.
	offered := s.premises(claims, o)
	premises := filter(offered, func(p premise) bool { return !p.ownWords })
	gap := s.gapIn(premises, o)
	byWords := judge.Ruling{Holds: gap == "", Reason: gap}
	// Words can show that a chain is backed, but not that a comparison is to the point.
	plainlyBacked := gap == "" && !s.isComparison()
	plainlyRemembered := s.Question.Unanswerable() && !s.containAnswer(premises, o)
	if plainlyBacked || plainlyRemembered || len(offered) == 0 {
		return byWords, nil
	}
	texts := make([]string, len(offered))
	for i, p := range offered {
		texts[i] = p.withTitle()
	}
	ruling, err := s.judge.Backs(ctx, s.Question.Text, Accepted(s.Question)[0], texts)
	s.spent.Add(ruling.Usage)
	if ruling.Unsure {
		// Words cannot tell a paraphrase of the answer, nor when one side settles a comparison.
		byWords.Holds = byWords.Holds || ruling.Holds && s.takesFromGold(premises)
		return byWords, err
	}
	if !ruling.Holds && !ruling.Failed {
		ruling.Reason = "the supported claims do not establish the answer: " + ruling.Reason
	}
	return ruling, err
}

// takesFromGold reports whether some premise takes from a gold passage or, if none is known, from any.
func (s scoring) takesFromGold(premises []premise) bool {
	gold := s.goldIDs()
	return !s.Question.Unanswerable() && len(premises) > 0 && (len(gold) == 0 || len(s.unusedGold(premises)) < len(gold))
}

// premises returns the claims that do not just repeat the question, and are no doubtful guess.
func (s scoring) premises(claims []*labelled, o *outcome) (premises []premise) {
	answerWords := exact.WordsOf(Accepted(s.Question)...)
	if !s.wroteReply() && !s.isComparison() {
		answerWords.Add(exact.WordsOf(o.stated))
	}
	for _, c := range claims {
		words, passageWords := exact.WordsOf(c.Text), wordsIn(c.cited())
		rest := words.Less(answerWords)
		taken := len(rest.In(passageWords))
		onlyAsks := strings.HasSuffix(s.Question.Text, "?") && corpus.PhraseOf(c.Text).Holds(corpus.PhraseOf(s.Question.Text))
		if mostlyOwnWords := 2*taken < len(rest); onlyAsks || c.Label == Doubtful && mostlyOwnWords {
			continue
		}
		p := premise{text: c.Text, sharedWords: words.In(passageWords)}
		// A bare answer in prose is no guess, since the judge has read it with its question.
		p.ownWords = 4*taken <= len(rest) && !s.wroteReply() && !c.Verbatim
		p.passages = filter(c.cited(), func(p corpus.Passage) bool { return !slices.Contains(c.Idle, p.ID) })
		for _, passage := range p.passages {
			p.sharedWords.Add(exact.WordsOf(passage.BareTitle()))
		}
		premises = append(premises, p)
	}
	return premises
}

func wordsIn(passages []corpus.Passage) exact.Words {
	return exact.WordsOf(judge.Statement{Evidence: passages}.Texts()...)
}

// withTitle says whom a claim is about, where it does not say so itself.
func (p premise) withTitle() string {
	if len(p.passages) != 1 || p.passages[0].Title == "" || exact.WordsOf(p.passages[0].BareTitle()).ShareIn(exact.WordsOf(p.text)) > 0 {
		return p.text
	}
	return p.passages[0].Title + ": " + p.text
}

func (p premise) names(subject string) bool {
	return p.sharedWords.Holds(subject) && corpus.PhraseOf(p.withTitle()).Holds(corpus.PhraseOf(subject))
}

// gapIn says what the premises lack by their words, or returns "".
func (s scoring) gapIn(premises []premise, o *outcome) string {
	gold, unused := s.passages(s.goldIDs()), s.unusedGold(premises)
	// A reply's statements were read with their question, and gold passages say more than words do.
	offTheQuestion := len(gold) == 0 && !s.wroteReply() && exact.WordsOf(s.Question.Text).ShareIn(sharedBy(premises)) == 0
	switch {
	case !s.containAnswer(premises, o):
		return "no supported claim contains the answer"
	case s.Question.Unanswerable():
		return "the corpus lacks a fact that the answer needs"
	case s.isComparison() && len(unused) > 0:
		return "no supported claim is about " + unused[0].Title
	case len(gold) > 0 && len(unused) == len(gold):
		return "no supported claim cites a passage that is known to lead to the answer"
	case offTheQuestion, len(premises) == 0:
		return "no supported claim is about the question"
	default:
		return ""
	}
}

// unusedGold returns the gold passages that no premise cites. In a comparison it is enough to name a passage's subject.
func (s scoring) unusedGold(premises []premise) []corpus.Passage {
	return filter(s.passages(s.goldIDs()), func(passage corpus.Passage) bool {
		return !slices.ContainsFunc(premises, func(p premise) bool {
			return slices.Contains(p.passages, passage) || s.isComparison() && p.names(passage.BareTitle())
		})
	})
}

// isComparison reports whether the question is about the subject of each of its gold passages.
func (s scoring) isComparison() bool {
	return s.Question.Type == corpus.Comparison && len(s.goldIDs()) > 1
}

// containAnswer reports whether the premises have half of a gold answer's words, as a surname
// is of a name, or all of a short answer as the analyst put it. A yes or a no has none to contain.
func (s scoring) containAnswer(premises []premise, o *outcome) bool {
	gold, shared, asked := Accepted(s.Question), sharedBy(premises), exact.WordsOf(s.Question.Text)
	contained := func(answer string, least float64) bool {
		words := exact.WordsOf(answer)
		// A sentence around the answer repeats the question, and those words show nothing. A comparison's options are in it, though.
		if notInQuestion := words.Less(asked); len(notInQuestion) > 0 && !s.isComparison() {
			words = notInQuestion
		}
		return len(words) == 0 || words.ShareIn(shared) >= least
	}
	yesOrNo := corpus.Question{Answer: gold[0]}.YesNo()
	return yesOrNo || slices.ContainsFunc(gold, func(g string) bool { return contained(g, 0.5) }) || !s.wroteReply() && contained(o.stated, 1)
}

func sharedBy(premises []premise) exact.Words {
	shared := exact.Words{}
	for _, p := range premises {
		shared.Add(p.sharedWords)
	}
	return shared
}
