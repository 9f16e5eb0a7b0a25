package llm

import (
	"cmp"
	"encoding/json"
)

func chatSettings(Options, dialect) map[string]any { return map[string]any{"stream": false} }

func appendChat(body []byte, messages []Message, _ Options, d dialect) []byte {
	return appendList(body, "messages", messages, func(body []byte, i int) []byte {
		if d.plainEcho && messages[i].role == roleAssistant {
			return append(body, messages[i].plain()...)
		}
		return append(body, messages[i].encoded...)
	})
}

type assistantMessage struct {
	Role             string         `json:"role"`
	Content          any            `json:"content"`
	Refusal          string         `json:"refusal"`
	ReasoningContent string         `json:"reasoning_content"`
	Reasoning        string         `json:"reasoning"`
	ReasoningDetails any            `json:"reasoning_details"`
	ToolCalls        []sentToolCall `json:"tool_calls"`
}

type sentToolCall struct {
	ID       string `json:"id"`
	Type     string `json:"type"`
	Function struct {
		Name      string          `json:"name"`
		Arguments json.RawMessage `json:"arguments"`
	} `json:"function"`
}

func readChat(reply *Reply, e envelope, turn int) bool {
	reply.tier.service = e.ServiceTier
	if present(e.Error) || len(e.Choices) == 0 || present(e.Choices[0].Error) {
		return false
	}
	raw := e.Choices[0].Message
	reply.FinishReason = finishReason(e.Choices[0].FinishReason)
	if reply.FinishReason == finishFailed || !present(raw) && reply.FinishReason == "" || present(raw) && raw[0] != '{' {
		return false
	}
	var m assistantMessage
	_ = decodeLoosely(raw, &m) // An absent message reads as an empty one.
	for _, sent := range m.ToolCalls {
		reply.addCall(sent.ID, sent.Function.Name, sent.Function.Arguments, turn)
	}
	content, thought := readParts(m.Content)
	detail, moreDetail := readParts(m.ReasoningDetails)
	thought = joinLines(cmp.Or(m.ReasoningContent, m.Reasoning, detail+moreDetail), thought)
	reply.setContent(content, thought, echo(raw, m, content, reply.ToolCalls))
	if reply.Text == "" && m.Refusal != "" || holdsRefusal(m.Content) {
		reply.Text, reply.FinishReason = cmp.Or(reply.Text, m.Refusal), FinishRefusal
	}
	return true
}
