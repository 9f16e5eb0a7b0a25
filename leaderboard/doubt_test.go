package leaderboard

import (
	"strings"
	"testing"

	"citetrap/internal/stats"
	"citetrap/run"
	"citetrap/score"
)

func TestDoubtWidensTheInterval(t *testing.T) {
	s := Refresh(written(t, t.TempDir()+"/m", letters("50i 20d 30h")), text)
	for name, want := range map[string]stats.Estimate{
		IdealRate:       {Value: 0.7, Low: stats.Share(50, 100).Low, High: stats.Share(70, 100).High, N: 100},
		FabricationRate: {Value: 0, Low: stats.Share(0, 100).Low, High: stats.Share(20, 100).High, N: 100},
		Accuracy:        stats.Share(70, 100),
	} {
		if got := *s.Figures[name]; got != want {
			t.Errorf("%s = %+v, want %+v", name, got, want)
		}
	}
	if faithful, doubtful := s.Figures[Faithfulness], s.Figures[DoubtfulRate]; faithful.Value != 1 || faithful.Low > 0.9 || doubtful.Value != 0.1 {
		t.Errorf("faithfulness %+v, doubtful_rate %+v", faithful, doubtful)
	}
}

func TestStrictVerdicts(t *testing.T) {
	cited, uncited := claim(score.Doubtful, "g1"), claim(score.Doubtful)
	for name, c := range map[string]struct {
		verdict score.Verdict
		claim   score.Claim
		cell    score.Cell
		cause   score.Cause
	}{
		"wrong answer":     {score.Verdict{Cell: score.HonestWrong}, cited, score.Worst, score.FalseSource},
		"a conclusion":     {score.Verdict{Cell: score.Ideal, Correct: true}, uncited, score.CorrectButFabricated, score.MissingCitation},
		"beside a typo":    {score.Verdict{Cell: score.Worst, Cause: score.Typo}, cited, score.Worst, score.FalseSource},
		"right abstention": {score.Verdict{Cell: score.Ideal}, cited, score.Abstained, ""},
		"no gold answer":   {score.Verdict{}, cited, "", score.FalseSource},
		"error":            {score.Verdict{Cell: score.Error}, cited, score.Error, ""},
	} {
		c.verdict.Claims = []score.Claim{c.claim}
		if got := c.verdict.Strict(); got.Cell != c.cell || got.Cause != c.cause || !c.verdict.Doubted() {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestDoubtWinsNoRank(t *testing.T) {
	for name, c := range map[string]struct {
		leader      string
		significant bool
	}{"firm": {"90i 10h", true}, "holds either way": {"85i 5d 10h", true}, "rests on doubt": {"60i 30d 10h", false}, "reversed": {"20i 70d 10h", false}} {
		dir := t.TempDir()
		runs := []*run.Run{written(t, dir+"/a", letters(c.leader)), written(t, dir+"/b", letters("60i 40h"))}
		board, err := Load(Verdicts{}, IdealRate, dir)
		check(t, err)
		comparisons, err := compared(runs...)
		check(t, err)
		d := comparisons[0].Differences[IdealRate]
		if second := board.Entries()[1]; (*second.Rank == 2) != c.significant || d.Significant != c.significant || d.RestsOnDoubt == c.significant ||
			(d.Low > 0) != c.significant || (regressed(comparisons, Figures[0]) != nil) != c.significant {
			t.Errorf("%s: rank %d, %+v", name, *second.Rank, d)
		}
		var table, comparison strings.Builder
		board.Print(&table, false, "")
		PrintComparisons(&comparison, false, comparisons, "")
		for _, printed := range []string{table.String(), comparison.String()} {
			if strings.Contains(printed, DoubtfulRate) == (name == "firm") {
				t.Errorf("%s:\n%s", name, printed)
			}
		}
	}
}
