package llm

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"

	"citetrap/internal/spend"
	"citetrap/llm/mock"
)

// Each conversation is a first turn, the reply given, and a result for each of its calls.
func TestAConversationInEachAPI(t *testing.T) {
	const (
		reasoning = `{"type":"reasoning","id":"rs_1","summary":[{"type":"summary_text","text":"Hm."}],"encrypted_content":"e+/=","later":1}`
		items     = reasoning + `,{"type":"message","role":"assistant","phase":"commentary","content":[{"type":"output_text","text":"Looking."}]},` +
			`{"type":"function_call","call_id":"a","name":"search","arguments":"{\"q\":1}"},{"type":"function_call","call_id":"b","name":"search","arguments":"{}"}`
		blocks = `{"type":"thinking","thinking":"Hm.","signature":"s+/="},{"type":"redacted_thinking","data":"d"},{"type":"text","text":"Looking."},` +
			`{"type":"tool_use","id":"a","name":"search","input":{"q":1}},{"type":"tool_use","id":"b","name":"search","input":{}}`
	)
	tests := map[API]struct{ reply, echoed, want string }{
		ResponsesAPI: {`{"status":"completed","error":null,"output":[` + items + `]}`, items,
			`{"model":"small","store":false,"include":["reasoning.encrypted_content"],"max_output_tokens":8192,"temperature":0,"reasoning":{"effort":"high"},
			"tools":[{"type":"function","name":"search","description":"","parameters":{"type":"object"},"strict":false}],
			"input":[{"role":"system","content":"Be brief."},{"role":"user","content":"Hello"},` + items + `,
			{"type":"function_call_output","call_id":"a","output":"one"},{"type":"function_call_output","call_id":"b","output":"two"}]}`},
		MessagesAPI: {`{"stop_reason":"tool_use","content":[{"type":"text","text":""},` + blocks + `]}`, blocks,
			`{"model":"small","max_tokens":8192,"temperature":0,"thinking":{"type":"adaptive"},"output_config":{"effort":"high"},
			"tools":[{"name":"search","description":"","input_schema":{"type":"object"}}],
			"system":[{"type":"text","text":"Be brief.","cache_control":{"type":"ephemeral"}}],
			"messages":[{"role":"user","content":[{"type":"text","text":"Hello"}]},{"role":"assistant","content":[` + blocks + `]},
			{"role":"user","content":[{"type":"tool_result","tool_use_id":"a","content":"one"},
			{"type":"tool_result","tool_use_id":"b","content":"two","cache_control":{"type":"ephemeral"}}]}]}`},
	}
	for api, test := range tests {
		t.Run(string(api), func(t *testing.T) {
			t.Setenv("TEST_KEY", "the-test-key")
			server := record(mock.Sequence(mock.Reply{Body: test.reply}))
			server.Key = "the-test-key"
			client := modelAt(t, "small", server.Start(t), "TEST_KEY", Options{API: api, ReasoningEffort: "high"})
			request := withTools(t)
			reply := mustChat(t, client, request)
			if want := []ToolCall{{"a", "search", `{"q":1}`}, {"b", "search", "{}"}}; reply.Commentary+reply.Text != "Looking." || reply.Reasoning != "Hm." || !reflect.DeepEqual(reply.ToolCalls, want) {
				t.Errorf("got %q, %q, %v", reply.Text, reply.Reasoning, reply.ToolCalls)
			}
			request.Messages = append(request.Messages[:2:2], reply.Message, ToolResult("a", "one"), ToolResult("b", "two"))
			mustChat(t, client, request)
			sameJSON(t, server.last().Body, test.want)
			if !strings.Contains(string(server.last().Body), test.echoed) {
				t.Error("the model's turn did not go back byte for byte")
			}
		})
	}
}

func modelAt(t *testing.T, model, url, keyEnv string, options Options) *Client {
	t.Helper()
	endpoint, err := new(Config).Resolve(model, url, keyEnv)
	if err != nil {
		t.Fatal(err)
	}
	options.Backoff = 1
	return New(endpoint, options)
}

