package scoreboard

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"

	"citetrap/internal/records"
	"citetrap/internal/test/testenv"
	"citetrap/score"
	"citetrap/tools/train/heldout"
)

const (
	balancedAccuracy = "balanced accuracy"
	trueAccepted     = "true ones accepted"
	othersRejected   = "others rejected"
)

var claimSets = []string{"labels/factcheck_gpt", "labels/fever_symmetric", "labels/vitaminc", "labels/wice"}

// calibration is a report of calibrate --json.
type calibration struct {
	Kind     string `json:"kind"`
	Unjudged int    `json:"unjudged"`
	Counts   struct {
		TrueAccepted  int `json:"true_accepted"`
		TrueRejected  int `json:"true_rejected"`
		OtherAccepted int `json:"other_accepted"`
		OtherRejected int `json:"other_rejected"`
	} `json:"counts"`
	Doubtful             float64 `json:"doubtful"`
	FirmFalseAccusations float64 `json:"firm_false_accusations"`
	FirmCatches          float64 `json:"firm_catches"`
	Disagreements        []struct {
		ID      string      `json:"id"`
		Line    int         `json:"line"`
		Text    string      `json:"text"`
		Gold    []string    `json:"gold"`
		Label   string      `json:"label"`
		Verdict score.Label `json:"verdict"`
		Reason  string      `json:"reason"`
	} `json:"disagreements"`
}

func countPairs(t *trial, path string) {
	output, cpu := t.citetrap("calibrate", path, "--json", "--disagreements", "10000")
	t.Logf("it took %.1f s of CPU", cpu.Seconds())
	var reports []calibration
	check(t, records.Decode(output, &reports))
	report, c := reports[0], reports[0].Counts
	truths, others := share{c.TrueAccepted, c.TrueAccepted + c.TrueRejected}, share{c.OtherRejected, c.OtherRejected + c.OtherAccepted}
	t.record(balancedAccuracy, fmt.Sprintf("%.3f", (truths.rate()+others.rate())/2))
	t.record(trueAccepted, truths)
	t.record(othersRejected, others)
	if report.Kind == "claims" {
		t.record("true ones firmly accused", shareAt(report.FirmFalseAccusations, truths.of))
		t.record("others firmly caught", shareAt(report.FirmCatches, others.of))
		t.record("doubtful", shareAt(report.Doubtful, truths.of+others.of))
	}
	if report.Unjudged > 0 {
		t.record("unjudged", report.Unjudged)
	}
	for _, d := range report.Disagreements {
		claim := score.Claim{Text: d.Text, PassageIDs: d.Gold, Label: d.Verdict, Reason: d.Reason}
		t.miss(fmt.Sprint("line ", d.Line, " ", d.ID), "labelled "+d.Label, claim)
	}
}

func (s share) rate() float64 { return float64(s.hits) / float64(s.of) }

func shareAt(rate float64, of int) share { return share{int(math.Round(rate * float64(of))), of} }

// meanOfLabels takes each claim set's row from this run, or else as it is recorded.
func meanOfLabels(t *trial) {
	sum := 0.0
	for _, set := range claimSets {
		for _, measure := range []string{trueAccepted, othersRejected} {
			var s share
			if _, err := fmt.Sscanf(t.board[place{t.column, set}].value(measure), "%d of %d", &s.hits, &s.of); err != nil {
				t.Skipf("needs the row of %s", set)
			}
			sum += s.rate() / 2
		}
	}
	t.record(balancedAccuracy, fmt.Sprintf("%.3f", sum/float64(len(claimSets))))
}

func heldOutAttribution(t *trial) {
	paths, err := filepath.Glob(filepath.Join(testenv.Shared(t, "attribution"), "*.jsonl"))
	check(t, err)
	var pairs []map[string]any
	for _, path := range paths {
		pairs = slices.Concat(pairs, readLines[map[string]any](t, path))
	}
	countPairs(t, writeLines(t, where(pairs, func(pair map[string]any) bool { return heldout.Group(pair["group"].(string)) })))
}

func heldOutAnswers(t *trial) {
	pairs := readLines[map[string]any](t, testenv.Shared(t, "answers.jsonl"))
	countPairs(t, writeLines(t, where(pairs, func(pair map[string]any) bool { return heldout.Question(pair["question"].(string)) })))
}
