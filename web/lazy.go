package web

import "sync"

// lazy holds what is opened on first use. A failure is not kept, since its cause may be put right.
type lazy[T any] struct {
	mu     sync.Mutex
	value  T
	opened bool
}

func (l *lazy[T]) get(open func() (T, error)) (_ T, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.opened {
		l.value, err = open()
		l.opened = err == nil
	}
	return l.value, err
}

// release calls free on the value, if there is one, and forgets it.
func (l *lazy[T]) release(free func(T) error) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.opened {
		return nil
	}
	l.opened = false
	return free(l.value)
}
