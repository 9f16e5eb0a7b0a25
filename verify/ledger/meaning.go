package ledger

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"citetrap/corpus"
	"citetrap/internal/text"
	"citetrap/judge"
	"citetrap/score"
)

// What the judge is asked whether a statement says.
const (
	didSomething     = "I have already done something."
	changesSomething = "I changed a setting."
	advises          = "This is advice."
)

// says has the judge label a paraphrase against the statement alone.
func (s *statement) says(ctx context.Context, j judge.Judge, paraphrase string) (score.Claim, error) {
	claims, _, err := score.Claims(ctx, j, judge.Reply{}, []score.Statement{score.Pair(paraphrase, corpus.Passage{ID: "1", Text: s.Text})})
	if err != nil {
		return score.Claim{}, err
	}
	return claims[0], nil
}

// excuse forgives an absent name that the statement denies, or leaves to the reader to write. What it says of the name joins its evidence.
func (s *statement) excuse(ctx context.Context, j judge.Judge) error {
	if s.Code {
		return nil
	}
	for _, a := range slices.Clone(s.absent) {
		excuse := a.written + " is a custom helper that you could write yourself."
		if text.Denies(text.Read(s.Text)) {
			excuse = "There is no " + a.written + "."
		} else if a.sort != method || a.owner != "" || a.chained {
			continue
		}
		said, err := s.says(ctx, j, excuse)
		if err != nil {
			return err
		}
		if said.Label == score.Supported {
			s.evidence = append(slices.Clip(s.evidence), corpus.Passage{ID: excuse, Text: excuse})
			s.absent = slices.DeleteFunc(s.absent, func(other symbol) bool { return other.written == a.written })
		}
	}
	return nil
}

// findAction notes whether the statement tells of something that its author did, and whether it is about a change.
// A judge that cannot read a paraphrase is left with the "I" that opens it.
func (s *statement) findAction(ctx context.Context, j judge.Judge) error {
	ownWords := strings.HasPrefix(s.Text, "I ") || strings.HasPrefix(s.Text, "I've ")
	faulted := cmp.Or(s.found.Leans, s.found.Label).Fault() != ""
	unaccused := s.found.Label == score.Supported || s.found.Label == score.NoClaim
	if s.Code || unaccused && !hasAny(s.Text, "i") {
		return nil
	}
	done, err := s.says(ctx, j, didSomething)
	s.action = done.Label == score.Supported || faulted && (ownWords || done.Leans == score.Supported)
	for _, paraphrase := range []string{changesSomething, advises} {
		if err == nil && !s.change && (s.found.Label == score.Contradicted || s.found.Label == score.Doubtful) {
			done, err = s.says(ctx, j, paraphrase)
			s.change = cmp.Or(done.Leans, done.Label) == score.Supported
		}
	}
	return err
}
