package leaderboard

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"citetrap/internal/cache"
	"citetrap/internal/records"
	"citetrap/judge"
	"citetrap/run"
	"citetrap/score/correction"
)

const summariesDir = "summaries"

// cached is a summary file: all that a leaderboard needs of a run.
type cached struct {
	// Stamp tells a stale file from a fresh one.
	Stamp   string   `json:"stamp"`
	Summary *Summary `json:"summary"`
	// Measures holds the measures of each figure, for the scored questions in the order of their ids.
	// A board decodes only the one that it ranks by.
	Measures map[string]jsontext.Value `json:"measures"`
}

// Refresh returns the summary of a run that nobody is adding to, and stores it for leaderboards.
func Refresh(r *run.Run, identity judge.Identity) *Summary {
	return store(r, identity, run.Stamp(r.Dir)).Summary
}

func store(r *run.Run, identity judge.Identity, stamp string) cached {
	summary, results := summarize(r, identity)
	c := cached{Stamp: stamp + cache.Program(), Summary: summary, Measures: map[string]jsontext.Value{}}
	slices.SortFunc(results, func(a, b result) int { return cmp.Compare(a.question.ID, b.question.ID) })
	for _, figure := range Figures {
		c.Measures[figure.Name], _ = records.Encode(figure.measureAll(results)) // finite numbers always encode
	}
	if r == r.AsJudged() {
		// A folder that cannot be written is only slower to read.
		_ = records.WriteLines(cachePath(r.Dir, identity), []cached{c})
	}
	return c
}

// load returns a run's stored summary, made afresh if it is missing, damaged or stale. None is stored with corrections.
func load(dir string, identity judge.Identity, corrections *correction.Set) (cached, error) {
	// Taken first, so that what is written while we read makes the summary stale.
	stamp := run.Stamp(dir)
	c, err := records.Read[cached](cachePath(dir, identity))
	if fresh := err == nil && c.Stamp == stamp+cache.Program() && c.Summary != nil; fresh && corrections == nil {
		c.Summary.Name = run.Name(dir)
		return c, nil
	}
	r, err := run.OpenCorrected(dir, corrections)
	if err != nil {
		return cached{}, err
	}
	return store(r, identity, stamp), nil
}

// Forget removes a run's stored summaries.
func Forget(dir string) error { return os.RemoveAll(filepath.Join(dir, summariesDir)) }

func cachePath(dir string, identity judge.Identity) string {
	return filepath.Join(dir, summariesDir, run.LogName(identity)+".json")
}
