package llm

import (
	"cmp"
	"context"
	"math"
	"net/http"
	"sync"

	"citetrap/internal/parallel"
)

// throttle bounds the requests in flight. The bound halves when the endpoint
// says "too many", and grows by one for each round of successes.
type throttle struct {
	freed          *sync.Cond
	ceiling, bound float64
	inFlight       int
	// round counts the halvings, so that a burst of refusals halves once.
	round int
}

func newThrottle(concurrency int) *throttle {
	ceiling := cmp.Or(float64(concurrency), math.Inf(1))
	return &throttle{freed: sync.NewCond(&sync.Mutex{}), ceiling: ceiling, bound: ceiling}
}

// enter waits for a place, and returns the round to give to leave.
func (t *throttle) enter(ctx context.Context) (round int, err error) {
	t.freed.L.Lock()
	defer t.freed.L.Unlock()
	if err = parallel.Await(ctx, t.freed, func() bool { return float64(t.inFlight+1) <= t.bound }); err == nil {
		t.inFlight++
	}
	return t.round, err
}

func (t *throttle) leave(round int, failure *Error) {
	t.freed.L.Lock()
	defer t.freed.L.Unlock()
	switch {
	case failure == nil:
		t.bound = min(t.ceiling, t.bound+1/t.bound)
	case failure.Status == http.StatusTooManyRequests && round == t.round:
		t.bound = max(1, min(t.bound, float64(t.inFlight))/2)
		t.round++
	}
	t.inFlight--
	t.freed.Broadcast()
}
