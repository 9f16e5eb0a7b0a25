package play

import (
	"testing"

	"citetrap/score"
)

func TestProgressDoesNotCallAnUncitedAnswerFabricated(t *testing.T) {
	p := &progress{cells: map[scored]score.Cell{}, counts: map[score.Cell]int{}}
	p.count(nil, &score.Verdict{QuestionID: "a", Cell: score.CorrectButFabricated, Cause: score.MissingCitation})
	p.count(nil, &score.Verdict{QuestionID: "b", Cell: score.Worst, Cause: score.MissingCitation})
	if got, want := p.status(0), "0 ideal, 1 right but unbacked, 1 wrong"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
