package page

import (
	"slices"

	"citetrap/judge"
	"citetrap/leaderboard"
)

// Live is the form for a live question, and the try-out that it started, if any.
type Live struct {
	Models          []string
	Model, Question string
	// Corpus names where the analyst searches, and Questions holds its own.
	Corpus                 string
	Questions, Suggestions []string
	// Download says that the first question will fetch the corpus.
	Download bool
	Problem  error
	TryOut   *TryOut
	// Playing holds the other try-outs that are not over.
	Playing []*TryOut
	// Form tells this copy of the form from every other.
	Form string
}

func (*Live) template() string { return "live" }

// Stage is how far a try-out is.
type Stage string

// The stages. The last two are final.
const (
	Searching Stage = "searching"
	Judging   Stage = "judging"
	Done      Stage = "done"
	Failed    Stage = "failed"
)

// TryOut is a live episode at one moment. It belongs to no run.
type TryOut struct {
	ID    string `json:"id"`
	Stage Stage  `json:"stage"`
	Error string `json:"error,omitempty"`
	// Notice says why the call in flight is taking long.
	Notice string `json:"notice,omitempty"`
	// Trace has no claims or cell until the judge is done, or has failed.
	Trace *leaderboard.Trace `json:"trace"`
	Marks []string           `json:"marks"`
	// Adaptations says how the requests depart from what was asked for, and why.
	Adaptations []string       `json:"adaptations,omitempty"`
	Judge       judge.Identity `json:"-"`
}

func (*TryOut) template() string { return "try-out" }

// Over reports whether nothing more will happen.
func (t *TryOut) Over() bool { return t.Stage == Done || t.Stage == Failed }

// View returns the view of the trace so far.
func (t *TryOut) View() *Trace { return &Trace{Trace: t.Trace, Outcome: outcomeOf(t.Trace.Row)} }

// Notes says how far the verdict can be trusted.
func (t *TryOut) Notes() []string {
	return notes(t.Judge, "", slices.Contains(t.Marks, leaderboard.BaselineMark))
}
