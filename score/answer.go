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

// gradeAnswer says whether the answer is right, wrong or not given.
func (s scoring) gradeAnswer(ctx context.Context, o *outcome) (err error) {
	o.stated = s.stated()
	if o.guesses, err = s.guessesOpenly(ctx, o.stated); err != nil {
		return err
	}
	// A reply with no claim declines, unless it is the answer itself, dressed as a title.
	onlyTalks := s.wroteReply() && s.allDisclosed() && !exact.Equals(Accepted(s.Question), o.stated)
	ruling := judge.Ruling{Declines: o.guesses || onlyTalks || o.stated == ""}
	if !ruling.Declines {
		ruling, err = s.gives(ctx, o.stated, Accepted(s.Question))
	}
	switch {
	case ruling.Declines && s.hasLeak():
		o.Correct, o.AnswerReason = true, "a claim states the withheld answer"
	case ruling.Declines:
		o.abstains = true
	default:
		o.Correct, o.AnswerReason = ruling.Holds, ruling.Reason
		o.ExactMatch, o.F1 = exact.Match(s.Question.Answers(), o.stated), exact.F1(s.Question.Answers(), o.stated)
		if ruling.Failed {
			o.undecided = "the judge failed on the answer: " + ruling.Reason
		}
	}
	return err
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
