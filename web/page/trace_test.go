package page

import (
	"strings"
	"testing"

	"citetrap/agent/episode"
	"citetrap/internal/prose"
	"citetrap/leaderboard"
	"citetrap/score"
)

func TestATraceNamesTheWithheldFact(t *testing.T) {
	claims := []score.Claim{{Text: "He was born in 1882.", Label: score.Invented, Leak: "1882"}}
	trace := &Trace{Trace: &leaderboard.Trace{Row: leaderboard.Row{Claims: claims}, Episode: &episode.Episode{}}}
	var out strings.Builder
	if err := Render(&out, &Question{Sides: []side{{Traces: []*Trace{trace}}}}); err != nil || !strings.Contains(out.String(), "withheld fact</span> 1882") {
		t.Errorf("%v: %s", err, &out)
	}
}

func TestAnotherJudgesOpinionIsOnTheSamePlace(t *testing.T) {
	claim := func(label score.Label, start int) score.Claim {
		return score.Claim{Text: "It opened in 1994.", Label: label, Places: []prose.Place{{Words: prose.Range{start, start + 18}}}}
	}
	claims := []score.Claim{claim(score.Supported, 0), claim(score.Contradicted, 50)}
	trace := &Trace{Trace: &leaderboard.Trace{Others: []leaderboard.OtherVerdict{{Judge: "text", Verdict: score.Verdict{Claims: claims}}}}}
	if got := trace.Opinions(claims[1]); len(got) != 1 || got[0].Label != score.Contradicted {
		t.Errorf("got %+v", got)
	}
}
