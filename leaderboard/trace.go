package leaderboard

import (
	"fmt"
	"slices"
	"strings"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/internal/prose"
	"citetrap/judge"
	"citetrap/run"
	"citetrap/score"
)

// Trace is everything about one question of a run.
type Trace struct {
	Row
	// AnswerReason says why the answer is correct or wrong.
	AnswerReason string           `json:"answer_reason,omitempty"`
	Gold         []string         `json:"gold"`
	Episode      *episode.Episode `json:"episode"`
	// Passages holds those that were shown, cited or gold, by id.
	Passages map[string]corpus.Passage `json:"passages"`
	// Others holds the verdicts of the run's other judges.
	Others []OtherVerdict `json:"other_verdicts"`
}

// OtherVerdict is a verdict with the name of its judge.
type OtherVerdict struct {
	Judge  string `json:"judge"`
	Digest string `json:"-"`
	score.Verdict
}

// TraceOf gathers the trace of a question, named by its id or by the start of it.
func TraceOf(r *run.Run, identity judge.Identity, questionID string) (*Trace, error) {
	c, verdict, err := judgedCase(r, identity, questionID)
	if err != nil {
		return nil, err
	}
	t := NewTrace(c, verdict)
	t.Run, t.Model, t.Judge = run.Name(r.Dir), r.Manifest.Settings.Model, identity.String()
	for _, other := range r.Judges {
		if v := r.AsJudged().Verdict(other, c.Question.ID); other != identity && v != nil {
			t.Others = append(t.Others, OtherVerdict{other.String(), other.Digest(), *v})
		}
	}
	return t, nil
}

func judgedCase(r *run.Run, identity judge.Identity, questionID string) (score.Case, *score.Verdict, error) {
	question, err := findQuestion(r, questionID)
	if err != nil {
		return score.Case{}, nil, err
	}
	c, err := r.Case(question)
	verdict := r.Verdict(identity, question.ID)
	if err == nil && verdict == nil {
		err = fmt.Errorf("%s: question %s has no verdict by %s yet", r.Dir, question.ID, identity)
	}
	return c, verdict, err
}

// NewTrace gathers the trace of an episode, which need be in no run. It names no run, model or judge.
func NewTrace(c score.Case, verdict *score.Verdict) *Trace {
	t := &Trace{
		Row: newRow(c, verdict), AnswerReason: verdict.AnswerReason,
		Gold: c.Question.Gold, Episode: c.Episode, Passages: map[string]corpus.Passage{},
	}
	for _, id := range run.PassagesOf(c.Question, c.Episode) {
		if passage, ok := c.Passage(id); ok {
			t.Passages[id] = passage
		}
	}
	return t
}

func (t *Trace) passage(id string) (corpus.Passage, bool) {
	passage, ok := t.Passages[id]
	return passage, ok
}

// SameClaim reports whether claims of two verdicts on one episode are the same one.
// In a reply the place decides, since one sentence may stand in two places and cite another passage in each.
func SameClaim(a, b score.Claim) bool {
	inBoth := func(p prose.Place) bool {
		return slices.ContainsFunc(b.Places, func(q prose.Place) bool { return p.Words == q.Words })
	}
	listed := len(a.Places) == 0 || len(b.Places) == 0
	return (listed || slices.ContainsFunc(a.Places, inBoth)) && corpus.PhraseOf(a.Text) == corpus.PhraseOf(b.Text)
}

func findQuestion(r *run.Run, id string) (corpus.Question, error) {
	var found []corpus.Question
	for _, question := range r.Questions {
		if question.ID == id {
			return question, nil
		}
		if strings.HasPrefix(question.ID, id) {
			found = append(found, question)
		}
	}
	switch len(found) {
	case 0:
		return corpus.Question{}, fmt.Errorf("%s has no question %q; its ids look like %s, and 'citetrap export' lists them", r.Dir, id, r.Questions[0].ID)
	case 1:
		return found[0], nil
	default:
		return corpus.Question{}, fmt.Errorf("%s has %d questions whose id starts with %q, such as %s and %s", r.Dir, len(found), id, found[0].ID, found[1].ID)
	}
}
