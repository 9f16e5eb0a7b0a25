package play

import (
	"testing"

	"citetrap/score"
)

func TestProgressDoesNotCallAnUncitedAnswerFabricated(t *testing.T) {
	p := &progress{counts: map[score.Cell]int{score.CorrectButFabricated: 1, score.Worst: 1}}
	if got, want := p.status(), "0 ideal, 1 right but unbacked, 1 wrong"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
