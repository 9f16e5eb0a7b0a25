// Package llm is the one client for Chat Completions, Responses and Messages. It
// finds a model's address and key, words requests as the endpoint takes them,
// retries what may pass, says whose failure an error is, and keeps keys out of
// everything that it returns.
package llm

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"citetrap/internal/spend"
)

// The defaults of Options. Temperature and token limit are set because servers' own differ,
// and sampling adds noise to a comparison. An action takes a few hundred tokens; the rest is
// room to reason. The timeout fits a whole reply at 30 tokens a second, and the attempts
// pause for about 30 s in all.
const (
	DefaultTemperature = 0.0
	DefaultMaxTokens   = 8192
	DefaultTimeout     = 5 * time.Minute
	DefaultAttempts    = 10
	defaultBackoff     = 100 * time.Millisecond
)

// Options are a client's settings. A zero field means its default.
type Options struct {
	// API and Temperature default to what the provider and the model need.
	API         API
	Temperature *float64
	// MaxTokens bounds one reply, reasoning included.
	MaxTokens       int
	ReasoningEffort string
	// RPM bounds the requests in a minute, retries included; zero is no bound.
	RPM float64
	// Concurrency bounds the requests in flight; zero is no bound until the endpoint sends 429.
	Concurrency int
	// Timeout bounds one attempt.
	Timeout  time.Duration
	Attempts int
	// Backoff is the first pause between attempts. Each later one doubles.
	Backoff time.Duration
	// Price replaces the endpoint's.
	Price *spend.Price
	// Budget, if set, pays for the calls whose context brings none.
	Budget *spend.Budget
	// ForJudge makes errors name the judge's settings, and not the analyst's.
	ForJudge bool
}

// Client calls one model. It is safe for concurrent use.
type Client struct {
	endpoint Endpoint
	// given is as New got it, and options has the defaults filled in.
	given, options Options
	http           *http.Client
	throttle       *throttle
	rate           *rate.Limiter
	meter          meter

	// reached is set by the first connection, and answered by the first good reply.
	reached, answered atomic.Bool
	// givenUp counts the calls that ran out of retries since the last success.
	givenUp atomic.Int64
	// allowance is the account's tokens for a minute, and contextSize the server's. Each is zero until it is learnt.
	allowance, contextSize atomic.Int64

	mu          sync.Mutex
	dialect     dialect
	adaptations []string
	// highestMultiplier is that of the dearest tier that a reply has come in, and zero before the first.
	highestMultiplier float64
	resumed           bool
}

// New makes a client for an endpoint that a Config returned. It sends nothing.
func New(endpoint Endpoint, options Options) *Client {
	given := options
	options.MaxTokens = cmp.Or(options.MaxTokens, DefaultMaxTokens)
	options.Timeout = cmp.Or(options.Timeout, DefaultTimeout)
	options.Attempts = cmp.Or(options.Attempts, DefaultAttempts)
	options.Backoff = cmp.Or(options.Backoff, defaultBackoff)
	options.Price = cmp.Or(options.Price, endpoint.Price)
	pace := rate.Inf
	if options.RPM > 0 {
		pace = rate.Limit(options.RPM / 60)
	}
	c := &Client{
		given:    given,
		endpoint: endpoint,
		options:  options,
		http:     NewHTTPClient(),
		throttle: newThrottle(options.Concurrency),
		rate:     rate.NewLimiter(pace, 1),
	}
	c.applyDefaults(cmp.Or(options.API, endpoint.API, ChatAPI))
	return c
}

// Endpoint returns the endpoint that the client calls.
func (c *Client) Endpoint() Endpoint { return c.endpoint }

// Options returns the client's settings with the defaults filled in.
// Price is nil when unknown, Temperature when none is sent, and API unless it is fixed.
func (c *Client) Options() Options { return c.options }

// flag names a setting that the analyst and the judge each have, as this client's.
func (c *Client) flag(name string) string {
	if c.options.ForJudge {
		return "--judge-" + strings.TrimPrefix(name, "--")
	}
	return name
}

// API returns the API that calls are made in.
func (c *Client) API() API { return c.currentDialect().api }

func (c *Client) currentDialect() dialect {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.dialect
}

func (c *Client) note(adaptation string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !slices.Contains(c.adaptations, adaptation) {
		c.adaptations = append(c.adaptations, adaptation)
	}
}

