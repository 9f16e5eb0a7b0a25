package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"citetrap/agent"
	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/internal/spend"
	"citetrap/internal/terminal"
	"citetrap/judge"
	"citetrap/judge/judges"
	"citetrap/run"
	"citetrap/score"
)

const slowCheck = 5 * time.Second

// Pace bounds how a run is filled. It may change from one sitting to the next.
type Pace struct {
	Concurrency int
	// MaxCost is in US dollars, for the analyst and the judge over the whole run; zero is no bound.
	MaxCost float64
	// Progress shows how far the work is.
	Progress io.Writer
}

// Job is one analyst's run on one corpus. Call Prepare, then Fill, then Close.
type Job struct {
	Dir     string
	Index   *corpus.Index
	Analyst *Analyst
	Judge   judge.Judge
	// Limit is how many questions to ask; zero is all.
	Limit int
	// Retry lists the reasons for which episodes with no answer are played again.
	Retry []episode.Reason
	// SharesBudget lists the other runs that MaxCost covers. None may be filled from Prepare to Close.
	SharesBudget []string
	Pace

	writer *run.Writer
	purse  *purse
	// restart is set for a folder in which no episode counts yet, and which so takes this job's settings.
	restart bool
	// auditioned holds verdicts that are not stored yet.
	auditioned map[string]*score.Verdict
	// spentOut is why a run that exists cannot go on.
	spentOut error
}

// Prepare finds whatever would stop the run at its start: other settings or another
// writer in the folder, a missing price, a wrong key. It creates nothing.
func (j *Job) Prepare(ctx context.Context) error {
	if err := errors.Join(j.Index.Corpus().CheckQuestions(), j.Analyst.client.CheckPrice(j.MaxCost), CheckJudge(j.Judge, j.questions(), j.Pace)); err != nil {
		return err
	}
	j.Analyst.On(j.Index.Corpus())
	trapped := slices.ContainsFunc(j.questions(), func(q corpus.Question) bool { return q.Trap != "" })
	if trapped && j.Analyst.own != nil && j.Progress != nil {
		fmt.Fprintln(j.Progress, "This corpus has traps, which are in its passages.jsonl. Your index must be made from that file, or its answers will be misjudged.")
	}
	j.purse = newPurse(j.MaxCost, j.Judge)
	if err := cmp.Or(j.purse.share(j.SharesBudget), j.resume()); err != nil {
		return err
	}
	err := j.check(j.purse.pays(ctx))
	if j.writer != nil && errors.Is(err, spend.ErrBudget) {
		// That is this run's result, and no reason to hold up the others.
		j.spentOut, err = err, nil
	}
	return err
}

// resume opens the folder, if it holds a run.
func (j *Job) resume() (err error) {
	err = j.Analyst.recall(j.Dir)
	settings := j.Analyst.Settings(j.Index.Corpus())
	if err == nil {
		j.writer, err = run.Resume(j.Dir, settings)
	}
	if _, taken := errors.AsType[run.TakenError](err); taken && run.Restartable(j.Dir, settings) {
		j.writer, err = run.Lock(j.Dir)
	}
	switch {
	case errors.Is(err, run.ErrNoRun):
		return nil
	case err != nil:
		return err
	}
	if j.restart = j.writer.Blank(); !j.restart {
		err = j.Analyst.follow(j.writer)
	}
	return errors.Join(err, j.purse.recall(j.writer.Run, j.Analyst.client))
}

// check calls the models that the run will need.
func (j *Job) check(ctx context.Context) (err error) {
	w := j.writer
	if w != nil && len(w.Unanswered(j.Retry...)) == 0 && !slices.ContainsFunc(j.questions(), func(q corpus.Question) bool { return !w.Played(q.ID) }) {
		w.Search = j.Index.Search
		j.auditioned, err = audition(ctx, w.Run, j.Judge)
		return err
	}
	// Even the check of the analyst is paid for.
	if err := judges.Load(ctx, j.Judge); err != nil {
		return err
	}
	if j.Progress != nil {
		// A server that is loading its model, or hangs, would otherwise look like a hang of ours.
		defer time.AfterFunc(slowCheck, func() {
			fmt.Fprintf(j.Progress, "Waiting for a first reply for %s...\n", terminal.Line(j.Analyst.Name()))
		}).Stop()
	}
	var checks errgroup.Group
	checks.Go(func() error { return j.Analyst.Check(ctx, j.questions()[0]) })
	checks.Go(func() error { return judges.Check(ctx, j.Judge) })
	if err := checks.Wait(); err != nil || j.Progress == nil {
		return err
	}
	for _, adaptation := range j.Analyst.Adaptations() {
		fmt.Fprintf(j.Progress, "For %s, %s.\n", terminal.Line(j.Analyst.Name()), adaptation)
	}
	return nil
}

