// Package parallel does numbered pieces of work a few at a time.
package parallel

import (
	"cmp"
	"context"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"
)

// Each calls do for 0 to n-1, at most limit at once. The first error, which it returns, stops the rest.
func Each(ctx context.Context, n, limit int, do func(ctx context.Context, i int) error) error {
	group, working := errgroup.WithContext(ctx)
	group.SetLimit(max(limit, 1))
	for i := 0; i < n && working.Err() == nil; i++ {
		group.Go(func() error {
			if err := working.Err(); err != nil {
				return err
			}
			return do(working, i)
		})
	}
	return cmp.Or(group.Wait(), ctx.Err())
}

// Await waits on changed, whose lock the caller holds, until ready reports true or ctx ends.
func Await(ctx context.Context, changed *sync.Cond, ready func() bool) error {
	defer context.AfterFunc(ctx, func() {
		changed.L.Lock()
		defer changed.L.Unlock()
		changed.Broadcast()
	})()
	for ctx.Err() == nil && !ready() {
		changed.Wait()
	}
	return ctx.Err()
}

// OnCores calls do for 0 to n-1, on every core.
func OnCores(n int, do func(i int)) {
	_ = Each(context.Background(), n, runtime.GOMAXPROCS(0), func(_ context.Context, i int) error {
		do(i)
		return nil
	})
}
