package llmjudge

import (
	"context"
	"sync/atomic"

	"citetrap/llm"
)

const (
	// cutOffLimit is how many replies in a row may be cut off before the limit is to blame.
	cutOffLimit = 4 * asks
	// waryCalls is how many calls may be in flight while the limit is in doubt.
	waryCalls = 4
)

// cutOffs watches for a token limit that leaves no room for a verdict. Each such reply is paid in full.
type cutOffs struct {
	inARow atomic.Int64
	// cleared is set by the first whole reply.
	cleared atomic.Bool
	wary    chan struct{}
}

func (j *chatJudge) chat(ctx context.Context, request llm.Request) (llm.Reply, error) {
	c := &j.cutOffs
	if c.inDoubt() {
		select {
		case c.wary <- struct{}{}:
		case <-ctx.Done():
			return llm.Reply{}, ctx.Err()
		}
		if c.inDoubt() {
			defer func() { <-c.wary }()
		} else {
			<-c.wary
		}
	}
	if !c.cleared.Load() && c.inARow.Load() >= cutOffLimit {
		return llm.Reply{}, j.limitTooLow()
	}
	reply, err := j.client.Chat(ctx, request)
	switch {
	case err != nil:
	case reply.FinishReason != llm.FinishLength:
		c.cleared.Store(true)
		c.inARow.Store(0)
	case c.inARow.Add(1) >= cutOffLimit:
		err = j.limitTooLow()
	}
	return reply, err
}

// inDoubt allows for one claim that is too hard for the limit.
func (c *cutOffs) inDoubt() bool { return !c.cleared.Load() || c.inARow.Load() > asks }

func (j *chatJudge) limitTooLow() error {
	return llm.Fatalf("%d replies in a row reached the limit of %d tokens before any verdict; "+
		"raise --judge-max-tokens or lower --judge-reasoning-effort",
		cutOffLimit, j.client.Options().MaxTokens)
}
