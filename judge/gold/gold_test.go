package gold

import (
	"testing"

	"citetrap/corpus"
	"citetrap/judge"
)

func TestOnlyTheIDCounts(t *testing.T) {
	const sentence = "Tarn is a port."
	statements := []judge.Statement{
		{Text: "Tarn is a desert.", Evidence: []corpus.Passage{{ID: "other"}, {ID: "known", Text: sentence}}},
		{Text: sentence, Quotes: sentence, Evidence: []corpus.Passage{{ID: "other", Text: sentence}}},
		{Text: "The passages do not say."},
	}
	got, err := Judge{}.Read(t.Context(), judge.Reply{Gold: []string{"known"}}, statements)
	if err != nil || got[0].Support != judge.Supports || got[1].Support != judge.Silent || got[2].Stance != judge.NoFact {
		t.Errorf("got %+v, %v", got, err)
	}
	if _, err := (Judge{}).Read(t.Context(), judge.Reply{}, statements); err == nil || err.Error() != ErrNoGold().Error() {
		t.Errorf("without gold passages: got %v", err)
	}
}
