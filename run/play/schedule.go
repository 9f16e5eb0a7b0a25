package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"citetrap/internal/spend"
)

// schedule hands the questions of some runs to workers: the first of every run, then the second, and so on.
type schedule struct {
	jobs     []*Job
	progress *progress
	ended    chan task
	// Once beginning is halted, no run begins another question. Those in flight go on: their calls are paid for, and their next may be cheaper.
	beginning context.Context
	halt      context.CancelCauseFunc
	// queued counts all tasks so far, and open those that have not ended. Workers use neither.
	queued, open int
}

// fill works on runs that share a budget until they are finished or stopped.
func fill(ctx context.Context, jobs []*Job, pace Pace) {
	if len(jobs) == 0 {
		return
	}
	s, concurrency := &schedule{jobs: jobs, ended: make(chan task)}, max(1, pace.Concurrency)
	s.beginning, s.halt = context.WithCancelCause(ctx)
	defer s.halt(nil)
	// Each address has its own workers. Its queue is bounded, which keeps a fast provider from running far ahead of a slow one.
	queues := map[string]chan task{}
	for _, j := range jobs {
		address := j.address()
		if queues[address] == nil {
			queue, judging := make(chan task, concurrency), make(chan struct{}, concurrency)
			defer close(queue)
			for range concurrency {
				go s.work(queue, judging)
			}
			queues[address] = queue
		}
		j.queue, j.open = queues[address], map[string]bool{}
		j.judging, j.stop = context.WithCancelCause(j.ledger.pays(ctx))
		j.playing, j.stopPlaying = context.WithCancelCause(j.judging)
		defer j.stop(nil)
	}
	s.progress = newProgress(jobs, pace.Progress, concurrency*len(queues))
	defer s.progress.bar.Close()

	s.pass()
	// An outage often passes within a run, so what failed gets one more try.
	s.pass()
	for _, j := range jobs {
		if j.stopped = context.Cause(j.playing); slices.ContainsFunc(j.asked, j.unfinished) {
			j.stopped = cmp.Or(j.stopped, context.Cause(s.beginning))
		}
	}
}

// unfinished puts the questions that failed before last, so that they cannot keep the others from being tried.
func (s *schedule) unfinished() []task {
	var fresh, failed []task
	longest := slices.MaxFunc(s.jobs, func(a, b *Job) int { return len(a.asked) - len(b.asked) })
	for i := range longest.asked {
		for _, j := range s.jobs {
			switch {
			case i >= len(j.asked) || !j.unfinished(j.asked[i]):
			case j.recorder.verdict(j.asked[i]) == nil:
				fresh = append(fresh, task{Job: j, question: j.asked[i]})
			default:
				failed = append(failed, task{Job: j, question: j.asked[i]})
			}
		}
	}
	return append(fresh, failed...)
}

// pass queues the unfinished questions in their order, while there is room and money for them, and waits for the workers.
func (s *schedule) pass() {
	todo := s.unfinished()
	s.progress.begin(s.jobs, len(todo))
	for len(todo) > 0 {
		t := todo[0]
		if !s.mayBegin(t) {
			todo = todo[1:]
			continue
		}
		queue := t.queue
		if t.number = s.queued + 1; t.streak.tooLong() || !s.affords(t) {
			queue = nil // wait for a task to end
		}
		select {
		case queue <- t:
			t.open[t.question.ID] = true
			s.queued, s.open, todo = t.number, s.open+1, todo[1:]
		case ended := <-s.ended:
			s.settle(ended)
		}
	}
	for s.open > 0 {
		s.settle(<-s.ended)
	}
	for _, j := range s.jobs {
		j.withdrawCanned()
	}
}

func (s *schedule) mayBegin(t task) bool { return s.beginning.Err() == nil && t.playing.Err() == nil }

// affords reports whether the money is likely to finish a task and all that are open.
// The bound does not rest on this guess, which only keeps paid episodes from being cut off.
func (s *schedule) affords(t task) bool {
	if t.ledger.budget.Limit == 0 || s.open == 0 {
		return true
	}
	left, largestCall := t.ledger.budget.Left()
	// This is twice what a question has cost, as if one more had cost the largest call. It counts the
	// money of those in flight too, since cheap questions end first and would otherwise pass for the mean.
	likelyCost := func(j *Job) float64 { return 2 * (largestCall + j.ledger.takenNow()) / float64(1+j.finished) }
	needed := largestCall + likelyCost(t.Job)
	for _, j := range s.jobs {
		needed += float64(len(j.open)) * likelyCost(j)
	}
	return needed <= left
}

// work plays the tasks of one address. judging bounds the episodes that are with the judge meanwhile.
func (s *schedule) work(queue <-chan task, judging chan struct{}) {
	for t := range queue {
		judge := func() {
			judging <- struct{}{}
			s.stopOn(t.judge(), t.stop)
			<-judging
			s.ended <- t
		}
		switch {
		case !s.mayBegin(t) || s.stopOn(t.play(), t.stopPlaying):
			s.ended <- t
		case t.Analyst != nil && t.writer.Played(t.question.ID):
			go judge() // a slow judge must not keep the endpoint waiting
		default:
			judge()
		}
	}
}

// stopOn reports whether there is an error. A spent budget halts every run, and any other error goes to stop.
func (s *schedule) stopOn(err error, stop context.CancelCauseFunc) bool {
	if errors.Is(err, spend.ErrBudget) {
		s.halt(err)
	} else if err != nil {
		stop(err)
	}
	return err != nil
}

func (s *schedule) settle(t task) {
	s.open--
	delete(t.open, t.question.ID)
	if t.verdict != nil {
		if t.spent.Calls > 0 || t.Analyst != nil {
			t.finished++
		}
		t.streak.note(t.number, t.verdict)
		s.progress.note(t)
	}
	if t.streak.tooLong() && len(t.open) == 0 {
		t.stop(fmt.Errorf("%d questions in a row ended in an error, the last with: %s", maxErrorsInARow, t.streak.lastReason))
	}
	if t.withdrawCanned(t.question); t.playing.Err() != nil && t.ledger.budget.Limit > 0 {
		s.halt(fmt.Errorf("the other runs wait for %s, so that they do not spend its share of --max-cost", t.writer.Dir))
	}
}
