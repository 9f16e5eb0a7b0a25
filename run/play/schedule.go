package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"citetrap/internal/setting"
	"citetrap/internal/spend"
)

// schedule hands the questions of some runs to workers: the first of every run, then the second, and so on.
// One goroutine owns it.
type schedule struct {
	runs        []*filling
	concurrency int
	progress    *progress
	outcomes    chan outcome
	vacated     chan *slots

	// open counts the tasks that were admitted and have not ended.
	open int
	// halted is why no run may begin another question. Those in flight go on: their calls are paid for, and their next may be cheaper.
	halted error
}

// slots bounds the work of the runs at one address, so that providers work side by side and none gets more than the concurrency.
type slots struct {
	taken int
	// waiting is bounded too, which keeps a fast provider from running far ahead of a slow one.
	waiting []task
	// judging bounds the episodes that are with the judge.
	judging chan struct{}
}

// fill works on runs that share a budget until they are finished or stopped.
func fill(ctx context.Context, runs []*filling, pace Pace) {
	if len(runs) == 0 {
		return
	}
	s := &schedule{runs: runs, concurrency: max(1, pace.Concurrency), outcomes: make(chan outcome), vacated: make(chan *slots)}
	byAddress := map[string]*slots{}
	for _, f := range runs {
		address := ""
		if f.job != nil && f.job.Analyst.client != nil {
			address = f.job.Analyst.client.Endpoint().URL
		}
		if byAddress[address] == nil {
			byAddress[address] = &slots{judging: make(chan struct{}, s.concurrency)}
		}
		f.slots = byAddress[address]
		f.ctx, f.cancel = context.WithCancelCause(f.ledger.pays(ctx))
		defer f.cancel(nil)
	}
	todo := s.unfinished()
	s.progress = newProgress(runs, pace.Progress, s.concurrency*len(byAddress), len(todo))
	defer s.progress.bar.Close()

	s.pass(todo)
	// An outage often passes within a run, so what failed gets one more try.
	s.pass(s.unfinished())
	for _, f := range runs {
		if slices.ContainsFunc(f.questions, f.unfinished) {
			f.stopped = cmp.Or(f.stopped, context.Cause(ctx), s.halted)
		}
	}
}

// unfinished puts the questions that failed before last, so that they cannot keep the others from being tried.
func (s *schedule) unfinished() []task {
	var fresh, failed []task
	longest := slices.MaxFunc(s.runs, func(a, b *filling) int { return len(a.questions) - len(b.questions) })
	for i := range longest.questions {
		for _, f := range s.runs {
			switch {
			case i >= len(f.questions) || !f.unfinished(f.questions[i]):
			case f.recorder.verdict(f.questions[i]) == nil:
				fresh = append(fresh, task{filling: f, question: f.questions[i]})
			default:
				failed = append(failed, task{filling: f, question: f.questions[i]})
			}
		}
	}
	return append(fresh, failed...)
}

// pass works through todo until it is done or something stops it, and waits for the workers.
func (s *schedule) pass(todo []task) {
	for todo = s.admit(todo); s.open > 0; todo = s.admit(todo) {
		select {
		case freed := <-s.vacated:
			freed.taken--
			s.start(freed)
		case o := <-s.outcomes:
			s.settle(o, len(todo))
		}
	}
	for _, f := range s.runs {
		f.withdrawCanned()
	}
}

// admit takes on tasks in their order while there is room and money for them, and returns the rest.
func (s *schedule) admit(todo []task) []task {
	for ; len(todo) > 0 && s.halted == nil; todo = todo[1:] {
		t := todo[0]
		if t.ctx.Err() != nil {
			continue
		}
		if len(t.slots.waiting) >= s.concurrency || t.mayBeDown() || !s.affords(t) {
			break
		}
		s.open, t.numbered = s.open+1, t.numbered+1
		t.number, t.admitted[t.question.ID] = t.numbered, t.numbered
		t.slots.waiting = append(t.slots.waiting, t)
		s.start(t.slots)
	}
	return todo
}

// affords reports whether the money is likely to finish a task and all that are open.
// The bound does not rest on this guess, which only keeps paid episodes from being cut off.
func (s *schedule) affords(t task) bool {
	if t.ledger.budget.Limit == 0 || s.open == 0 {
		return true
	}
	left, largestCall := t.ledger.budget.Left()
	needed := largestCall + t.likelyCost(largestCall)
	for _, f := range s.runs {
		needed += float64(len(f.admitted)) * f.likelyCost(largestCall)
	}
	return needed <= left
}

// start gives free slots to the tasks that wait for them, and drops those that may not begin.
func (s *schedule) start(at *slots) {
	for ; len(at.waiting) > 0 && at.taken < s.concurrency; at.waiting = at.waiting[1:] {
		if t := at.waiting[0]; s.halted != nil || t.ctx.Err() != nil {
			s.open--
			delete(t.admitted, t.question.ID)
		} else {
			at.taken++
			go func() { s.outcomes <- t.work(s.vacated) }()
		}
	}
}

func (s *schedule) settle(o outcome, notAdmitted int) {
	s.open--
	delete(o.admitted, o.question.ID)
	switch {
	case errors.Is(o.err, spend.ErrBudget):
		s.halted = cmp.Or(s.halted, o.err)
	case o.err != nil:
		o.stop(o.err)
	default:
		o.note(o)
		s.progress.note(o, notAdmitted+s.open)
	}
	if o.withdrawCanned(o.question); o.stopped != nil && o.ledger.budget.Limit > 0 && s.halted == nil {
		s.halted = fmt.Errorf("the other runs wait for %s, so that they do not spend its share of %s", o.recorder.writer.Dir, setting.MaxCost)
	}
	if !o.vacated {
		o.slots.taken--
		s.start(o.slots)
	}
}