func TestEndingsInEachAPI(t *testing.T) {
	tests := []struct {
		api          API
		body, finish string
		kind         Kind
	}{
		{ResponsesAPI, `{"status":"incomplete","incomplete_details":{"reason":"max_output_tokens"},"output":[]}`, FinishLength, 0},
		{ResponsesAPI, `{"status":"incomplete","incomplete_details":{"reason":"content_filter"}}`, FinishContentFilter, 0},
		{ResponsesAPI, `{"status":"incomplete","incomplete_details":{"reason":"reasoning_deadline_exceeded"},"output":[]}`, "", Unavailable},
		{ResponsesAPI, `{"status":"failed","error":{"code":"server_error","message":"Sorry."},"output":[]}`, "", Unavailable},
		{ResponsesAPI, `{"status":"queued","output":[]}`, "", Unavailable},
		{ResponsesAPI, `{"status":"completed","output":[],"usage":{"input_tokens":9,"output_tokens":8192}}`, FinishLength, 0},
		{ResponsesAPI, `{"output":[{"type":"message","content":[{"type":"refusal","refusal":"No."}]}]}`, FinishRefusal, 0},
		{ChatAPI, `{"choices":[{"message":{"content":null,"refusal":"No."},"finish_reason":"stop"}]}`, FinishRefusal, 0},
		{ChatAPI, `{"choices":[{"message":{"content":[{"type":"refusal","refusal":"No."}]}}]}`, FinishRefusal, 0},
		{ResponsesAPI, `{"status":"failed","error":{"code":"cyber_policy","message":"Rejected."}}`, "", ContentFilter},
		{ResponsesAPI, `{"status":"failed","error":{"code":"bio_policy","message":"Rejected."}}`, "", ContentFilter},
		{ResponsesAPI, `{}`, "", Unavailable},
		{MessagesAPI, `{"stop_reason":"max_tokens","content":[]}`, FinishLength, 0},
		{MessagesAPI, `{"stop_reason":"refusal","content":[]}`, FinishContentFilter, 0},
		{MessagesAPI, `{"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}}`, "", Unavailable},
		{MessagesAPI, `{}`, "", Unavailable},
	}
	for _, test := range tests {
		client, _ := scripted(t, Options{API: test.api, Attempts: 1}, mock.Reply{Body: test.body})
		if reply, err := client.Chat(t.Context(), hello); reply.FinishReason != test.finish || KindOf(err) != test.kind {
			t.Errorf("%s: got %q, %v", test.body, reply.FinishReason, err)
		}
	}
}

func TestAReplyOfOnlyReasoningCanGoBack(t *testing.T) {
	for api, want := range map[API]string{
		ResponsesAPI: `{"type":"message","role":"assistant","content":"(no reply)"}`, MessagesAPI: `{"type":"text","text":"(no reply)"}`,
	} {
		client, server := scripted(t, Options{API: api}, mock.Reply{Reasoning: "Hm."})
		server.Strict = true
		mustChat(t, client, Request{Messages: []Message{User("Hello"), mustChat(t, client, hello).Message, User("Well?"), Assistant("Hi"), User("And?")}})
		if sent := string(server.last().Body); !strings.Contains(sent, want) || strings.Contains(sent, `{"role":"assistant","content":"Hi"}`) != (api == MessagesAPI) {
			t.Errorf("sent %s", sent)
		}
	}
}

