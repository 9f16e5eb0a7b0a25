package llm

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"citetrap/internal/spend"
	"citetrap/llm/mock"
)

// listedAt returns a client for openai/gpt-6-luna, served by server.
func listedAt(t *testing.T, server *mock.Server, options Options) *Client {
	t.Helper()
	config := &Config{Providers: map[string]Provider{"openai": {BaseURL: server.Start(t)}}}
	endpoint, err := config.Resolve("openai/gpt-6-luna", "", "")
	if err != nil {
		t.Fatal(err)
	}
	options.Backoff = time.Microsecond
	return New(endpoint, options)
}

func TestThePriceTable(t *testing.T) {
	all := TermsUnder("")
	for _, terms := range all {
		if p := terms.Price; terms.Model == "" || p != nil && (p.Input <= 0 || p.Output <= 0 || p.Long != nil && p.Long.Output <= 0) {
			t.Errorf("%+v", terms)
		}
	}
	if len(all) < 200 || TermsOf("openai/gpt-6-lun").Price != nil {
		t.Errorf("%d models, or part of a name has a price", len(all))
	}
	own, err := (&Config{}).Resolve("openai/gpt-6-luna", "http://own.invalid/v1", "")
	if err != nil || own.Price != nil {
		t.Errorf("a server of one's own has the price %v (%v)", own.Price, err)
	}
}

func TestWhosePriceCounts(t *testing.T) {
	reply := func(cost string) mock.Reply {
		return mock.Reply{Body: `{"choices":[{"message":{"content":"Hi"}}],"usage":{"prompt_tokens":1000,"completion_tokens":1000` + cost + `}}`}
	}
	listed := TermsOf("openai/gpt-6-luna").Price
	for name, c := range map[string]struct {
		reply mock.Reply
		own   *spend.Price
		want  float64
	}{
		"the table's":           {reply(""), nil, (listed.Input + listed.Output) / 1000},
		"a charge, over that":   {reply(`,"cost":0.25`), nil, 0.25},
		"the user's, over both": {reply(`,"cost":0.25`), &spend.Price{Input: 1000}, 1},
	} {
		got, err := listedAt(t, &mock.Server{Reply: mock.Sequence(c.reply)}, Options{Price: c.own}).Chat(t.Context(), hello)
		if err != nil || math.Abs(got.Usage.Dollars()-c.want) > 1e-12 {
			t.Errorf("%s: $%g, %v", name, got.Usage.Dollars(), err)
		}
	}
}

func TestWhatAReplyCountsAs(t *testing.T) {
	const hi = `{"choices":[{"message":{"content":"Hi"}}]`
	for name, c := range map[string]struct {
		reply mock.Reply
		want  float64
	}{
		"counted":                  {mock.Reply{Text: "Hi", Output: 10}, 0.01},
		"a failure with its count": {mock.Reply{Text: "Hi", FinishReason: "error", Output: 10}, 0.01},
		"a cut connection":         {mock.Reply{Text: "Hi", Cut: true}, 1},
		"JSON cut short":           {mock.Reply{Body: hi}, 1},
		"no usage":                 {mock.Reply{Body: hi + `}`}, 1},
		"half the usage":           {mock.Reply{Body: hi + `,"usage":{"prompt_tokens":9}}`}, 1},
		"no choices":               {mock.Reply{Body: `{"choices":[]}`}, 1},
		"a page in a 200":          {mock.Reply{Body: "<html>"}, 1},
		"a 500":                    {mock.Failure(500, "Sorry."), 1},
		"a 504":                    {mock.Failure(504, "Timed out."), 1},
		"a gateway's 503":          {mock.Reply{Status: 503, Body: "upstream reset"}, 1},
		"a bad tool call":          {mock.Failure(400, "tool_use_failed"), 1},
		"the provider's 503":       {mock.Failure(503, "Overloaded."), 0},
		"a 429":                    {mock.Failure(429, "Slow down."), 0},
		"a 400":                    {mock.Failure(400, "No."), 0},
	} {
		// A call costs a dollar at most, and the first a cent.
		budget := &spend.Budget{Limit: 10}
		server := &mock.Server{Reply: mock.Sequence(mock.Reply{Text: "Hi", Output: 10}, c.reply)}
		client := listedAt(t, server, Options{MaxTokens: 1000, Attempts: 1, Price: &spend.Price{Output: 1000}, Budget: budget})
		mustChat(t, client, hello)
		_, _ = client.Chat(t.Context(), hello)
		if left, _ := budget.Left(); math.Abs(10-0.01-left-c.want) > 1e-9 {
			t.Errorf("%s counts as $%.2f, want $%.2f", name, 10-0.01-left, c.want)
		}
	}
}

