package leaderboard

import (
	"testing"

	"citetrap/internal/prose"
	"citetrap/score"
)

func TestFiguresOverCitations(t *testing.T) {
	claim := func(label score.Label, marker int, ids ...string) score.Claim {
		return score.Claim{PassageIDs: ids, Label: label, Places: []prose.Place{{Markers: []prose.Range{{marker, marker + 3}}}}}
	}
	claims := []score.Claim{
		claim(score.Supported, 10, "a", "b"), claim(score.Supported, 10, "a", "b"), claim(score.Supported, 20, "a", "c"),
		claim(score.Misattributed, 30, "a"), claim(score.Supported, 40, "a"), claim(score.Disclosed, 50), claim(score.Deduction, 60, "a"),
	}
	claims[0].Idle, claims[1].Idle, claims[2].Idle, claims[4].Near = []string{"a"}, []string{"b"}, []string{"c"}, []string{"a"}
	r := result{Verdict: &score.Verdict{Claims: claims}}
	if got := [4]float64{r.rankedFaithfulness(), r.citationRecall(), r.citationPrecision(), figuresNamed(DisclosedRate)[0].measure(r)}; got != [4]float64{4.0 / 5, 4.0 / 6, 3.0 / 5, 1.0 / 6} {
		t.Errorf("got %v", got)
	}
	elsewhere := claim(score.Supported, 30, "a", "b")
	elsewhere.Near = []string{"b"}
	if got := (result{Verdict: &score.Verdict{Claims: []score.Claim{elsewhere, claims[3]}}}).citationPrecision(); got != 0 {
		t.Errorf("a marker that supports nothing has a precision of %v", got)
	}
	if r.noMarkers = true; r.citationRecall() != absent || r.citationPrecision() != absent {
		t.Error("a run without markers has figures over citations")
	}
}
