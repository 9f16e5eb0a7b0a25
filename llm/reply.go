package llm

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"citetrap/internal/spend"
)

// The finish reasons that callers act on. Other servers' words for them are mapped to these.
const (
	FinishLength        = "length"
	FinishContentFilter = "content_filter"
	// FinishRefusal is ours, for a reply that its API marks as the model's refusal.
	FinishRefusal = "refusal"
	// finishFailed is the endpoint's failure, and reaches callers as an error.
	finishFailed = "error"
)

// Reply is what a model said.
type Reply struct {
	// Text has no reasoning in it.
	Text      string
	Reasoning string
	// Commentary is what the model said on its way, in the Responses API. It is never the answer.
	Commentary string
	ToolCalls  []ToolCall
	// FinishReason is in lower case. At FinishLength, text and arguments may be cut off.
	FinishReason string
	// Model is the name that the endpoint reported.
	Model string
	Usage spend.Usage
	// Message is the whole assistant message, to send back on the next turn.
	Message Message

	tier tier
}

// ToolCall is a model's call of a tool.
type ToolCall struct {
	// ID is never empty, and no other call of the reply has it.
	ID   string `json:"id"`
	Name string `json:"name"`
	// Arguments is as the model wrote it, so it may not be JSON.
	Arguments string `json:"arguments"`
}

// decodeLoosely skips a field of an unexpected type and reads the rest.
func decodeLoosely(content []byte, into any) error {
	err := json.Unmarshal(content, into)
	if _, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil
	}
	return err
}

func present(field json.RawMessage) bool {
	return !slices.Contains([]string{"", "null", "{}", `""`, "false"}, string(field))
}

// finishReason maps an endpoint's word for why a reply ended to ours, where callers act on it.
func finishReason(word string) string {
	switch word = strings.ToLower(word); word {
	case "abort", "insufficient_system_resource":
		return finishFailed
	case "model_length", "max_tokens", "max_output_tokens", "model_context_window_exceeded":
		return FinishLength
	case "refusal", "safety", "recitation", "prohibited_content":
		return FinishContentFilter
	}
	// Gemini adds the filter's name after a colon.
	if strings.HasPrefix(word, FinishContentFilter) {
		return FinishContentFilter
	}
	return word
}

// addCall adds a tool call, whose arguments are an object or a string that holds one.
func (r *Reply) addCall(id, name string, arguments json.RawMessage, turn int) ToolCall {
	call := ToolCall{ID: id, Name: name}
	if json.Unmarshal(arguments, &call.Arguments) != nil {
		call.Arguments = string(arguments)
	}
	if id == "" || slices.ContainsFunc(r.ToolCalls, func(c ToolCall) bool { return c.ID == id }) {
		// Mistral's template takes only nine letters and digits.
		call.ID = fmt.Sprintf("call%03d%02d", turn, len(r.ToolCalls))
	}
	r.ToolCalls = append(r.ToolCalls, call)
	return call
}

// setContent takes what the model wrote, what it thought, and its message as that goes back.
func (r *Reply) setContent(content, thought string, echoed []byte) {
	text, tagged := splitReasoning(content)
	r.Text, r.Reasoning = text, joinLines(thought, tagged)
	r.Message = Message{role: roleAssistant, text: content, encoded: echoed}
}

func joinLines(parts ...string) string {
	return strings.TrimSpace(strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n"))
}

func holdsRefusal(content any) bool {
	parts, _ := content.([]any)
	return slices.ContainsFunc(parts, func(part any) bool {
		fields, _ := part.(map[string]any)
		return fields["type"] == "refusal"
	})
}

// readParts reads content that is a string, a part, or a list of parts.
func readParts(content any) (text, reasoning string) {
	switch content := content.(type) {
	case string:
		return content, ""
	case []any:
		var texts, thoughts strings.Builder
		for _, part := range content {
			t, r := readParts(part)
			texts.WriteString(t)
			thoughts.WriteString(r)
		}
		return texts.String(), thoughts.String()
	case map[string]any:
		text, reasoning = readParts([]any{content["text"], content["thinking"], content["summary"], content["refusal"]})
		kind, _ := content["type"].(string)
		if kind == "thinking" || strings.HasPrefix(kind, "reasoning") || content["thought"] == true {
			return "", text + reasoning
		}
	}
	return text, reasoning
}

var reasoningTag = regexp.MustCompile(`(?i)</?(?:think|thinking|thought|reasoning)>|\[/?THINK\]|<\|channel\|>(?:analysis|final)<\|message\|>`)

// splitReasoning takes reasoning blocks out of a reply. A block that never
// closes runs to the end. A first tag that closes ends a block which the
// server's chat template opened.
func splitReasoning(content string) (text, reasoning string) {
	if !strings.Contains(content, ">") && !strings.Contains(content, "THINK]") {
		return strings.TrimSpace(content), ""
	}
	var said, thought strings.Builder
	into, from := &said, 0
	for i, at := range reasoningTag.FindAllStringIndex(content, -1) {
		tag := content[at[0]:at[1]]
		closes := tag[1] == '/' || strings.Contains(tag, "final")
		if closes && i == 0 {
			into = &thought
		}
		into.WriteString(content[from:at[0]])
		if into, from = &thought, at[1]; closes {
			into = &said
		}
	}
	into.WriteString(content[from:])
	return strings.TrimSpace(said.String()), strings.TrimSpace(thought.String())
}
