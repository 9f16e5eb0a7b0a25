package llm

import (
	"encoding/json"
	"fmt"
	"strings"
)

const (
	anthropicVersion = "2023-06-01"
	// cacheMark ends a block up to which the prompt is cached.
	cacheMark = `,"cache_control":{"type":"ephemeral"}`
	// noEffort is OpenAI's word for no reasoning. Messages has a switch for that, and no such effort.
	noEffort = "none"
)

// Some models think only when they are told that they may, whatever the effort.
func messagesSettings(o Options, d dialect) map[string]any {
	fields := map[string]any{}
	switch {
	case o.ReasoningEffort == noEffort:
		fields["thinking"] = map[string]string{"type": d.thinkingOff}
	case o.ReasoningEffort != "" && !d.noReasoningField:
		fields["thinking"] = map[string]string{"type": "adaptive"}
	}
	return fields
}

// The instructions are cached for all calls, and an episode for its next turn.
// A judge's question has no next turn, and a write costs more than plain input.
func appendMessages(body []byte, messages []Message, o Options, _ dialect) []byte {
	if len(messages) > 0 && messages[0].role == roleSystem {
		body = fmt.Appendf(body, `,"system":[{"type":"text","text":%s%s}]`, messages[0].quoted, cacheMark)
		messages = messages[1:]
	}
	byModel := func(i int) bool {
		return i < 0 || i == len(messages) || messages[i].role == roleAssistant
	}
	return appendList(body, "messages", messages, func(body []byte, i int) []byte {
		m := messages[i]
		if byModel(i) {
			return append(body, m.encoded...)
		}
		// All that we say between two of the model's turns must be one message.
		if byModel(i - 1) {
			body = append(body, `{"role":"user","content":[`...)
		}
		if m.role == roleTool {
			body = fmt.Appendf(body, `{"type":"tool_result","tool_use_id":%s,"content":%s`, quote(m.callID), m.quoted)
		} else {
			body = fmt.Appendf(body, `{"type":"text","text":%s`, m.quoted)
		}
		if i == len(messages)-1 && !o.ForJudge {
			body = append(body, cacheMark...)
		}
		body = append(body, '}')
		if byModel(i + 1) {
			body = append(body, "]}"...)
		}
		return body
	})
}

type contentBlock struct {
	Type     string          `json:"type"`
	Text     string          `json:"text"`
	Thinking string          `json:"thinking"`
	ID       string          `json:"id"`
	Name     string          `json:"name"`
	Input    json.RawMessage `json:"input"`
}

func readMessages(reply *Reply, e envelope, turn int) bool {
	reply.tier = tier{speed: e.Usage.Speed, region: e.Usage.Region}
	reply.FinishReason = finishReason(e.StopReason)
	if present(e.Error) || reply.FinishReason == finishFailed || len(e.Content) == 0 && e.StopReason == "" {
		return false
	}
	var content, thought string
	var echoed []string
	for _, raw := range e.Content {
		var block contentBlock
		_ = decodeLoosely(raw, &block) // It was decoded once already.
		switch block.Type {
		case "text":
			content += block.Text
			if strings.TrimSpace(block.Text) == "" {
				continue // The API sends blank text, and refuses to be sent it.
			}
		case "thinking":
			thought = joinLines(thought, block.Thinking)
		case "tool_use":
			call := reply.addCall(block.ID, block.Name, block.Input, turn)
			if call.ID != block.ID || call.Name == "" || !strings.HasPrefix(string(block.Input), "{") {
				name, input := call.mended()
				raw = patched(raw, map[string]any{"id": call.ID, "name": name, "input": input})
			}
		}
		echoed = append(echoed, string(raw))
	}
	if strings.TrimSpace(content) == "" && len(reply.ToolCalls) == 0 {
		echoed = append(echoed, `{"type":"text","text":"`+emptyReply+`"}`)
	}
	reply.setContent(content, thought, fmt.Appendf(nil, `{"role":"assistant","content":[%s]}`, strings.Join(echoed, ",")))
	return true
}
