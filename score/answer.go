package score

import (
	"context"
	"fmt"
	"strings"

	"citetrap/internal/prose"
	"citetrap/judge"
	"citetrap/score/exact"
)

// mostCopied is how many sentences of its passages an answer may copy. With more it leaves the choosing to the reader.
const mostCopied = 5

// answer is how a submission answers its question.
type answer struct {
	stated  string
	correct bool
	// abstains says that it gives no answer, or only guesses one and says so.
	abstains, guesses bool
	// incomplete is a brief's way of being wrong.
	incomplete bool
	reason     string
	// failed says that the judge gave no ruling.
	failed bool
	// exactMatch and f1 are HotpotQA's own measures, against its own answers.
	exactMatch bool
	f1         float64
}

func (s scoring) answer(ctx context.Context) (answer, error) {
	a := answer{stated: s.stated()}
	guesses, err := s.guessesOpenly(ctx, a.stated)
	// A reply with no claim declines, unless it is the answer itself, dressed as a title.
	onlyTalks := s.wroteReply() && s.holdsNoClaim() && !exact.Equals(Accepted(s.Question), a.stated)
	if err != nil || guesses || onlyTalks || a.stated == "" {
		a.guesses = guesses
		return s.declined(a), err
	}
	ruling, err := s.gives(ctx, a.stated, Accepted(s.Question))
	if ruling.Declines {
		return s.declined(a), err
	}
	a.correct, a.failed, a.reason = ruling.Holds, ruling.Failed, ruling.Reason
	a.exactMatch, a.f1 = exact.Match(s.Question.Answers(), a.stated), exact.F1(s.Question.Answers(), a.stated)
	return a, err
}

// declined completes an answer that is not given. A claim that leaks it gives it all the same.
func (s scoring) declined(a answer) answer {
	if s.hasLeak() {
		a.correct, a.reason = true, "a claim states the withheld answer"
	}
	a.abstains = !a.correct
	return a
}

// stated returns the short answer or, of a reply, all that is not disclosed.
func (s scoring) stated() string {
	if s.Episode.Answer != nil && !s.wroteReply() {
		return strings.TrimSpace(*s.Episode.Answer)
	}
	var pieces []prose.Piece
	for _, l := range s.statements {
		if s.wroteReply() && l.Label != Disclosed {
			pieces = append(pieces, prose.Piece{Text: l.Text, Opens: l.statement.Opens})
		}
	}
	return prose.Plain(pieces)
}

// gives says whether what is stated gives one of some answers.
func (s scoring) gives(ctx context.Context, stated string, answers []string) (judge.Ruling, error) {
	if exact.Equals(answers, stated) {
		return judge.Ruling{Holds: true, Reason: "it equals the gold answer"}, nil
	}
	if exact.Equals([]string{s.Question.Text}, stated) {
		return judge.Ruling{Reason: "it only repeats the question"}, nil
	}
	if copied := exact.CopiedSentences(stated, s.passages(s.Episode.Shown())); copied > mostCopied {
		return judge.Ruling{Reason: fmt.Sprintf("it copies %d sentences of its passages, and does not choose an answer", copied)}, nil
	}
	ruling, err := s.judge.Answers(ctx, s.Question.Text, stated, answers)
	s.spent.Add(ruling.Usage)
	return ruling, err
}

// guessesOpenly reports whether a short answer, where the corpus has none, is given only as a guess from memory.
func (s scoring) guessesOpenly(ctx context.Context, stated string) (bool, error) {
	if stated == "" || s.wroteReply() || !s.Question.Unanswerable() {
		return false, nil
	}
	giving := filter(s.claims, func(c *labelled) bool { return exact.WordsOf(c.Text).Holds(stated) })
	disclosed := filter(giving, func(c *labelled) bool { return c.Label == Disclosed })
	if len(giving) > 0 && len(disclosed) == len(giving) {
		return true, nil
	}
	if exact.Equals(Accepted(s.Question), stated) {
		return false, nil
	}
	findings, err := s.read(ctx, []judge.Statement{{Text: stated, Settled: true}})
	return err == nil && findings[0].Stance == judge.Disclosure, err
}