func TestCacheWritesAndCharges(t *testing.T) {
	for body, want := range map[string]spend.Usage{
		`{"input_tokens":10,"cache_read_input_tokens":70,"cache_creation_input_tokens":20,"output_tokens":5,"output_tokens_details":{"thinking_tokens":3}}`:                            {Input: 100, Cached: 70, CacheWrites: 20, Output: 5, Reasoning: 3},
		`{"input_tokens":100,"input_tokens_details":{"cached_tokens":70,"cache_write_tokens":20},"output_tokens":5,"output_tokens_details":{"reasoning_tokens":3},"total_tokens":105}`: {Input: 100, Cached: 70, CacheWrites: 20, Output: 5, Reasoning: 3},
		`{"prompt_tokens":100,"prompt_tokens_details":{"cache_write_tokens":20}}`:                                                                                                      {Input: 100, CacheWrites: 20},
		`{"prompt_tokens":1,"cost_in_usd_ticks":2500000000}`:                                                                                                                           {Input: 1, Cost: new(0.25)},
		`{"prompt_tokens":1,"cost":0.25,"is_byok":true,"cost_details":{"upstream_inference_cost":0.5}}`:                                                                                {Input: 1, Cost: new(0.75)},
		`{"prompt_tokens":1,"cost":0.25,"is_byok":false,"cost_details":{"upstream_inference_cost":0.25}}`:                                                                              {Input: 1, Cost: new(0.25)},
		`{"prompt_tokens":1,"cost":0,"is_byok":true}`:                                                                                                                                  {Input: 1},
	} {
		var reported reportedUsage
		want.Calls = 1
		if err := json.Unmarshal([]byte(body), &reported); err != nil || !reflect.DeepEqual(reported.read(), want) {
			t.Errorf("%s: got %+v, %v", body, reported.read(), err)
		}
	}
}

func TestWhatEachModelNeeds(t *testing.T) {
	for _, provider := range []string{"OPENAI", "ANTHROPIC", "GEMINI", "DEEPSEEK", "OPENROUTER", "GROQ"} {
		t.Setenv(provider+"_API_KEY", "unused")
	}
	config := mustLoad(t, "aliases: {old: {model: openai/gpt-4.1, api: Chat}}")
	tests := []struct {
		model   string
		options Options
		want    string
	}{
		{"openai/gpt-6-luna", Options{ReasoningEffort: "high"}, "responses null high 0"},
		{"openai/gpt-4.1", Options{}, "responses 0  0"},
		{"old", Options{}, "chat 0  0"},
		{"anthropic/claude-opus-5", Options{ReasoningEffort: "high"}, "messages null high 0"},
		{"anthropic/claude-opus-5", Options{API: ChatAPI, ReasoningEffort: "high"}, "chat null  1"},
		{"gemini/gemini-2.5-flash", Options{}, "chat 0  0"},
		{"openrouter/google/gemini-3.1-pro-preview", Options{}, "chat null  0"},
		{"gemini/gemini-3.1-pro-preview", Options{Temperature: new(0.0)}, "chat 0  0"},
		{"gemini/gemini-3.7-flash", Options{Temperature: new(0.5)}, "chat null  1"},
		{"deepseek/deepseek-v4-pro", Options{Temperature: new(0.5)}, "chat null  1"},
		{"groq/Qwen/Qwen3-32B", Options{}, "chat 0.6  0"},
		{"groq/openai/gpt-oss-20b", Options{}, "chat 0  0"},
	}
	for _, test := range tests {
		endpoint, err := config.Resolve(test.model, "", "")
		if err != nil {
			t.Fatal(err)
		}
		c := New(endpoint, test.options)
		temperature, _ := json.Marshal(c.Options().Temperature)
		if got := fmt.Sprintf("%s %s %s %d", c.API(), temperature, c.Options().ReasoningEffort, len(c.Adaptations())); got != test.want {
			t.Errorf("%s: got %q, want %q", test.model, got, test.want)
		}
	}
}

func TestARefusalThatPointsToResponses(t *testing.T) {
	for chosen, want := range map[API]API{"": ResponsesAPI, ChatAPI: ChatAPI} {
		client := clientAt(t, (&mock.Server{Strict: true}).Start(t), "", Options{API: chosen, ReasoningEffort: "high"})
		_, err := client.Chat(t.Context(), withTools(t))
		if client.API() != want || (KindOf(err) == ToolsRefused) != (want == ChatAPI) {
			t.Errorf("chosen %q: got %s, %v", chosen, client.API(), err)
		}
	}
}

