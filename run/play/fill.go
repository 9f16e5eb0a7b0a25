package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"citetrap/corpus"
	"citetrap/internal/spend"
	"citetrap/score"
)

// maxErrorsInARow stops a run whose endpoint answers but never usably. The client notices one that is down.
const maxErrorsInARow = 50

// filling hands questions to workers. One goroutine owns it.
type filling struct {
	recorder *Recorder
	pace     Pace
	// play stores an attempt at a question. It is nil when only judging.
	play     func(context.Context, corpus.Question) error
	purse    *purse
	progress *progress
	// judging bounds the episodes that are with the judge, as the concurrency does those in play.
	judging chan struct{}
}

// outcome is what a worker reports.
type outcome struct {
	question corpus.Question
	verdict  *score.Verdict
	// spent is the analyst's usage and the judge's together.
	spent spend.Usage
	// took is the longer of playing and judging, since the two overlap across questions.
	took time.Duration
	err  error
	// vacated says that the question gave up its slot before it was judged.
	vacated bool
}

func fill(ctx context.Context, recorder *Recorder, purse *purse, questions []corpus.Question, pace Pace, play func(context.Context, corpus.Question) error) error {
	ctx = purse.pays(ctx)
	f := &filling{recorder: recorder, purse: purse, pace: pace, play: play, judging: make(chan struct{}, max(1, pace.Concurrency))}
	spent := recorder.judgeSpent()
	if play != nil {
		spent.Add(recorder.writer.Spent())
	}
	todo := f.unfinished(questions)
	f.progress = newProgress(recorder, pace, questions, todo, spent)
	defer f.progress.end()

	if err := f.pass(ctx, todo); err != nil {
		return err
	}
	// An outage often passes within a run, so what failed gets one more try.
	return f.pass(ctx, f.unfinished(questions))
}

// unfinished puts the questions that failed before last, so that they cannot keep the others from being tried.
func (f *filling) unfinished(questions []corpus.Question) []corpus.Question {
	var fresh, failed []corpus.Question
	for _, question := range questions {
		switch {
		case !f.toPlay(question) && !f.recorder.awaitsAny(question):
		case f.recorder.verdict(question) == nil:
			fresh = append(fresh, question)
		default:
			failed = append(failed, question)
		}
	}
	return append(fresh, failed...)
}

func (f *filling) toPlay(question corpus.Question) bool {
	return f.play != nil && !f.recorder.writer.Played(question.ID)
}

// pass works through todo until it is done or something stops it, and waits for the workers.
func (f *filling) pass(ctx context.Context, todo []corpus.Question) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	outcomes, vacated := make(chan outcome), make(chan struct{})
	// Of the questions that are being worked on, those that still hold a slot are seated.
	working, seated, errorsInARow := 0, 0, 0
	var spentOut error
	for {
		for ctx.Err() == nil && spentOut == nil && len(todo) > 0 && seated < max(1, f.pace.Concurrency) && f.purse.admits(working) {
			go func(question corpus.Question) { outcomes <- f.work(ctx, question, vacated) }(todo[0])
			todo, working, seated = todo[1:], working+1, seated+1
		}
		if working == 0 {
			break
		}
		var o outcome
		select {
		case <-vacated:
			seated--
			continue
		case o = <-outcomes:
		}
		if working--; !o.vacated {
			seated--
		}
		if errors.Is(o.err, spend.ErrBudget) {
			// The others go on: their calls are paid for, and their next may be cheaper.
			spentOut = o.err
			continue
		}
		if o.err != nil {
			stop(o.err)
			continue
		}
		f.purse.note(o.spent)
		f.progress.note(o, len(todo)+working)
		if errorsInARow++; o.verdict.Cell != score.Error || o.verdict.Reason == score.TextAbsent {
			errorsInARow = 0
		} else if errorsInARow == maxErrorsInARow {
			stop(fmt.Errorf("%d questions in a row ended in an error, the last with: %s", errorsInARow, o.verdict.Reason))
		}
	}
	return cmp.Or(context.Cause(ctx), spentOut)
}

func (f *filling) work(ctx context.Context, question corpus.Question, vacated chan<- struct{}) outcome {
	o, started := outcome{question: question}, time.Now()
	if f.toPlay(question) {
		if o.err = f.play(ctx, question); o.err != nil {
			return o
		}
		o.spent = f.recorder.writer.Episode(question.ID).Usage
	}
	o.took = time.Since(started)
	// A slow judge must not keep the endpoint waiting. A failed episode has nothing to wait for.
	if f.play != nil && f.recorder.writer.Played(question.ID) {
		o.vacated = true
		vacated <- struct{}{}
		f.judging <- struct{}{}
		defer func() { <-f.judging }()
	}
	started = time.Now()
	if o.verdict, o.err = f.recorder.Judge(ctx, question); o.err == nil {
		o.spent.Add(o.verdict.Usage)
	}
	o.took = max(o.took, time.Since(started))
	return o
}
