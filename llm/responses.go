package llm

import (
	"bytes"
	"encoding/json"
	"fmt"

	openai "github.com/sashabaranov/go-openai"
)

// The provider keeps nothing, so the model's reasoning must travel with the conversation.
func responsesSettings(o Options, d dialect) map[string]any {
	fields := map[string]any{"store": false}
	if !o.ForJudge && !d.noReasoningField {
		fields["include"] = []openai.ResponseInclude{openai.ResponseIncludeReasoningEncryptedContent}
	}
	return fields
}

func appendResponses(body []byte, messages []Message, _ Options, _ dialect) []byte {
	return appendList(body, "input", messages, func(body []byte, i int) []byte {
		m := messages[i]
		if m.role == roleAssistant && m.quoted != nil {
			return append(body, assistantItem(m.quoted)...)
		}
		if m.role == roleTool {
			return fmt.Appendf(body, `{"type":"function_call_output","call_id":%s,"output":%s}`, quote(m.callID), m.quoted)
		}
		return append(body, m.encoded...)
	})
}

// assistantItem is text that we put in the model's mouth. llama.cpp refuses it without the type.
func assistantItem(quoted []byte) []byte {
	return fmt.Appendf(nil, `{"type":"message","role":"assistant","content":%s}`, quoted)
}

type outputItem struct {
	Type      string          `json:"type"`
	Phase     string          `json:"phase"`
	Content   any             `json:"content"`
	Summary   any             `json:"summary"`
	CallID    string          `json:"call_id"`
	Name      string          `json:"name"`
	Arguments json.RawMessage `json:"arguments"`
}

func readResponses(reply *Reply, e envelope, turn int) bool {
	reply.tier.service = e.ServiceTier
	reply.FinishReason = finishReason(e.Incomplete.Reason)
	cutShort := reply.FinishReason == FinishLength || reply.FinishReason == FinishContentFilter
	if present(e.Error) || !cutShort && (e.Output == nil || e.Status != "completed" && e.Status != "") {
		return false
	}
	if !cutShort {
		reply.FinishReason = e.Status
	}
	var content, thought string
	var echoed [][]byte
	for _, raw := range e.Output {
		var item outputItem
		_ = decodeLoosely(raw, &item) // It was decoded once already.
		switch item.Type {
		case "message":
			text, _ := readParts(item.Content)
			switch {
			case holdsRefusal(item.Content):
				content, reply.FinishReason = joinLines(content, text), FinishRefusal
			case item.Phase == "commentary":
				reply.Commentary = joinLines(reply.Commentary, text)
			default:
				content = joinLines(content, text)
			}
		case "reasoning":
			summary, full := readParts([]any{item.Summary, item.Content})
			thought = joinLines(thought, summary, full)
		case "function_call":
			call := reply.addCall(item.CallID, item.Name, item.Arguments, turn)
			if !call.sound(item.CallID, item.Arguments) {
				name, arguments := call.mended()
				raw = patched(raw, map[string]any{"call_id": call.ID, "name": name, "arguments": string(arguments)})
			}
		}
		echoed = append(echoed, raw)
	}
	if content+reply.Commentary == "" && len(reply.ToolCalls) == 0 {
		// A reasoning item is refused unless something follows it.
		echoed = append(echoed, assistantItem(quote(emptyReply)))
	}
	reply.setContent(content, thought, bytes.Join(echoed, []byte(",")))
	return true
}
