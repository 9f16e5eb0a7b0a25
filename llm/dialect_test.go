package llm

import (
	"bytes"
	"slices"
	"strings"
	"sync"
	"testing"

	"citetrap/llm/mock"
)

// refusing answers with the complaint of the first fragment that a request holds.
func refusing(status int, fragmentsAndComplaints ...string) *tape {
	return record(func(r mock.Request) mock.Reply {
		for pair := range slices.Chunk(fragmentsAndComplaints, 2) {
			if bytes.Contains(r.Body, []byte(pair[0])) {
				if strings.HasPrefix(pair[1], "{") {
					return mock.Reply{Status: status, Body: pair[1]}
				}
				return mock.Failure(status, pair[1])
			}
		}
		return mock.Reply{Text: "Hi", Reasoning: "Hm"}
	})
}

func TestAdaptsOnceForAllCalls(t *testing.T) {
	const rename = "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."
	tests := map[string]struct {
		server *tape
		notes  []string
		sent   string
	}{
		"temperature": {refusing(400, `"temperature"`, "Unsupported value: 'temperature' does not support 0 with this model."),
			[]string{"temperature is not sent"}, `"max_tokens":8192`},
		"the limit's name": {refusing(400, `"max_tokens"`, rename), []string{"max_completion_tokens is sent"}, `"max_completion_tokens":8192`},
		"both of those": {refusing(400, `"max_tokens"`, rename, `"temperature"`, `{"error":{"message":"Unsupported value.","param":"temperature"}}`),
			[]string{"max_completion_tokens is sent", "temperature is not sent"}, `"max_completion_tokens":8192`},
		"any limit": {refusing(422, `"max_`, `{"message":{"detail":[{"loc":["body","max_tokens"],"msg":"Extra inputs are not permitted","input":"temperature"}]}}`),
			[]string{"max_completion_tokens is sent", "no token limit"}, `"temperature":0`},
		"a limit above the model's": {refusing(400, `"max_`, "max_tokens is too large: 8192. This model supports at most 4096 completion tokens."),
			[]string{"no token limit"}, `"temperature":0`},
		"a system message": {refusing(400, `"system"`, "System role not supported"), []string{"instructions go in"}, `"Be brief.\n\nHello"`},
		"its own reasoning": {refusing(400, `"reasoning_content"`, "'messages.2' : for 'role:assistant' property 'reasoning_content' is unsupported"),
			[]string{"the model's messages go back"}, `{"role":"assistant","content":"Hi"}`},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			client := clientAt(t, test.server.Start(t), "", Options{})
			converse := func() {
				reply, err := client.Chat(t.Context(), hello)
				if err == nil {
					_, err = client.Chat(t.Context(), Request{Messages: slices.Concat(hello.Messages, []Message{reply.Message, User("More")})})
				}
				if err != nil {
					t.Error(err)
				}
			}
			var group sync.WaitGroup
			for range 8 {
				group.Go(converse)
			}
			group.Wait()
			before := test.server.Requests()
			converse()
			if !slices.EqualFunc(client.Adaptations(), test.notes, strings.HasPrefix) || test.server.Requests() != before+2 {
				t.Errorf("notes %q; two later calls took %d requests", client.Adaptations(), test.server.Requests()-before)
			}
			if body := string(test.server.last().Body); !strings.Contains(body, test.sent) {
				t.Errorf("sent %s", body)
			}
		})
	}
}

func TestOurTokenLimitIsNotTheModelsOverflow(t *testing.T) {
	for _, complaint := range []string{
		"This model's maximum context length is 8192 tokens. However, you requested 8892 tokens (700 in the messages, 8192 in the completion).",
		"This model's maximum context length is 8192 tokens. However, you requested 8192 output tokens and your prompt contains 700 input tokens.",
		"Input validation error: `inputs` tokens + `max_new_tokens` must be <= 8193.",
	} {
		client := clientAt(t, refusing(400, `"max_tokens"`, complaint).Start(t), "", Options{})
		if reply := mustChat(t, client, hello); reply.Text != "Hi" || client.Adaptations() != nil {
			t.Errorf("got %+v, notes %q", reply, client.Adaptations())
		}
	}
}

func TestARefusedEffortIsNeverDropped(t *testing.T) {
	server := refusing(400, `"reasoning_effort"`, "Model x does not support parameter reasoningEffort.")
	_, err := clientAt(t, server.Start(t), "", Options{ReasoningEffort: "high"}).Chat(t.Context(), hello)
	if !IsFatal(err) || !strings.Contains(err.Error(), "leave out --reasoning-effort") {
		t.Errorf("got %v", err)
	}
}
