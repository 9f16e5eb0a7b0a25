package llm

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"time"

	"citetrap/internal/retry"
)

const (
	// longestWait is the most that a Retry-After may ask before the run stops instead.
	longestWait = 10 * time.Minute
	// longestRetrying bounds the time that one call spends on retries.
	longestRetrying = 15 * time.Minute
	// wrongAddressAttempts keeps the verdict on a wrong address within about a second.
	wrongAddressAttempts = 4
	// backoffRange is the longest pause as a multiple of the first.
	backoffRange = 80
)

// withRetries calls attempt until it succeeds, fails for good, or has had its chances.
func (c *Client) withRetries(ctx context.Context, once bool, attempt func() *Error) error {
	var failure *Error
	var firstFailure time.Time
	began := time.Now()
	pauses := retry.Pauses{First: c.options.Backoff, Longest: backoffRange * c.options.Backoff}
	err := retry.Do(ctx, pauses, func(attempts int) (bool, time.Duration) {
		round, err := c.throttle.enter(ctx)
		if err != nil {
			failure = fatal(err)
			return false, 0
		}
		failure = attempt()
		if c.throttle.leave(round, failure); failure == nil || ctx.Err() != nil || !failure.mayPass(once) {
			return false, 0
		}
		if attempts == 1 {
			firstFailure = time.Now()
		}
		if c.givesUp(failure, attempts, time.Since(firstFailure)) {
			return false, 0
		}
		c.noteRetry(ctx, failure, time.Since(began))
		return true, failure.wait
	})
	if failure != nil {
		return cmp.Or(err, error(failure))
	}
	c.answered.Store(true)
	c.givenUp.Store(0)
	return nil
}

// mayPass reports whether another attempt is worth making. A request
// that is to be sent once is repeated only if the model never saw it.
func (e *Error) mayPass(once bool) bool {
	return e.Kind == Unavailable && (!once || e.maybeWrongAddress || e.wait > 0 || e.Status == http.StatusTooManyRequests)
}

// givesUp decides whether to give up, and if so completes the failure's account.
func (c *Client) givesUp(failure *Error, attempts int, spent time.Duration) bool {
	allowed := c.options.Attempts
	if failure.Status == http.StatusTooManyRequests {
		// Enough to outlast a limit that resets each minute.
		allowed *= 2
		failure.Fix = "lower --concurrency or set --rpm"
	}
	switch {
	case failure.wait > longestWait:
		failure.Kind, failure.Fix = Fatal, fmt.Sprintf("it asks to be left alone for %s, so try again then", failure.wait.Round(time.Second))
	case failure.maybeWrongAddress && !c.answered.Load() && attempts >= min(allowed, wrongAddressAttempts):
		failure.Kind, failure.Fix = Fatal, cmp.Or(failure.Fix, addressFix)
	case attempts >= allowed || spent+failure.wait > longestRetrying:
		failure.Message += fmt.Sprintf(" (tried %d times)", attempts)
		// Two rounds of calls with no success between them are an outage.
		if outage := 2 * int64(max(c.options.Concurrency, 4)); c.givenUp.Add(1) >= outage {
			failure.Kind = Fatal
			failure.Message = fmt.Sprintf("%d calls in a row failed; the last: %s", outage, failure.Message)
		}
	default:
		return false
	}
	return true
}