func TestAnEffortIsAppliedOrStopsTheRun(t *testing.T) {
	client, server := scripted(t, Options{API: MessagesAPI, ReasoningEffort: "low"},
		mock.Failure(400, "adaptive thinking is not supported on this model"), mock.Reply{Text: "Hi"},
		mock.Failure(400, "This model does not support the effort parameter."))
	mustChat(t, client, hello)
	if sent := string(server.last().Body); strings.Contains(sent, "adaptive") || !strings.Contains(sent, `"effort":"low"`) {
		t.Errorf("sent %s", sent)
	}
	if _, err := client.Chat(t.Context(), hello); !IsFatal(err) {
		t.Errorf("got %v", err)
	}
}

func TestTheTokenLimitFitsTheAllowance(t *testing.T) {
	finish := ""
	server := &mock.Server{Reply: func(r mock.Request) mock.Reply {
		var sent struct {
			Limit int `json:"max_tokens"`
		}
		_ = json.Unmarshal(r.Body, &sent)
		if requested := len(r.Last())/5 + sent.Limit; requested > 8000 {
			return mock.Failure(413, fmt.Sprintf("Request too large for model `m` on tokens per minute (TPM): Limit 8000, Requested %d, please reduce your message size", requested))
		}
		return mock.Reply{Text: "Hi", FinishReason: finish}
	}}
	client := clientAt(t, server.Start(t), "", Options{})
	for _, step := range []struct {
		words, requests int
		finish          string
		kind            Kind
	}{{100, 2, "", 0}, {3000, 3, "", 0}, {7000, 4, "", 0}, {100, 5, "length", Rejected}, {9000, 6, "", Rejected}} {
		finish = step.finish
		_, err := client.Chat(t.Context(), Request{Messages: []Message{User(strings.Repeat("word ", step.words))}})
		if KindOf(err) != step.kind || server.Requests() != step.requests || len(client.Adaptations()) != 1 {
			t.Errorf("%+v: %v after %d requests, %q", step, err, server.Requests(), client.Adaptations())
		}
	}
}

// The second prompt is a few tokens over 4096, so Ollama would drop the question and nothing else.
func TestAPromptThatWouldLoseItsQuestionToOllama(t *testing.T) {
	for size, lost := range map[int]bool{4096: true, 16384: false} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/api/ps" {
				fmt.Fprintf(w, `{"models":[{"name":"other:latest","context_length":9},{"name":"small:latest","context_length":%d}]}`, size)
				return
			}
			fmt.Fprintf(w, `{"system_fingerprint":"fp_ollama","choices":[{"message":{"content":"Hi"}}],"usage":{"prompt_tokens":%d}}`, min(r.ContentLength/4, int64(size)-9))
		}))
		defer server.Close()
		client := modelAt(t, "small", server.URL+"/v1", "", Options{})
		request := Request{Messages: []Message{System(strings.Repeat("rule", 3000)), User("Who?")}}
		request.Messages = append(request.Messages, mustChat(t, client, request).Message, User(strings.Repeat("text", 1070)))
		if _, err := client.Chat(t.Context(), request); (err != nil) != lost || lost && !strings.Contains(err.Error(), "OLLAMA_CONTEXT_LENGTH") {
			t.Errorf("context %d: got %v", size, err)
		}
	}
}

func TestNoReasoningEffortInMessages(t *testing.T) {
	for model, want := range map[string]string{"claude-sonnet-5-5": "between_tools", "claude-sonnet-5": "disabled", "claude-haiku-5-5": "disabled"} {
		server := record(mock.Say("Hi"))
		mustChat(t, modelAt(t, model, server.Start(t), "", Options{API: MessagesAPI, ReasoningEffort: "none"}), hello)
		if sent := string(server.last().Body); !strings.Contains(sent, `"thinking":{"type":"`+want+`"}`) || strings.Contains(sent, "effort") {
			t.Errorf("%s was sent %s", model, sent)
		}
	}
}
