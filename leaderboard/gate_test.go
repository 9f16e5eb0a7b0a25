package leaderboard

import (
	"strings"
	"testing"

	"citetrap/run"
)

func regressed(comparisons []*Comparison, metric Figure) error {
	_, err := Gate{Metric: metric}.Check(comparisons)
	return err
}

func TestTheGateOverAChange(t *testing.T) {
	ideal := Gate{Metric: Figures[0]}
	lenient, strict := Gate{Metric: Figures[0], AllowMissing: true}, Gate{MaxNewlyFailing: new(1)}
	newDocuments := func(r *run.Run) { r.Manifest.Settings.Corpus.Digest, r.Questions[0].Gold = "f", []string{"g3"} }
	newText, newGold := func(r *run.Run) { r.Questions[3].Text = "Easier?" }, func(r *run.Run) { r.Questions[3].Answer = "y" }
	for name, c := range map[string]struct {
		before, after  string
		change         func(*run.Run)
		gate           Gate
		compared       int
		fails, remarks string
	}{
		"new documents":         {"25i", "25i", newDocuments, ideal, 25, "", "The gold passages differ for 1 question"},
		"new documents, worse":  {"25i", "15i 10f", newDocuments, ideal, 25, "regression", "The corpus differs"},
		"a 26th question":       {"25i", "26i", nil, ideal, 25, "", "adds 1 question (q25)"},
		"a dropped question":    {"25i", "24i", nil, ideal, 24, "dropped or changed 1 question (q24)", "lacks 1 question"},
		"dropped, and allowed":  {"25i", "24i", nil, lenient, 24, "", "lacks 1 question"},
		"new text under an id":  {"25i", "25i", newText, ideal, 24, "dropped or changed 1 question (q3)", "another text or gold answer"},
		"new gold under an id":  {"25i", "25i", newGold, ideal, 24, "dropped or changed 1 question (q3)", "another text or gold answer"},
		"a loss within noise":   {"25i", "20i 5f", nil, ideal, 25, "", "newly fails 5 questions, and its ideal_rate goes from 100.0% to 80.0%"},
		"too few to ever fail":  {"5i", "5f", nil, ideal, 5, "no test on 5 questions", ""},
		"too few, but the same": {"3i", "3i", nil, ideal, 3, "", ""},
		"gains hide no losses":  {"2f 23i", "23i 2h", nil, strict, 25, "newly fails 2 questions, and may fail 1", ""},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			before, after := written(t, dir+"/before", letters(c.before)), written(t, dir+"/after", letters(c.after))
			if c.change != nil {
				c.change(after)
			}
			comparisons, err := compared(before, after)
			check(t, err)
			warnings, err := c.gate.Check(comparisons)
			if (err == nil) != (c.fails == "") || err != nil && !strings.Contains(err.Error(), c.fails) {
				t.Errorf("got %v, want %q", err, c.fails)
			}
			if said := strings.Join(append(warnings, comparisons[0].Notes...), "\n"); comparisons[0].Questions != c.compared || !strings.Contains(said, c.remarks) {
				t.Errorf("compared %d, and said: %s", comparisons[0].Questions, said)
			}
		})
	}
}

func TestRunsWithNoQuestionInCommonAreRefused(t *testing.T) {
	a, b := written(t, t.TempDir()+"/a", "i"), written(t, t.TempDir()+"/b", "i")
	b.Questions[0].Text = "Another?"
	if _, err := compared(a, b); err == nil {
		t.Error("they were compared")
	}
}
