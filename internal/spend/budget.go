package spend

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"citetrap/internal/setting"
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
	// freed is closed when a call ends, if any call waits for that.
	freed chan struct{}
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
	for b.Limit > 0 && worst > 0 {
		held = max(worst, b.overrun)
		b.largest = max(b.largest, held)
		if b.spent+held > b.Limit {
			return 0, fmt.Errorf("%w: %s is spent, and one more call may cost %s, which could pass %s %g; raise it",
				ErrBudget, Dollars(new(b.spent)), Dollars(new(held)), setting.MaxCost, b.Limit)
		}
		if b.inFlight == 0 || b.spent+b.held+held <= b.Limit {
			break
		}
		if err := b.awaitRelease(ctx); err != nil {
			return 0, err
		}
	}
	b.held += held
	b.inFlight++
	return held, nil
}

// awaitRelease needs b.mu, which it gives up meanwhile.
func (b *Budget) awaitRelease(ctx context.Context) error {
	if b.freed == nil {
		b.freed = make(chan struct{})
	}
	freed := b.freed
	b.mu.Unlock()
	defer b.mu.Lock()
	select {
	case <-freed:
	case <-ctx.Done():
	}
	return ctx.Err()
}

func (b *Budget) release(held, cost float64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.spent, b.held = b.spent+cost, b.held-held
	b.inFlight--
	if cost > held {
		b.overrun = max(b.overrun, cost)
	}
	if b.freed != nil {
		close(b.freed)
		b.freed = nil
	}
}

func (a Account) record(byJudge bool, dollars float64) error {
	if a.Record == nil || dollars == 0 {
		return nil
	}
	return a.Record(byJudge, dollars)
}
