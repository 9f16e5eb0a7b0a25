package play

import (
	"context"
	"errors"
	"slices"

	"citetrap/internal/spend"
	"citetrap/judge"
	"citetrap/judge/judges"
	"citetrap/run"
	"citetrap/score"
)

// Judge gives a run's episodes the verdicts that they lack. It calls no analyst.
func Judge(ctx context.Context, w *run.Writer, chosen judge.Judge, pace Pace) error {
	return JudgeTogether(ctx, []*run.Writer{w}, chosen, pace, nil)[0]
}

// JudgeTogether is Judge for several runs, question by question under one budget. It returns what stopped each.
//
// If discard is set, the runs were opened without their verdicts. It is called once the judge is known to work, so that
// a wrong key changes nothing. The budget is then for this sitting alone, since the runs' own records are not trusted.
func JudgeTogether(ctx context.Context, runs []*run.Writer, chosen judge.Judge, pace Pace, discard func(*run.Writer) error) (stopped []error) {
	budget, jobs := &spend.Budget{Limit: pace.MaxCost}, make([]*Job, len(runs))
	for i, w := range runs {
		if jobs[i] = (&Job{writer: w, asked: w.Questions, ledger: newLedger(budget, chosen)}); discard == nil {
			jobs[i].stopped = jobs[i].ledger.recall(w.Run, nil)
		}
	}
	var passed bool
	for _, j := range jobs {
		if j.stopped == nil {
			j.stopped = errors.Join(j.checkJudge(ctx, &passed), j.ledger.keepIn(j.writer))
		}
		if j.stopped == nil && discard != nil {
			j.stopped = discard(j.writer)
		}
		if j.stopped == nil {
			j.stopped = j.openVerdictLogs()
		}
	}
	fill(ctx, slices.DeleteFunc(slices.Clone(jobs), func(j *Job) bool { return j.stopped != nil }), pace)
	for _, j := range jobs {
		stopped = append(stopped, j.stopped)
	}
	return stopped
}

// mostFailedChecks is how many episodes a judge may leave unjudged before the rest are tried all the same.
// It is enough for a judge that is always cut off to give up.
const mostFailedChecks = 4

// checkJudge has an llm judge score the run's episodes, in memory, until its endpoint has given a verdict in this run or an earlier one.
// So a wrong key changes nothing in the run, and a judge whose verdicts are all cached makes no call. A local judge needs only its model.
func (j *Job) checkJudge(ctx context.Context, passed *bool) error {
	ctx, chosen, failed := j.ledger.pays(ctx), j.ledger.judge, 0
	j.unstored = map[string]*score.Verdict{}
	for _, question := range j.writer.Questions {
		switch {
		case *passed || failed == mostFailedChecks:
			return nil
		case !awaits(j.writer.Run, chosen, question):
			continue
		case judges.Client(chosen) == nil:
			return judges.Load(ctx, chosen)
		}
		verdict, err := scoreStored(ctx, chosen, j.writer.Run, question)
		if err != nil {
			return err
		}
		j.unstored[question.ID] = verdict
		switch answered := verdict.Usage.Calls > 0; {
		case verdict.Final():
			*passed = answered
		case !answered:
			return judges.Check(ctx, chosen)
		default:
			failed++
		}
	}
	return nil
}
