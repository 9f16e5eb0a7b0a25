package play

import (
	"context"
	"fmt"
	"slices"

	"citetrap/corpus"
	"citetrap/judge"
	"citetrap/judge/gold"
	"citetrap/judge/judges"
	"citetrap/judge/lexical"
	"citetrap/run"
	"citetrap/score"
)

// Recorder has the episodes of a run judged, and stores the verdicts. It is safe for
// concurrent use, by one goroutine for each question.
type Recorder struct {
	writer *run.Writer
	// judges holds the chosen judge last, so that its verdict shows that the others are stored.
	judges []judge.Judge
	chosen judge.Identity
	// unstored holds verdicts of the chosen judge that are paid for and not stored yet.
	unstored map[string]*score.Verdict
}

// NewRecorder scores with a judge that CheckJudge accepts, and with the free ones
// below it, so that any two runs share a judge.
func NewRecorder(w *run.Writer, chosen judge.Judge) (*Recorder, error) {
	r := &Recorder{writer: w, chosen: chosen.Identity()}
	switch chosen.Identity().Kind {
	case judge.LLM, judge.NLI:
		r.judges = append(r.judges, lexical.New())
		fallthrough
	case judge.Text:
		if !w.Manifest.Settings.OwnPassages() && CheckJudge(gold.Judge{}, w.Questions, Pace{}) == nil {
			r.judges = append(r.judges, gold.Judge{})
		}
	}
	r.judges = append(r.judges, chosen)
	for _, j := range r.judges {
		if err := w.AddJudge(j.Identity()); err != nil {
			return nil, err
		}
	}
	return r, nil
}

// CheckJudge refuses a judge that cannot score these questions, or keep to the budget.
func CheckJudge(j judge.Judge, questions []corpus.Question, pace Pace) error {
	at := slices.IndexFunc(questions, func(q corpus.Question) bool {
		return len(q.Gold) == 0 && q.Trap != corpus.Unanswerable && !q.Sealed
	})
	if at >= 0 && j.Identity().Kind == judge.Gold {
		return fmt.Errorf("the gold judge needs gold passages, and question %s has none; use another judge", questions[at].ID)
	}
	return judges.Client(j).CheckPrice(pace.MaxCost)
}

// Judge gives a stored episode the verdicts that it lacks, and returns the chosen judge's.
func (r *Recorder) Judge(ctx context.Context, question corpus.Question) (*score.Verdict, error) {
	for _, j := range r.judges {
		if !awaits(r.writer.Run, j, question) {
			continue
		}
		verdict, err := r.score(ctx, j, question)
		if err != nil {
			return nil, err
		}
		if err := r.writer.AddVerdict(j.Identity(), verdict); err != nil {
			return nil, err
		}
	}
	return r.verdict(question), nil
}

func (r *Recorder) score(ctx context.Context, j judge.Judge, question corpus.Question) (*score.Verdict, error) {
	// A second try at a verdict that is not final must ask again.
	if v := r.unstored[question.ID]; v != nil && j.Identity() == r.chosen && r.verdict(question) != v {
		return v, nil
	}
	if err := judges.Load(ctx, j); err != nil {
		return nil, err
	}
	return scoreStored(ctx, j, r.writer.Run, question)
}

func scoreStored(ctx context.Context, j judge.Judge, r *run.Run, question corpus.Question) (*score.Verdict, error) {
	c, err := r.Case(question)
	if err != nil {
		return nil, err
	}
	// The gold judge cannot read, so it would take any gold passage for support.
	c.Diagnose = j.Identity().Kind != judge.Gold
	verdict, err := score.Score(ctx, j, c)
	return &verdict, err
}

// verdict returns the chosen judge's stored verdict, or nil.
func (r *Recorder) verdict(question corpus.Question) *score.Verdict {
	return r.writer.Verdict(r.chosen, question.ID)
}

func awaits(r *run.Run, j judge.Judge, question corpus.Question) bool {
	return r.Played(question.ID) && !r.Verdict(j.Identity(), question.ID).Final()
}

func (r *Recorder) awaitsAny(question corpus.Question) bool {
	return slices.ContainsFunc(r.judges, func(j judge.Judge) bool { return awaits(r.writer.Run, j, question) })
}