// The multipliers are those of OpenAI's and Anthropic's price lists, as LiteLLM has them.
func TestATierMultipliesTheCost(t *testing.T) {
	const (
		chat     = `{"service_tier":%q,"choices":[{"message":{"content":"Hi"}}],"usage":{"prompt_tokens":1,"completion_tokens":1000}}`
		response = `{"service_tier":%q,"output":[],"usage":{"input_tokens":1,"output_tokens":1000}}`
		message  = `{"stop_reason":"end_turn","usage":{"input_tokens":1,"output_tokens":1000,%s}}`
	)
	own := &spend.Price{Output: 10}
	for _, c := range []struct {
		model string
		api   API
		body  string
		price *spend.Price
		asked map[string]any
		want  float64
	}{
		{"openai/gpt-6-sol", ChatAPI, fmt.Sprintf(chat, "default"), nil, nil, 1},
		{"openai/gpt-6-sol", ChatAPI, fmt.Sprintf(chat, "priority"), nil, nil, 2},
		{"openai/gpt-5.5", ResponsesAPI, fmt.Sprintf(response, "priority"), nil, nil, 2.5},
		{"openai/gpt-6-sol", ResponsesAPI, fmt.Sprintf(response, "flex"), nil, map[string]any{"service_tier": "flex"}, 0.5},
		{"openai/own", ChatAPI, fmt.Sprintf(chat, "priority"), own, nil, 2},
		{"openai/own", ChatAPI, fmt.Sprintf(chat, "priority"), own, map[string]any{"service_tier": "priority"}, 1},
		{"anthropic/claude-sonnet-5-6", MessagesAPI, fmt.Sprintf(message, `"inference_geo":"global","speed":"standard"`), nil, nil, 1},
		{"anthropic/claude-opus-5-6", MessagesAPI, fmt.Sprintf(message, `"inference_geo":"us"`), nil, nil, 1.1},
		{"anthropic/claude-opus-5-5", MessagesAPI, fmt.Sprintf(message, `"inference_geo":"us","speed":"fast"`), nil, map[string]any{"speed": "fast"}, 2.2},
	} {
		provider := Provider{BaseURL: (&mock.Server{Reply: mock.Sequence(mock.Reply{Body: c.body})}).Start(t), Body: c.asked}
		endpoint, err := (&Config{Providers: map[string]Provider{"openai": provider, "anthropic": provider}}).Resolve(c.model, "", "")
		if err != nil {
			t.Fatal(err)
		}
		client := New(endpoint, Options{API: c.api, Price: c.price, MaxTokens: 1001})
		before := client.worstCase(hello, client.dialect)
		usage := mustChat(t, client, hello).Usage
		got := usage.Dollars() / client.Options().Price.Of(usage)
		if math.Abs(got-c.want) > 1e-9 || usage.Dollars() > min(before, client.worstCase(hello, client.dialect)) {
			t.Errorf("%s, %s: %g times the price, $%g of a worst case of $%g", c.model, c.body, got, usage.Dollars(), before)
		}
	}
}

func TestAHangAndARateLimitAreReported(t *testing.T) {
	if slowReply > 25*time.Second {
		t.Errorf("a hang is reported only after %s", slowReply)
	}
	defer func(usual time.Duration) { slowReply = usual }(slowReply)
	for want, c := range map[string]struct {
		reply mock.Reply
		slow  time.Duration
	}{"no reply from": {mock.Reply{Hang: true}, time.Millisecond}, "rate limited": {mock.Failure(429, "Slow down."), time.Hour}} {
		slowReply = c.slow
		told := make(chan Notice, 100)
		ctx := WithNotices(t.Context(), func(n Notice) { told <- n })
		_, _ = listedAt(t, &mock.Server{Reply: mock.Sequence(c.reply)}, Options{Timeout: 300 * time.Millisecond, Attempts: 1}).Chat(ctx, hello)
		if len(told) == 0 || !strings.Contains((<-told).Text, want) {
			t.Errorf("nothing said %q", want)
		}
	}
}
