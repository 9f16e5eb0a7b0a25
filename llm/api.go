package llm

import (
	"encoding/json"
	"fmt"
	"maps"
	"strings"

	openai "github.com/sashabaranov/go-openai"

	"citetrap/internal/spend"
)

// API is the wire format that an endpoint is spoken to in. It is a flag value.
type API string

// The APIs.
const (
	// ChatAPI is OpenAI's Chat Completions, which nearly every server speaks.
	ChatAPI      API = "chat"
	ResponsesAPI API = "responses"
	MessagesAPI  API = "messages"
)

var errUnknownAPI = fmt.Errorf("the API is %s, %s or %s", ChatAPI, ResponsesAPI, MessagesAPI)

// Set implements pflag.Value.
func (a *API) Set(name string) error {
	api := API(strings.ToLower(name))
	if wires[api] == nil {
		return errUnknownAPI
	}
	*a = api
	return nil
}

// UnmarshalText reads an API from the configuration.
func (a *API) UnmarshalText(name []byte) error { return a.Set(string(name)) }

// Type implements pflag.Value.
func (*API) Type() string { return "chat|responses|messages" }

func (a *API) String() string { return string(*a) }

// wire words requests and reads replies in one API.
type wire struct {
	// path follows the base URL.
	path, limitField string
	// The reasoning effort goes in effortField, or in that object's "effort" if it is nested.
	effortField  string
	effortNested bool
	// settings returns the fields that only this API has.
	settings func(o Options, d dialect) map[string]any
	// appendConversation appends the fields that hold the messages, each after a comma.
	appendConversation func(body []byte, messages []Message, o Options, d dialect) []byte
	// read fills in a reply, and reports false when the envelope holds no answer.
	read func(reply *Reply, e envelope, turn int) bool
}

var wires = map[API]*wire{
	ChatAPI:      {"/chat/completions", maxTokens, "reasoning_effort", false, chatSettings, appendChat, readChat},
	ResponsesAPI: {"/responses", maxOutputTokens, "reasoning", true, responsesSettings, appendResponses, readResponses},
	MessagesAPI:  {"/messages", maxTokens, "output_config", true, messagesSettings, appendMessages, readMessages},
}

// body words a request. The messages are spliced in as they were encoded,
// since the libraries' types drop fields that must go back unchanged.
func (c *Client) body(request Request, d dialect) []byte {
	wire, tools := wires[d.api], request.Tools.encoded[d.api]
	fields := wire.settings(c.options, d)
	fields["model"] = c.endpoint.Model
	if d.limitField != "" {
		fields[d.limitField] = d.limit
	}
	if c.options.Temperature != nil {
		fields["temperature"] = *c.options.Temperature
	}
	effort, field := c.options.ReasoningEffort, wire.effortField
	if effort != "" && !wire.effortNested {
		fields[field] = effort
	}
	maps.Copy(fields, c.endpoint.Body)
	if effort != "" && wire.effortNested && (effort != noEffort || d.api != MessagesAPI) {
		configured, _ := fields[field].(map[string]any)
		fields[field] = merged(configured, map[string]any{"effort": effort})
	}
	if d.noTemperature {
		fields["temperature"] = nil
	}
	if tools == nil {
		// Servers refuse these without tools.
		fields["tool_choice"], fields["parallel_tool_calls"] = nil, nil
	}
	head := patched(nil, fields)
	const roomForWrappers = 512
	body := append(make([]byte, 0, len(head)+request.size()+roomForWrappers), head[:len(head)-1]...)
	if tools != nil {
		body = append(append(body, `,"tools":`...), tools...)
	}
	return append(wire.appendConversation(body, d.worded(request.Messages), c.options, d), '}')
}

// envelope has the outer fields of a reply in all three APIs. go-openai's types drop the fields that must be echoed and
// fail on tool arguments sent as an object, and Anthropic's SDK (1.84.0) would add 5.6 MB and 40 s of CPU time to a cold build.
type envelope struct {
	Model       string          `json:"model"`
	ServiceTier string          `json:"service_tier"`
	Error       json.RawMessage `json:"error"`
	Usage       reportedUsage   `json:"usage"`
	// Chat Completions
	Choices []struct {
		Message      json.RawMessage `json:"message"`
		FinishReason string          `json:"finish_reason"`
		Error        json.RawMessage `json:"error"`
	} `json:"choices"`
	// Responses
	Status     string                           `json:"status"`
	Incomplete openai.ResponseIncompleteDetails `json:"incomplete_details"`
	Output     []json.RawMessage                `json:"output"`
	// Messages
	StopReason string            `json:"stop_reason"`
	Content    []json.RawMessage `json:"content"`
}

// readReply reads the body of a 200, and fills in missing counts. It reports false when that holds no
// answer, though the reply may still hold usage that was paid for.
func readReply(api API, body []byte, request Request) (Reply, bool) {
	var e envelope
	if decodeLoosely(body, &e) != nil {
		return Reply{}, false
	}
	reply := Reply{Model: e.Model, Usage: e.Usage.read()}
	answered := wires[api].read(&reply, e, len(request.Messages))
	switch {
	case reply.Usage.Input != 0 || reply.Usage.Output != 0:
		// The provider has counted.
	case answered:
		// An estimate lets a budget still stop a run.
		reply.Usage = spend.Usage{
			Calls: 1, Estimated: 1, Cost: reply.Usage.Cost,
			Input: request.size() / bytesPerToken, Output: len(reply.Message.encoded) / bytesPerToken,
		}
	default:
		reply.Usage = spend.Usage{}
	}
	return reply, answered
}

// appendList appends a field that holds an array, whose elements for each message come from element.
func appendList(body []byte, field string, messages []Message, element func(body []byte, i int) []byte) []byte {
	body = append(body, `,"`+field+`":[`...)
	for i := range messages {
		if i > 0 {
			body = append(body, ',')
		}
		body = element(body, i)
	}
	return append(body, ']')
}
