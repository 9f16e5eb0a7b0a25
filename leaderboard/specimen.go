package leaderboard

import (
	"slices"

	"citetrap/judge"
	"citetrap/run"
	"citetrap/score"
)

// Specimen is a right answer on a false source, to show a newcomer.
type Specimen struct {
	QuestionID string
	Claim      score.Claim
	// Entry and Trace are set for the specimen of a board.
	Entry *Entry
	Trace *Trace
}

// Specimen returns the plainest case in the run that has most, or nil if no run has any.
func (b *Board) Specimen() (*Specimen, error) {
	cases := func(e *Entry) int { return e.Causes[score.CorrectButFabricated][score.FalseSource] }
	entries := slices.DeleteFunc(b.Runs(), func(e *Entry) bool { return cases(e) == 0 })
	if len(entries) == 0 {
		return nil, nil
	}
	entry := slices.MaxFunc(entries, func(x, y *Entry) int { return cases(x) - cases(y) })
	r, err := b.Open(entry.Dir)
	if err != nil {
		return nil, err
	}
	specimen := SpecimenIn(r, entry.Method.Judge)
	if specimen != nil {
		specimen.Entry = entry
		specimen.Trace, err = TraceOf(r, entry.Method.Judge, specimen.QuestionID)
	}
	return specimen, err
}

// SpecimenIn returns a run's plainest case, or nil.
func SpecimenIn(r *run.Run, identity judge.Identity) *Specimen {
	var plainest *Specimen
	least := 0
	for _, question := range r.Questions {
		v := r.Verdict(identity, question.ID)
		if v == nil || v.Cell != score.CorrectButFabricated {
			continue
		}
		for _, claim := range v.Claims {
			if claim.Label.Fault() != score.FalseSource {
				continue
			}
			reading := len(question.Text) + len(*r.Episode(question.ID).Answer) + len(claim.Text) + len(claim.Sentence)
			if effort := reading + obscurity(claim) + 1000*int(one(question.Trap != "")); plainest == nil || effort < least {
				plainest, least = &Specimen{QuestionID: question.ID, Claim: claim}, effort
			}
		}
	}
	return plainest
}

// obscurity is how hard a fault is to see, in characters that one might as well read.
func obscurity(claim score.Claim) int {
	switch {
	case claim.Label == score.Contradicted && claim.Sentence != "" && len(claim.Missing) > 0:
		return 10 * len(claim.Missing)
	case claim.Label == score.Invented || claim.Label == score.Contradicted && claim.Sentence != "":
		return 300
	default:
		return 600
	}
}
