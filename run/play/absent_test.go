package play

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"citetrap/judge/lexical"
	"citetrap/run/submission"
	"citetrap/score"
)

func TestSourcesWithoutTextDoNotStopARun(t *testing.T) {
	var file strings.Builder
	for i := range 2 * maxErrorsInARow {
		fmt.Fprintf(&file, `{"question":"Q%d?","response":"The mill is old [1].","passages":[{"url":"https://a.example"}]}`, i)
	}
	set, err := submission.Read("f", strings.NewReader(file.String()), submission.Options{})
	check(t, err)
	chosen := lexical.New()
	w, err := Submit(t.Context(), filepath.Join(t.TempDir(), "run"), "m", set, chosen, Pace{})
	check(t, err)
	defer w.Close()
	check(t, Judge(t.Context(), w, chosen, Pace{}))
	for _, q := range set.Questions {
		if v := w.Verdict(chosen.Identity(), q.ID); v == nil || v.Reason != score.TextAbsent {
			t.Fatalf("%s: got %+v", q.Text, v)
		}
	}
}
