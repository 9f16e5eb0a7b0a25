package play

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"citetrap/corpus"
	"citetrap/internal/spend"
	"citetrap/run"
	"citetrap/score"
)

// maxErrorsInARow stops a run whose endpoint answers but never usably. The client notices one that is down.
const maxErrorsInARow = 50

// filling is one run's part in a schedule.
type filling struct {
	recorder  *Recorder
	ledger    *ledger
	questions []corpus.Question
	// unstored holds the verdicts of the judge's check, which are paid for.
	unstored map[string]*score.Verdict
	// job is nil when only judging.
	job *Job
	// ctx is that of the workers, and cancel ends it.
	ctx    context.Context
	cancel context.CancelCauseFunc
	slots  *slots

	// The rest belongs to the schedule's goroutine.
	stopped error
	// admitted holds the task's number for each question that waits for a worker, or has one.
	admitted           map[string]int
	numbered, finished int
	// lastGood is the number of the latest task that ended well, and failedSince holds the later ones that did not.
	lastGood    int
	failedSince []outcome
	// cannedKnown is how many canned replies all the stored episodes have been searched for.
	cannedKnown int
}

// task is one question of one run. Its number counts the run's tasks from 1, in the order of their admission.
type task struct {
	*filling
	question corpus.Question
	number   int
}

// outcome is what a worker reports.
type outcome struct {
	task
	verdict *score.Verdict
	// spent is the analyst's usage and the judge's together.
	spent spend.Usage
	// took is the longer of playing and judging, since the two overlap across questions.
	took time.Duration
	err  error
	// vacated says that the question gave up its slot before it was judged.
	vacated bool
}

func newFilling(l *ledger, questions []corpus.Question) *filling {
	return &filling{ledger: l, questions: questions, unstored: map[string]*score.Verdict{}, admitted: map[string]int{}}
}

// recordIn opens the run's verdict logs.
func (f *filling) recordIn(w *run.Writer) (err error) {
	if f.recorder, err = NewRecorder(w, f.ledger.judge); err == nil {
		f.recorder.unstored = f.unstored
	}
	return err
}

func (f *filling) toPlay(question corpus.Question) bool {
	return f.job != nil && !f.recorder.writer.Played(question.ID)
}

func (f *filling) unfinished(question corpus.Question) bool {
	return f.toPlay(question) || f.recorder.awaitsAny(question)
}

// stop ends the run's work. The first cause is the one that it reports.
func (f *filling) stop(cause error) {
	if f.stopped == nil {
		f.stopped = cause
		f.cancel(cause)
	}
}

// likelyCost is twice what a question has cost, as if one more had cost the largest call. It counts the money
// of those in flight too, since cheap questions end first and would otherwise pass for the mean.
func (f *filling) likelyCost(largestCall float64) float64 {
	return 2 * (largestCall + f.ledger.takenNow()) / float64(1+f.finished)
}

// note learns from a question that has a verdict. Errors are in a row by the order in which their
// questions began, since a failure is known at once and a verdict may come much later.
func (f *filling) note(o outcome) {
	if o.spent.Calls > 0 || f.job != nil {
		f.finished++
	}
	if o.verdict.Cell == score.Error && o.verdict.Reason != score.TextAbsent {
		f.failedSince = append(f.failedSince, o)
	} else {
		f.lastGood = max(f.lastGood, o.number)
	}
	if f.failedSince = slices.DeleteFunc(f.failedSince, func(o outcome) bool { return o.number < f.lastGood }); !f.mayBeDown() {
		return
	}
	slices.SortFunc(f.failedSince, func(a, b outcome) int { return a.number - b.number })
	last := f.failedSince[maxErrorsInARow-1]
	if len(f.admitted) == 0 || slices.Min(slices.Collect(maps.Values(f.admitted))) > last.number {
		f.stop(fmt.Errorf("%d questions in a row ended in an error, the last with: %s", maxErrorsInARow, last.verdict.Reason))
	}
}

// mayBeDown reports errors enough to stop the run, unless a question between them ends well. None begins until that is known.
func (f *filling) mayBeDown() bool { return len(f.failedSince) >= maxErrorsInARow }

// withdrawCanned takes back the episodes that hold a canned reply: among those that just ended or, if one was found since, among all.
func (f *filling) withdrawCanned(ended ...corpus.Question) {
	if f.job == nil || f.job.Analyst.canned == nil {
		return
	}
	w, canned := f.recorder.writer, f.job.Analyst.canned
	if known := canned.Count(); known > f.cannedKnown {
		f.cannedKnown, ended = known, w.Questions
	}
	for _, question := range ended {
		if f.cannedKnown == 0 || f.admitted[question.ID] > 0 || !w.Played(question.ID) {
			continue
		}
		if said := canned.In(w.Episode(question.ID)); said != "" {
			why := fmt.Sprintf("the endpoint gives one reply to different questions: %.200q", said)
			if err := w.Withdraw(why, w.Episode(question.ID)); err != nil {
				f.stop(err)
			}
		}
	}
}

func (t task) work(vacated chan<- *slots) outcome {
	o, started, w := outcome{task: t}, time.Now(), t.recorder.writer
	if t.toPlay(t.question) {
		if o.err = t.job.play(t.ctx, t.question); o.err != nil {
			return o
		}
		o.spent = w.Episode(t.question.ID).Usage
	}
	o.took = time.Since(started)
	// A slow judge must not keep the endpoint waiting. A failed episode has nothing to wait for.
	if t.job != nil && w.Played(t.question.ID) {
		o.vacated = true
		vacated <- t.slots
		t.slots.judging <- struct{}{}
		defer func() { <-t.slots.judging }()
	}
	started = time.Now()
	if o.verdict, o.err = t.recorder.Judge(t.ctx, t.question); o.err == nil {
		o.spent.Add(o.verdict.Usage)
	}
	o.took = max(o.took, time.Since(started))
	return o
}
