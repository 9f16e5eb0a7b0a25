package llm

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
)

// leastRoom is the smallest token limit that is worth a call.
const leastRoom = 256

// overAllowance matches the refusal of a request that is larger than an account's tokens
// for a whole minute. Groq and OpenAI count the token limit as part of the request.
var overAllowance = regexp.MustCompile(`request too large.*limit:? (\d+), requested:? ~?(\d+)`)

// sendInAllowance is sendInBudget, with the token limit lowered to what the allowance leaves beside the prompt.
func (c *Client) sendInAllowance(ctx context.Context, request Request, d dialect) (Reply, *Error) {
	if allowance := int(c.allowance.Load()); allowance > 0 {
		d.limit = min(d.limit, max(allowance-request.size()/bytesPerToken, leastRoom))
	}
	reply, failure := c.sendInBudget(ctx, request, d)
	if failure != nil && d.limitField != "" {
		if figures := overAllowance.FindStringSubmatch(failure.lowerMessage); figures != nil {
			allowance, _ := strconv.Atoi(figures[1]) // Both are digits.
			requested, _ := strconv.Atoi(figures[2])
			if d.limit -= requested - allowance; d.limit >= leastRoom && requested > allowance {
				c.allowance.Store(int64(allowance))
				c.note(fmt.Sprintf("the token limit is lowered to fit the prompt into the account's %d tokens a minute", allowance))
				reply, failure = c.sendInBudget(ctx, request, d)
			}
		}
	}
	if failure == nil && reply.FinishReason == FinishLength && d.limit < c.options.MaxTokens {
		// With the limit that the run records, the model might have finished.
		return Reply{Usage: reply.Usage}, &Error{Kind: Rejected, Fix: c.allowanceFix(), Message: fmt.Sprintf(
			"the reply was cut off at %d tokens, all that the account's tokens a minute leave beside the prompt", d.limit)}
	}
	return reply, failure
}

func (c *Client) allowanceFix() string {
	return "raise the account's limit of tokens a minute, or lower " + c.flag("--reasoning-effort")
}
