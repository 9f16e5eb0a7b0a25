package web

import "context"

// lazy holds what is opened on first use. A failure is not kept, since its cause may be put right.
type lazy[T any] struct {
	// busy is a lock that can be waited for with a context, since opening may take minutes.
	busy   chan struct{}
	value  T
	opened bool
}

func newLazy[T any]() *lazy[T] { return &lazy[T]{busy: make(chan struct{}, 1)} }

func (l *lazy[T]) get(ctx context.Context, open func() (T, error)) (value T, err error) {
	select {
	case l.busy <- struct{}{}:
		defer func() { <-l.busy }()
	case <-ctx.Done():
		return value, ctx.Err()
	}
	if !l.opened {
		l.value, err = open()
		l.opened = err == nil
	}
	return l.value, err
}

// close calls free on the value, if there is one. Nothing may use l afterwards.
func (l *lazy[T]) close(free func(T) error) error {
	if l.busy <- struct{}{}; !l.opened {
		return nil
	}
	return free(l.value)
}
