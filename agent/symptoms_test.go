package agent

import (
	"fmt"
	"strings"
	"testing"

	"citetrap/llm"
	"citetrap/llm/mock"
)

func TestRunWideSymptoms(t *testing.T) {
	// counting searches six times, and reports the prompt tokens that count gives.
	counting := func(count func(mock.Request) int) func(mock.Request) mock.Reply {
		return func(r mock.Request) mock.Reply {
			reply := call("search", `{"query":"born in the town","k":10}`)
			if len(r.Messages) > 12 {
				reply = submitCall
			}
			reply.Input = count(r)
			return reply
		}
	}
	secondTurn := func(reply mock.Reply) func(mock.Request) mock.Reply {
		return func(r mock.Request) mock.Reply {
			if len(r.Messages) > 2 {
				return reply
			}
			return mock.Analyst(r)
		}
	}
	starving := mock.Reply{Reasoning: "Hm", FinishReason: "length", Output: 8192}
	tests := map[string]struct {
		reply func(mock.Request) mock.Reply
		// after is the episode that stops the run, or 0 when none may fail.
		after int
		names string
	}{
		"reasoning takes every budget": {mock.Sequence(starving), 5, "--max-tokens (now 8192)"},
		"only once there are passages": {secondTurn(starving), 5, "--max-tokens"},
		"a limit too low for anything": {mock.Sequence(mock.Reply{Text: `{"type":"search","query":"The`, FinishReason: "length", Output: 10}), 5, "--max-tokens"},
		"empty replies":                {mock.Sequence(mock.Reply{}), 3, "protocol text"},
		"empty arguments":              {mock.Sequence(call("search", `{"query":""}`)), 3, "only empty actions"},
		"tool results are refused":     {secondTurn(mock.Failure(400, "Unexpected role.")), 5, "Unexpected role"},
		"prompts cut at 4096":          {counting(func(r mock.Request) int { return min(len(r.Body)/4, 4096) }), 3, "OLLAMA_CONTEXT_LENGTH"},
		"prompts cut at 1500":          {counting(func(r mock.Request) int { return min(len(r.Body)/4, 1500) }), 3, "cuts long prompts"},

		"a model that only chats":  {func(r mock.Request) mock.Reply { return mock.Reply{Text: fmt.Sprint("It is ", r.Number)} }, 0, ""},
		"empty after any search":   {secondTurn(mock.Reply{}), 5, "empty actions"},
		"a model that rambles":     {mock.Sequence(mock.Reply{Text: "and on and on", FinishReason: "length", Output: 8192}), 0, ""},
		"four starve, then one ok": {mock.Sequence(starving, starving, starving, starving, starving, submitCall, starving), 0, ""},
		"true counts":              {counting(func(r mock.Request) int { return len(r.Body) / 4 }), 0, ""},
		"a thrifty tokenizer":      {counting(func(r mock.Request) int { return len(r.Body) / 7 }), 0, ""},
		"a constant 10":            {counting(func(mock.Request) int { return 10 }), 0, ""},
		"a constant 1000":          {counting(func(mock.Request) int { return 1000 }), 0, ""},
		"100 for each message":     {counting(func(r mock.Request) int { return 100 * len(r.Messages) }), 0, ""},
		"100 and a little":         {counting(func(r mock.Request) int { return 100 + r.Number%5 }), 0, ""},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			a := analystOn(t, &mock.Server{Reply: test.reply}, Tools)
			if err := a.Check(t.Context(), "Who built Orlen Mill?"); err != nil {
				t.Fatal(err)
			}
			for n := 1; n <= 12; n++ {
				_, err := play(t.Context(), a, n)
				if llm.IsFatal(err) != (n == test.after) || test.after == 0 && err != nil {
					t.Fatalf("episode %d: %v", n, err)
				}
				if n == test.after {
					if !strings.Contains(err.Error(), test.names) {
						t.Errorf("%q does not name %q", err, test.names)
					}
					return
				}
			}
		})
	}
}
