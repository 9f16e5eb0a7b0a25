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

// completion stands in for go-openai's response, which drops the fields that
// must be echoed and fails on tool arguments sent as an object.
type completion struct {
	Model       string          `json:"model"`
	ServiceTier string          `json:"service_tier"`
	Error       json.RawMessage `json:"error"`
	Choices     []struct {
		Message      json.RawMessage `json:"message"`
		FinishReason string          `json:"finish_reason"`
		Error        json.RawMessage `json:"error"`
	} `json:"choices"`
	Usage reportedUsage `json:"usage"`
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

func readChat(body []byte, turn int) (Reply, bool) {
	var c completion
	if decodeLoosely(body, &c) != nil {
		return Reply{}, false
	}
	reply := Reply{Model: c.Model, Usage: c.Usage.read(), tier: tier{service: c.ServiceTier}}
	if present(c.Error) || len(c.Choices) == 0 || present(c.Choices[0].Error) {
		return reply, false
	}
	raw := c.Choices[0].Message
	reply.FinishReason = finishReason(c.Choices[0].FinishReason)
	if reply.FinishReason == finishFailed || !present(raw) && reply.FinishReason == "" || present(raw) && raw[0] != '{' {
		return reply, false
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
	return reply, true
}
