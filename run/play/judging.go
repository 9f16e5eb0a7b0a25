package play

import (
	"context"
	"errors"
	"slices"

	"citetrap/internal/spend"
	"citetrap/judge"
	"citetrap/judge/judges"
	"citetrap/run"
)

// Judge gives a run's episodes the verdicts that they lack. It calls no analyst.
func Judge(ctx context.Context, w *run.Writer, chosen judge.Judge, pace Pace) error {
	return JudgeTogether(ctx, []*run.Writer{w}, chosen, pace, nil)[0]
}

// JudgeTogether is Judge for several runs, question by question under one budget. It returns what stopped each.
//
// If discard is set, the runs were opened without their verdicts. It is called once the judge is known to work, so that
// a wrong key changes nothing. The budget is then for this sitting alone, since the runs' own records are not trusted.
func JudgeTogether(ctx context.Context, runs []*run.Writer, chosen judge.Judge, pace Pace, discard func(*run.Writer) error) []error {
	budget, stopped, all := &spend.Budget{Limit: pace.MaxCost}, make([]error, len(runs)), make([]*filling, len(runs))
	for i, w := range runs {
		if all[i] = newFilling(newLedger(budget, chosen), w.Questions); discard == nil {
			all[i].stopped = all[i].ledger.recall(w.Run, nil)
		}
	}
	check := &judgeCheck{judge: chosen}
	for i, f := range all {
		if f.stopped == nil {
			f.stopped = f.beginJudging(ctx, runs[i], check, discard)
		}
	}
	fill(ctx, slices.DeleteFunc(slices.Clone(all), func(f *filling) bool { return f.stopped != nil }), pace)
	for i, f := range all {
		stopped[i] = f.stopped
	}
	return stopped
}

func (f *filling) beginJudging(ctx context.Context, w *run.Writer, check *judgeCheck, discard func(*run.Writer) error) error {
	err := errors.Join(check.on(ctx, f, w.Run), f.ledger.keepIn(w))
	if err == nil && discard != nil {
		err = discard(w)
	}
	if err != nil {
		return err
	}
	return f.recordIn(w)
}

// mostFailedChecks is how many episodes a judge may leave unjudged before the rest are tried all the same.
// It is enough for a judge that is always cut off to give up.
const mostFailedChecks = 4

// judgeCheck finds out whether a judge works, on episodes that are stored.
type judgeCheck struct {
	judge  judge.Judge
	passed bool
}

// on has an llm judge score a run's episodes, in memory, until its endpoint has given a verdict.
// So a wrong key changes nothing in the run, and a judge whose verdicts are all cached makes no call.
// A local judge needs only its model.
func (c *judgeCheck) on(ctx context.Context, f *filling, r *run.Run) error {
	ctx, failed := f.ledger.pays(ctx), 0
	for _, question := range r.Questions {
		switch {
		case c.passed || failed == mostFailedChecks:
			return nil
		case !awaits(r, c.judge, question):
			continue
		case judges.Client(c.judge) == nil:
			return judges.Load(ctx, c.judge)
		}
		verdict, err := scoreStored(ctx, c.judge, r, question)
		if err != nil {
			return err
		}
		f.unstored[question.ID] = verdict
		switch answered := verdict.Usage.Calls > 0; {
		case verdict.Final():
			c.passed = answered
		case !answered:
			return judges.Check(ctx, c.judge)
		default:
			failed++
		}
	}
	return nil
}