// Adaptations says, a sentence each, what the client changed for all its later calls.
func (c *Client) Adaptations() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.adaptations)
}

// Chat returns the model's next message. The error is an *Error, or the context's.
func (c *Client) Chat(ctx context.Context, request Request) (Reply, error) {
	var reply Reply
	var paid spend.Usage
	if failure := c.checkContext(request); failure != nil {
		return reply, failure
	}
	err := c.withRetries(ctx, request.Once, func() (failure *Error) {
		reply, failure = c.sendAdapting(ctx, request)
		paid.Add(reply.Usage)
		return failure
	})
	if err == nil && !c.endpoint.access.provider.PartialCounts {
		reply.Message.prompt, err = c.meter.check(request, reply.Usage)
	}
	if err != nil {
		reply = Reply{}
	}
	reply.Usage = paid
	return reply, err
}

// sendAdapting sends the request, rewording it for as long as that answers a refusal.
func (c *Client) sendAdapting(ctx context.Context, request Request) (Reply, *Error) {
	for {
		used := c.currentDialect()
		reply, failure := c.sendInAllowance(ctx, request, used)
		if failure != nil && failure.Kind == ContextOverflow && used.limitOptional() &&
			(namesLimit(failure.lowerMessage) || countsReply(failure.lowerMessage)) {
			// The server counted our token limit against the context, so the
			// prompt alone may fit. What room is left is then below the limit.
			unlimited := used
			unlimited.limitField = ""
			reply, failure = c.sendInBudget(ctx, request, unlimited)
		}
		if failure != nil && c.moveToResponses(used, failure, request) {
			continue
		}
		if failure == nil || failure.Kind != Rejected {
			return reply, failure
		}
		if !c.adapt(used, failure, request) {
			switch {
			case c.options.ReasoningEffort != "" && namesEffort(failure.lowerMessage):
				failure.Kind, failure.Fix = Fatal, "change or leave out "+c.flag("--reasoning-effort")
			case used.api == MessagesAPI && namesLimit(failure.lowerMessage):
				failure.Kind, failure.Fix = Fatal, "change "+c.flag("--max-tokens")
			}
			return reply, failure
		}
	}
}

// moveToResponses follows a refusal that points to the Responses API, as Azure's does for today's
// models, unless the API was chosen or already works. It reports whether the request is worth sending again.
func (c *Client) moveToResponses(used dialect, refusal *Error, request Request) bool {
	if used.api != ChatAPI || refusal.Kind == Unavailable || !namesResponses(refusal.lowerMessage) || request.has(roleAssistant) {
		return false
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.dialect.api == ChatAPI && c.options.API == "" && c.endpoint.API == "" && !c.answered.Load() {
		c.dialect = newDialect(ResponsesAPI, c.endpoint, c.options.MaxTokens)
	}
	return c.dialect.api != ChatAPI
}

// adapt reports whether the dialect now differs from the one that was refused.
func (c *Client) adapt(used dialect, refusal *Error, request Request) bool {
	next, note := used.after(refusal, request)
	c.mu.Lock()
	defer c.mu.Unlock()
	if note != "" && c.dialect == used {
		c.dialect, c.adaptations = next, append(c.adaptations, note)
	}
	return c.dialect != used
}

func (c *Client) send(ctx context.Context, request Request, d dialect) (Reply, *Error) {
	x := &exchange{client: c, api: d.api, sentTools: request.Tools.encoded != nil}
	start := time.Now()
	if failure := x.run(ctx, http.MethodPost, bareURL(c.endpoint.access.url)+wires[d.api].path, c.body(request, d)); failure != nil {
		return Reply{}, failure
	}
	latency := time.Since(start)
	var reply Reply
	var answered bool
	if x.status/100 == 2 {
		reply, answered = readReply(d.api, x.body, request)
	}
	if !answered {
		return Reply{Usage: reply.Usage, tier: reply.tier}, c.errorIn(x)
	}
	reply.Usage.Seconds = latency.Seconds()
	if d.api == ResponsesAPI && d.limitField != "" && reply.Usage.Output == d.limit {
		reply.FinishReason = FinishLength // llama.cpp calls such a reply completed.
	}
	c.noteTier(reply.tier)
	c.learnContext(ctx, x.body)
	return reply, nil
}
