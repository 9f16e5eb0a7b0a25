package calibrate

import (
	"context"
	"testing"

	"citetrap/internal/records"
	"citetrap/internal/spend"
	"citetrap/judge"
	"citetrap/judge/lexical"
)

// marker gives each answer a fixed ruling, for the price of one call.
type marker struct {
	judge.Judge
	rulings map[string]judge.Ruling
}

func (m marker) Answers(_ context.Context, _, reply string, _ []string) (judge.Ruling, error) {
	ruling := m.rulings[reply]
	ruling.Usage = spend.Usage{Calls: 1}
	return ruling, nil
}

func TestAnswersGoToTheJudgeUnlessTheyMatch(t *testing.T) {
	file := File{Kind: Answers}
	for answer, label := range map[records.Word]bool{"oda brask": true, "Her": true, "Brask": true, "No idea": false, "?": false} {
		file.examples = append(file.examples, example{Question: "Who?", Gold: []records.Word{"Oda Brask"}, Answer: &answer, isTrue: label})
	}
	j := marker{lexical.New(), map[string]judge.Ruling{"Her": {Holds: true}, "No idea": {Declines: true}, "?": {Failed: true}}}
	r, err := Measure(t.Context(), j, file, Options{Concurrency: 2})
	if err != nil || r.Counts != (Counts{TrueAccepted: 2, TrueRejected: 1, OtherRejected: 1}) || r.Unjudged != 1 || r.Usage.Calls != 4 {
		t.Errorf("got %+v, %v", r, err)
	}
}
