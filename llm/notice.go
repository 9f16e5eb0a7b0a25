package llm

import (
	"context"
	"fmt"
	"net/http"
	"time"
)

// quietRetries is how long a call may fail and be tried again before that is news.
const quietRetries = 5 * time.Second

// slowReply is how long a request may go unanswered before that is news.
var slowReply = 20 * time.Second

// Notice says why a call is taking long.
type Notice struct {
	// Topic is the same for notices that tell the same news.
	Topic, Text string
}

type noticesKey struct{}

// WithNotices has tell called, from any goroutine, when a call under ctx is held up. Earlier listeners are still told.
func WithNotices(ctx context.Context, tell func(Notice)) context.Context {
	earlier, _ := ctx.Value(noticesKey{}).(func(Notice))
	return context.WithValue(ctx, noticesKey{}, func(notice Notice) {
		if tell(notice); earlier != nil {
			earlier(notice)
		}
	})
}

// Tell gives a notice to the listeners of ctx.
func Tell(ctx context.Context, notice Notice) {
	if tell, ok := ctx.Value(noticesKey{}).(func(Notice)); ok {
		tell(notice)
	}
}

func (c *Client) notify(ctx context.Context, topic, text string) {
	Tell(ctx, Notice{Topic: topic + " " + c.endpoint.Name, Text: c.endpoint.Name + ": " + text})
}

// reportSilence reports a request that stays unanswered.
func (c *Client) reportSilence(ctx context.Context) (answered func() bool) {
	wait := slowReply
	return time.AfterFunc(wait, func() {
		c.notify(ctx, "silence", fmt.Sprintf("no reply from %s for %s; waiting up to --timeout %s", c.endpoint.URL, wait, c.options.Timeout))
	}).Stop
}

// noteRetry reports a rate limit at once, and another failure when it lasts.
func (c *Client) noteRetry(ctx context.Context, failure *Error, lasted time.Duration) {
	next := "trying again"
	if failure.wait >= time.Second {
		next += fmt.Sprintf(" in %s", failure.wait.Round(time.Second))
	}
	switch {
	case failure.Status == http.StatusTooManyRequests:
		c.notify(ctx, "rate limit", fmt.Sprintf("rate limited, %s (%v)", next, failure))
	case lasted+failure.wait >= quietRetries:
		c.notify(ctx, "failure", fmt.Sprintf("%s (%v)", next, failure))
	}
}
