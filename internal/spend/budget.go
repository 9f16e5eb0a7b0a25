package spend

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"citetrap/internal/parallel"
)

// ErrBudget is in the error for a call that a budget cannot cover.
var ErrBudget = errors.New("the budget is used up")

// Budget bounds what calls cost together. Each call's worst case is set aside before it is sent.
// It is safe for concurrent use.
type Budget struct {
	// Limit is in US dollars. Zero is no bound, and the budget then only counts.
	Limit float64

	mu          sync.Mutex
	spent, held float64
	inFlight    int
	// largest is the most that a call was given, and overrun the dearest call that passed its worst case.
	largest, overrun float64
	freed            *sync.Cond
}

// Account is one of several that draw on a budget, such as a run.
type Account struct {
	*Budget
	// Record, if set, is told each change in what may have been spent, before a call can rely on it.
	Record func(byJudge bool, dollars float64) error
}

// Count adds what was spent earlier.
func (b *Budget) Count(dollars float64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.spent += dollars
}

// Left returns what has not been spent, and the most that one call has had set aside.
func (b *Budget) Left() (left, largestCall float64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.Limit - b.spent, b.largest
}

// Reserve sets worst aside, and waits if only the calls in flight stand in the way.
// The caller tells settle, once, what the call cost.
func (a Account) Reserve(ctx context.Context, byJudge bool, worst float64) (settle func(cost float64) error, err error) {
	held, err := a.hold(ctx, worst)
	if err != nil {
		return nil, err
	}
	// Recorded ahead, so that a killed process leaves its calls counted.
	if err := a.record(byJudge, held); err != nil {
		a.release(held, 0)
		return nil, err
	}
	return func(cost float64) error {
		a.release(held, cost)
		return a.record(byJudge, cost-held)
	}, nil
}

func (b *Budget) hold(ctx context.Context, worst float64) (held float64, err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.freed = cmp.Or(b.freed, sync.NewCond(&b.mu))
	if b.Limit > 0 && worst > 0 {
		err = parallel.Await(ctx, b.freed, func() bool {
			held = max(worst, b.overrun)
			b.largest = max(b.largest, held)
			fits, neverFits := b.spent+b.held+held <= b.Limit, b.spent+held > b.Limit
			return fits || neverFits || b.inFlight == 0
		})
		if err == nil && b.spent+held > b.Limit {
			err = fmt.Errorf("%w: %s is spent, and one more call may cost %s, which could pass --max-cost %g; raise it",
				ErrBudget, Dollars(new(b.spent)), Dollars(new(held)), b.Limit)
		}
	}
	if err == nil {
		b.held, b.inFlight = b.held+held, b.inFlight+1
	}
	return held, err
}

func (b *Budget) release(held, cost float64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.spent, b.held, b.inFlight = b.spent+cost, b.held-held, b.inFlight-1
	if cost > held {
		b.overrun = max(b.overrun, cost)
	}
	b.freed.Broadcast()
}

func (a Account) record(byJudge bool, dollars float64) error {
	if a.Record == nil || dollars == 0 {
		return nil
	}
	return a.Record(byJudge, dollars)
}
