package play

import (
	"context"
	"errors"

	"citetrap/internal/spend"
	"citetrap/judge"
	"citetrap/judge/judges"
	"citetrap/run"
	"citetrap/run/submission"
)

// Submit stores answers that were made elsewhere as a run, unless dir holds them already.
// It first makes sure that the chosen judge will be able to score them.
func Submit(ctx context.Context, dir, model string, set *submission.Set, chosen judge.Judge, pace Pace) (*run.Writer, error) {
	if err := CheckJudge(chosen, set.Questions, pace); err != nil {
		return nil, err
	}
	settings := run.Settings{Model: model, Origin: run.Submitted, Corpus: set.Corpus, Submissions: set.DigestIn(dir), NoMarkers: set.NoMarkers}
	w, err := run.Resume(dir, settings)
	if errors.Is(err, run.ErrNoRun) {
		w, err = begin(ctx, dir, settings, set, newLedger(&spend.Budget{Limit: pace.MaxCost}, chosen))
	}
	if err != nil {
		return nil, err
	}
	err = w.Amend(func(m *run.Manifest) { m.NoMarkersByDesign = set.ByDesign })
	for i, question := range set.Questions {
		if err == nil && !w.Played(question.ID) {
			err = w.AddEpisode(question, set.Episodes[i], set.Passage)
		}
	}
	if err != nil {
		return nil, errors.Join(err, w.Close())
	}
	return w, nil
}

// begin makes the folder if the judge passes its check, and records what that cost.
func begin(ctx context.Context, dir string, settings run.Settings, set *submission.Set, l *ledger) (*run.Writer, error) {
	failure := judges.Check(l.pays(ctx), l.judge)
	if failure != nil && !l.needsFolder() {
		return nil, failure
	}
	w, err := run.Create(dir, run.Manifest{Settings: settings}, set.Questions)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(failure, l.keepIn(w)); err != nil {
		return nil, errors.Join(err, w.Close())
	}
	return w, nil
}
