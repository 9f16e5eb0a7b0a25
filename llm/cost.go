package llm

import (
	"cmp"
	"context"
	"errors"

	"citetrap/internal/retry"
	"citetrap/internal/spend"
)

const (
	// templateTokens is room for what a provider adds to a prompt, such as its own words on tools.
	templateTokens = 1024
	// messageTokens is the same for each message.
	messageTokens = 16
	// longestReply stands in when neither the request nor the price table bounds a reply.
	longestReply = 128_000
)

type accountKey struct{}

// WithAccount makes the calls under ctx draw on an account, in place of their client's budget.
func WithAccount(ctx context.Context, account spend.Account) context.Context {
	return context.WithValue(ctx, accountKey{}, account)
}

// Price returns what calls cost, or nil if that is unknown or there is no client.
func (c *Client) Price() *spend.Price {
	if c == nil {
		return nil
	}
	return c.options.Price
}

// CheckPrice refuses, without a call, a limit that could not be kept. A nil client costs nothing.
func (c *Client) CheckPrice(limit float64) error {
	if c == nil || limit == 0 || c.options.Price != nil {
		return nil
	}
	return Fatalf("--max-cost needs the price of %s, which is not known; give it with %s IN,OUT (dollars for a million tokens) or in %s", c.endpoint.Name, c.flag("--price"), ConfigFile)
}

// Paid reports whether a call may cost money: it has a price, or brings a secret. A nil client is free.
func (c *Client) Paid() bool {
	if c == nil {
		return false
	}
	if price := c.options.Price; price != nil {
		return price.Most(1, 1) > 0
	}
	access := c.endpoint.access
	return access.key != "" || len(access.headers) > 0 || access.url.User != nil || access.url.RawQuery != ""
}

// sendInBudget is send, within the request rate and the budget. Every request to a model passes here.
func (c *Client) sendInBudget(ctx context.Context, request Request, d dialect) (Reply, *Error) {
	if err := retry.Sleep(ctx, c.rate.Reserve().Delay()); err != nil {
		return Reply{}, c.connectionError(err)
	}
	account, _ := ctx.Value(accountKey{}).(spend.Account)
	account.Budget = cmp.Or(account.Budget, c.options.Budget, &spend.Budget{})
	if err := c.CheckPrice(account.Limit); err != nil {
		return Reply{}, fatal(err)
	}
	worst := c.worstCase(request, d)
	settle, err := account.Reserve(ctx, c.options.ForJudge, worst)
	if err != nil {
		return Reply{}, fatal(err)
	}
	answered := c.reportSilence(ctx)
	reply, failure := c.send(ctx, request, d)
	answered()

	// What the endpoint says it charged is better than the table, but the user's own price is the last word.
	usage, price := &reply.Usage, c.options.Price
	stated := usage.Cost != nil && price == c.endpoint.terms.Price
	if price != nil && usage.Calls > 0 && !stated {
		usage.Cost = new(price.Of(*usage) * c.multiplier(reply.tier))
	}
	cost := usage.Dollars()
	// Reasoning is billed and may be hidden, so a reply's length cannot stand in for a missing count.
	counted := stated || usage.Estimated == 0 && usage.Input > 0 && usage.Output > 0
	if !counted && (failure == nil || failure.modelMayHaveRun && !c.droppedAsRefused(ctx)) {
		cost = max(cost, worst)
	}
	if err := settle(cost); err != nil {
		return reply, fatal(err)
	}
	return reply, failure
}

// droppedAsRefused reports a call that was dropped because its like was refused, as for a wrong key. It would have been refused too.
func (c *Client) droppedAsRefused(ctx context.Context) bool {
	other, ok := errors.AsType[*Error](context.Cause(ctx))
	return ok && other.Status != 0 && !c.answered.Load()
}

// worstCase is the most that a request can cost. No token is shorter than a byte.
func (c *Client) worstCase(request Request, d dialect) float64 {
	if c.options.Price == nil {
		return 0
	}
	input := templateTokens + len(request.Tools.encoded[d.api])
	for _, message := range request.Messages {
		if counted := message.prompt.tokens; counted > 0 && !message.prompt.tooFew() {
			// The endpoint has counted all that came before this message of the model's.
			input = counted
		}
		input += messageTokens + len(message.encoded)
	}
	return c.options.Price.Most(input, c.mostOutput(d)) * c.worstMultiplier(d.api)
}

// MostOutput returns the most tokens that one reply can be billed for.
func (c *Client) MostOutput() int { return c.mostOutput(c.currentDialect()) }

func (c *Client) mostOutput(d dialect) int {
	output, unbounded := c.options.MaxTokens, cmp.Or(c.endpoint.terms.MaxOutput, longestReply)
	if d.limitField == "" && (d.limitRenamed || d.api != ChatAPI) {
		// The endpoint takes a limit under no name. Otherwise a limit is left out only where the endpoint's own is lower.
		output = unbounded
	}
	for _, field := range []string{maxTokens, maxCompletionTokens, maxOutputTokens} {
		if value, set := c.endpoint.Body[field]; set {
			limit, _ := value.(int)
			output = max(output, cmp.Or(limit, unbounded))
		}
	}
	if c.endpoint.Provider == "xai" {
		// xAI bills reasoning, and its token limit leaves reasoning out.
		output += longestReply
	}
	return output
}
