// Package service calls a user's own retriever or pipeline: JSON goes in and JSON comes out, over HTTP or through a command.
package service

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"citetrap/internal/records"
	"citetrap/internal/retry"
	"citetrap/internal/terminal"
	"citetrap/llm"
)

const (
	maxReplyBytes = 16 << 20
	// unprovenAttempts reports a service that has never worked within about a second.
	unprovenAttempts = 4
	// longestWait is the most that a Retry-After may ask.
	longestWait = 10 * time.Minute
)

// Service is safe for concurrent use.
type Service struct {
	// Address says where it is, and Digest tells it from any other. Neither holds a secret.
	Address, Digest string

	role    string
	send    func(ctx context.Context, request []byte) ([]byte, *failure)
	options llm.Options
	rate    *rate.Limiter
	proven  atomic.Bool
}

// failure is one attempt that brought no reply.
type failure struct {
	message string
	// passing says that another attempt may succeed, and busy that the service asked for one after wait.
	passing, busy bool
	wait          time.Duration
	// setUp marks a failure that means a wrong address or command if no call has succeeded yet.
	setUp bool
}

// newService takes the rate, the timeout, the attempts and the backoff of the options.
func newService(role, address, identity string, options llm.Options) *Service {
	options.Timeout, options.Attempts = cmp.Or(options.Timeout, llm.DefaultTimeout), cmp.Or(options.Attempts, llm.DefaultAttempts)
	options.Backoff = cmp.Or(options.Backoff, 100*time.Millisecond)
	return &Service{
		Address: address, Digest: fmt.Sprintf("%.3x", sha256.Sum256([]byte(identity))),
		role: role, options: options, rate: rate.NewLimiter(rate.Limit(cmp.Or(options.RPM/60, math.MaxFloat64)), 1),
	}
}

// Call sends a request until it gets a reply or has had its chances. The error is an *llm.Error, or the context's.
func (s *Service) Call(ctx context.Context, request any) (reply []byte, err error) {
	encoded, err := records.Encode(request)
	if err != nil {
		return nil, err
	}
	var failed *failure
	err = retry.Do(ctx, retry.Pauses{First: s.options.Backoff, Longest: 80 * s.options.Backoff}, func(tries int) (bool, time.Duration) {
		if reply, failed = s.attempt(ctx, encoded); failed == nil {
			return false, 0
		}
		hopeful := failed.busy || s.proven.Load() || tries < unprovenAttempts
		return failed.passing && hopeful && tries < s.options.Attempts && failed.wait <= longestWait, failed.wait
	})
	if err != nil {
		return nil, err
	}
	if failed == nil {
		s.proven.Store(true)
		return reply, nil
	}
	kind := llm.Unavailable
	if failed.setUp && !s.proven.Load() {
		kind = llm.Fatal
	}
	return nil, &llm.Error{Kind: kind, Message: terminal.Line(fmt.Sprintf("the %s failed: %s", s.role, failed.message))}
}

func (s *Service) attempt(ctx context.Context, request []byte) ([]byte, *failure) {
	if err := s.rate.Wait(ctx); err != nil {
		return nil, &failure{message: err.Error()}
	}
	ctx, cancel := context.WithTimeout(ctx, s.options.Timeout)
	defer cancel()
	reply, failed := s.send(ctx, request)
	switch {
	case len(reply) > maxReplyBytes:
		return nil, &failure{message: fmt.Sprintf("its reply is larger than the limit of %d MiB", maxReplyBytes>>20)}
	case failed != nil && errors.Is(ctx.Err(), context.DeadlineExceeded):
		return nil, &failure{message: fmt.Sprintf("no reply came within %s; raise --timeout", s.options.Timeout), passing: true}
	}
	return reply, failed
}