// Fill plays and judges the questions that the run lacks. It returns the run, if
// there is one, even with an error: whatever was finished is stored.
func (j *Job) Fill(ctx context.Context) (*run.Run, error) {
	if j.spentOut != nil {
		return j.writer.Run, j.spentOut
	}
	if err := j.open(); err != nil {
		return nil, err
	}
	recorder, err := NewRecorder(j.writer, j.Judge)
	if err != nil {
		return nil, err
	}
	recorder.auditioned = j.auditioned
	questions := j.questions()
	if len(j.Retry) > 0 {
		// A lower limit must not leave the withdrawn episodes unplayed.
		questions = j.writer.Questions
	}
	err = fill(ctx, recorder, j.purse, questions, j.Pace, j.play)
	if errors.Is(err, agent.ErrSetUp) {
		err = errors.Join(err, j.writer.Withdraw(agent.ErrSetUp.Error(), j.writer.Unanswered(agent.SetUpReasons...)...))
	}
	// The client may have adapted its requests along the way.
	return j.writer.Run, cmp.Or(err, j.Analyst.noteEndpoint(j.writer))
}

// open makes the folder, or brings it up to this sitting.
func (j *Job) open() (err error) {
	c := j.Index.Corpus()
	if j.writer == nil {
		j.writer, err = run.Create(j.Dir, j.Analyst.manifest(c), j.questions())
	} else if j.restart {
		err = j.writer.Restart(j.Analyst.manifest(c))
	}
	if err != nil {
		return err
	}
	w := j.writer
	w.Search = j.Index.Search
	return errors.Join(j.purse.keepIn(w), w.Ask(c.Questions, len(j.questions())), w.Retry(j.Retry...), j.Analyst.noteEndpoint(w))
}

// Close gives up the folder.
func (j *Job) Close() error {
	if j.writer == nil {
		return nil
	}
	// Checks are paid for even if nothing came after them.
	return errors.Join(j.purse.keepIn(j.writer), j.writer.Close())
}

func (j *Job) questions() []corpus.Question {
	all := j.Index.Corpus().Questions
	return all[:min(len(all), cmp.Or(j.Limit, len(all)))]
}

// play stores one attempt. An error stops the run.
func (j *Job) play(ctx context.Context, question corpus.Question) error {
	played, stop := j.Analyst.Attempt(ctx, j.Index, question, nil)
	if played == nil {
		return stop
	}
	return cmp.Or(j.writer.AddEpisode(question, played, played.PassagesWith(j.Index.Corpus())), stop)
}

// Judge gives a run's episodes the verdicts that they lack. It calls no analyst.
func Judge(ctx context.Context, w *run.Writer, chosen judge.Judge, pace Pace) error {
	purse := newPurse(pace.MaxCost, chosen)
	if err := purse.recall(w.Run, nil); err != nil {
		return err
	}
	return judgeRun(ctx, w, purse, pace, func() error { return nil })
}

// JudgeAfresh is Judge for a run that was opened without its verdicts. It calls discard once the judge is known to work,
// so that a wrong key changes nothing. The budget is for this sitting alone, since the run's own record is not trusted.
func JudgeAfresh(ctx context.Context, w *run.Writer, chosen judge.Judge, pace Pace, discard func() error) error {
	return judgeRun(ctx, w, newPurse(pace.MaxCost, chosen), pace, discard)
}

func judgeRun(ctx context.Context, w *run.Writer, purse *purse, pace Pace, begin func() error) error {
	chosen := purse.judge
	auditioned, err := audition(purse.pays(ctx), w.Run, chosen)
	if err := errors.Join(err, purse.keepIn(w)); err != nil {
		return err
	}
	if err := begin(); err != nil {
		return err
	}
	recorder, err := NewRecorder(w, chosen)
	if err != nil {
		return err
	}
	recorder.auditioned = auditioned
	return fill(ctx, recorder, purse, w.Questions, pace, nil)
}
