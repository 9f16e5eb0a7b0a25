package llm

import "citetrap/internal/spend"

const (
	// bytesPerToken is the usual figure for English.
	bytesPerToken  = 4
	ticksPerDollar = 1e10
)

// reportedUsage has the counts of all three APIs. A reply fills those of one.
type reportedUsage struct {
	Prompt            int          `json:"prompt_tokens"`
	PromptDetails     tokenDetails `json:"prompt_tokens_details"`
	Completion        int          `json:"completion_tokens"`
	CompletionDetails tokenDetails `json:"completion_tokens_details"`
	Total             int          `json:"total_tokens"`
	CacheHits         int          `json:"prompt_cache_hit_tokens"` // DeepSeek

	Input         int          `json:"input_tokens"`
	InputDetails  tokenDetails `json:"input_tokens_details"`
	Output        int          `json:"output_tokens"`
	OutputDetails tokenDetails `json:"output_tokens_details"`
	// Messages counts these two beside its input, not in it.
	CacheReads  int `json:"cache_read_input_tokens"`
	CacheWrites int `json:"cache_creation_input_tokens"`
	// Only Messages has these two.
	Speed  string `json:"speed"`
	Region string `json:"inference_geo"`

	Ticks       any  `json:"cost_in_usd_ticks"` // xAI
	Cost        any  `json:"cost"`              // OpenRouter, as are the next two
	OwnKey      bool `json:"is_byok"`
	CostDetails struct {
		Upstream any `json:"upstream_inference_cost"`
	} `json:"cost_details"`
}

type tokenDetails struct {
	Cached      int `json:"cached_tokens"`
	CacheWrites int `json:"cache_write_tokens"`
	Reasoning   int `json:"reasoning_tokens"`
	Thinking    int `json:"thinking_tokens"`
}

// read takes no negative figure, which means unknown and would refund the budget.
func (r reportedUsage) read() spend.Usage {
	written := max(r.Completion, r.Output, 0)
	u := spend.Usage{
		Calls: 1, Input: max(r.Prompt, 0), Output: written, Cost: r.charge(),
		Cached:      max(r.PromptDetails.Cached, r.InputDetails.Cached, r.CacheHits, r.CacheReads, 0),
		CacheWrites: max(r.PromptDetails.CacheWrites, r.InputDetails.CacheWrites, r.CacheWrites, 0),
	}
	if u.Input == 0 {
		u.Input = max(r.Input, 0) + max(r.CacheReads, 0) + max(r.CacheWrites, 0)
	}
	if u.Input > 0 {
		// Gemini and xAI count reasoning in the total but not in the completion.
		u.Output = max(u.Output, max(r.Total, 0)-u.Input)
	}
	u.Reasoning = max(u.Output-written, r.CompletionDetails.Reasoning, r.OutputDetails.Reasoning, r.OutputDetails.Thinking)
	if u.Cached > u.Input {
		// Some gateways count only the uncached part as the prompt.
		u.Input += u.Cached
	}
	u.CacheWrites = min(u.CacheWrites, u.Input-u.Cached)
	return u
}

// charge is what the endpoint says that the call cost, or nil.
func (r reportedUsage) charge() *float64 {
	if ticks, ok := r.Ticks.(float64); ok && ticks >= 0 {
		return new(ticks / ticksPerDollar)
	}
	cost, ok := r.Cost.(float64)
	if !ok || cost < 0 {
		return nil
	}
	if !r.OwnKey {
		return &cost
	}
	// The cost is then only OpenRouter's fee, and the model's provider bills the rest.
	if upstream, ok := r.CostDetails.Upstream.(float64); ok && upstream >= 0 {
		return new(cost + upstream)
	}
	return nil
}
