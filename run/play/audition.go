package play

import (
	"context"

	"citetrap/judge"
	"citetrap/judge/judges"
	"citetrap/run"
	"citetrap/score"
)

// failedAuditions is how many episodes a judge may leave unjudged before the rest are tried all the same.
// It is enough for a judge that is always cut off to give up.
const failedAuditions = 4

// audition has an llm judge score stored episodes, in memory, until its endpoint has given a verdict.
// So a wrong key changes nothing in the run, and a judge whose verdicts are all cached makes no call.
// A local judge needs only its model.
func audition(ctx context.Context, r *run.Run, chosen judge.Judge) (map[string]*score.Verdict, error) {
	if judges.Client(chosen) == nil {
		return nil, loadFor(ctx, chosen, r)
	}
	verdicts, failed := map[string]*score.Verdict{}, 0
	for _, question := range r.Questions {
		if !r.Played(question.ID) || r.Verdict(chosen.Identity(), question.ID).Final() {
			continue
		}
		verdict, err := scoreStored(ctx, chosen, r, question)
		if err != nil {
			return nil, err
		}
		verdicts[question.ID] = verdict
		switch answered := verdict.Usage.Calls > 0; {
		case verdict.Final() && answered:
			return verdicts, nil
		case verdict.Final():
		case !answered:
			return verdicts, judges.Check(ctx, chosen)
		default:
			if failed++; failed == failedAuditions {
				return verdicts, nil
			}
		}
	}
	return verdicts, nil
}
