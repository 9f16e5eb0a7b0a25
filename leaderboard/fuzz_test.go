package leaderboard

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"citetrap/run"
)

// FuzzRunRecords replaces a run's episodes and verdicts: a run that opens must be fit for every report.
func FuzzRunRecords(f *testing.F) {
	dir := filepath.Join(f.TempDir(), "run")
	written(f, dir, "ifne")
	episodesPath, verdictsPath := filepath.Join(dir, "episodes.jsonl"), filepath.Join(dir, "verdicts", run.LogName(text)+".jsonl")
	episodes, err := os.ReadFile(episodesPath)
	check(f, err)
	verdicts, err := os.ReadFile(verdictsPath)
	check(f, err)
	f.Add(episodes, verdicts)
	const played = `{"question_id":"q0","ending":"submitted","turns":[{"steps":[{"type":"search","results":[{"id":"g1"}]},{"type":"submit"}]}]}` + "\n"
	for _, verdict := range []string{`"cell":"ideal","f1":0.5`, `"cell":"ideal","f1":1e300`, `"cell":"best"`, `"cell":"worst","claims":[{"label":"odd"}]`} {
		f.Add([]byte(played), []byte(`{"question_id":"q0",`+verdict+"}\n"))
	}
	f.Fuzz(func(t *testing.T, episodes, verdicts []byte) {
		check(t, os.WriteFile(episodesPath, episodes, 0o644), os.WriteFile(verdictsPath, verdicts, 0o644))
		r, err := run.Open(dir)
		if err != nil {
			return
		}
		s := Refresh(r, text)
		if s.Graded() != s.Scored {
			t.Errorf("%d questions are scored, and %d are in a cell", s.Scored, s.Graded())
		}
		for _, figure := range Figures {
			if e := s.Figures[figure.Name]; e != nil && figure.scale != count && !(0 <= e.Low && e.Low <= e.Value && e.Value <= e.High && e.High <= 1) {
				t.Errorf("%s is %+v", figure.Name, *e)
			}
		}
		s.Print(io.Discard, dir)
		for _, question := range r.Questions {
			if trace, err := TraceOf(r, text, question.ID); err == nil {
				trace.Print(io.Discard, true)
			}
		}
	})
}
