package llm

import (
	"cmp"
	"encoding/json"
	"maps"
	"strings"

	openai "github.com/sashabaranov/go-openai"
)

// emptyReply stands for a message with nothing in it, which many servers refuse to be sent.
const emptyReply = "(no reply)"

// echo is the assistant message to send back: byte for byte what arrived,
// unless it has a flaw that makes servers refuse the next request.
func echo(raw json.RawMessage, m assistantMessage, content string, calls []ToolCall) []byte {
	mended := map[string]any{}
	if m.Role != roleAssistant {
		mended["role"] = roleAssistant
	}
	if len(calls) == 0 && strings.TrimSpace(content) == "" {
		mended["content"] = cmp.Or(m.Refusal, emptyReply)
	}
	if len(calls) == 0 && m.ToolCalls != nil {
		mended["tool_calls"] = nil
	}
	for i, sent := range m.ToolCalls {
		if sent.Type == "" || !calls[i].sound(sent.ID, sent.Function.Arguments) {
			mended["tool_calls"] = mendCalls(raw, calls)
			break
		}
	}
	if len(mended) > 0 {
		raw = patched(raw, mended)
	}
	return raw
}

// sound is false for a call that a chat template cannot render: those parse
// the arguments of earlier turns, and fail on anything but one JSON object.
func (call ToolCall) sound(sentID string, sentArguments json.RawMessage) bool {
	return sentID == call.ID && call.Name != "" && strings.HasPrefix(string(sentArguments), `"{`) && json.Valid([]byte(call.Arguments))
}

// mended returns a name and arguments that any server can be sent.
func (call ToolCall) mended() (name string, arguments json.RawMessage) {
	if json.NewDecoder(strings.NewReader(call.Arguments)).Decode(&arguments) != nil || arguments[0] != '{' {
		arguments = json.RawMessage("{}")
	}
	return cmp.Or(call.Name, "unnamed"), arguments
}

func mendCalls(message json.RawMessage, calls []ToolCall) []json.RawMessage {
	var sent struct {
		ToolCalls []json.RawMessage `json:"tool_calls"`
	}
	_ = decodeLoosely(message, &sent) // It was decoded once already.
	for i, call := range calls {
		name, arguments := call.mended()
		sent.ToolCalls[i] = patched(sent.ToolCalls[i], map[string]any{
			"id":       call.ID,
			"type":     openai.ToolTypeFunction,
			"function": openai.FunctionCall{Name: name, Arguments: string(arguments)},
		})
	}
	return sent.ToolCalls
}

// patched sets fields of a JSON object, and removes those whose value is nil.
// Anything but an object counts as an empty one.
func patched(object json.RawMessage, changes map[string]any) json.RawMessage {
	var kept map[string]json.RawMessage
	_ = json.Unmarshal(object, &kept)
	all := make(map[string]any, len(kept)+len(changes))
	for name, value := range kept {
		all[name] = value
	}
	maps.Copy(all, changes)
	maps.DeleteFunc(all, func(_ string, value any) bool { return value == nil })
	encoded, _ := json.Marshal(all) // Each value came from JSON, or was checked when the config was read.
	return encoded
}

// plain is an assistant message with only the fields that every server takes.
func (m Message) plain() []byte {
	var standard struct {
		ToolCalls []openai.ToolCall `json:"tool_calls"`
	}
	_ = decodeLoosely(m.encoded, &standard) // It was decoded once already.
	for i := range standard.ToolCalls {
		standard.ToolCalls[i].Index = nil
	}
	content := m.text
	if len(standard.ToolCalls) == 0 {
		content = cmp.Or(strings.TrimSpace(content), emptyReply)
	}
	encoded, _ := openai.ChatCompletionMessage{Role: m.role, Content: content, ToolCalls: standard.ToolCalls}.MarshalJSON()
	return encoded
}
