package mock

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"citetrap/internal/records"
)

// The paths of the three APIs.
const (
	chatPath      = "/v1/chat/completions"
	responsesPath = "/v1/responses"
	messagesPath  = "/v1/messages"
)

// piece is an item of Responses, or a message or block of Messages.
type piece struct {
	Type, Role, Text, Output, Signature, Thinking string

	ID        string
	CallID    string `json:"call_id"`
	ToolUseID string `json:"tool_use_id"`
	Encrypted string `json:"encrypted_content"`
	Phase     string
	Content   pieces
}

// pieces also takes a string, as one piece of text.
type pieces []piece

func (p *pieces) UnmarshalJSON(content []byte) error {
	if content[0] != '"' {
		return json.Unmarshal(content, (*[]piece)(p))
	}
	*p = pieces{{Type: "text"}}
	return json.Unmarshal(content, &(*p)[0].Text)
}

func (p pieces) text() (text string) {
	for _, part := range p {
		text += part.Text
	}
	return text
}

// decode reads a request in any API into the form of Chat Completions.
// If strict, it refuses what the maker's own endpoint would.
func (r *Request) decode(strict bool) error {
	if strict {
		if err := r.checkFields(); err != nil {
			return err
		}
	}
	if r.Path == chatPath {
		return records.Decode(r.Body, r)
	}
	var body struct {
		Model                   string
		Tools                   []struct{}
		System, Input, Messages pieces
	}
	if err := json.Unmarshal(r.Body, &body); err != nil {
		return err
	}
	r.Model, r.Tools = body.Model, body.Tools
	if body.System != nil {
		r.Messages = []Message{{Role: "system", Content: body.System.text()}}
	}
	flat := body.Input
	for i, message := range body.Messages {
		if strict && (message.Role == "user") != (i%2 == 0) {
			return errors.New("messages: tool_use ids were found without tool_result blocks in the one user message after them")
		}
		for _, block := range message.Content {
			block.Role = message.Role
			flat = append(flat, block)
		}
	}
	for _, p := range flat {
		message := Message{Role: cmp.Or(p.Role, "assistant"), Content: p.Text + p.Output + p.Content.text(), ToolCallID: p.ToolUseID}
		if p.Type == "function_call_output" || p.Type == "tool_result" {
			message.Role, message.ToolCallID = "tool", cmp.Or(p.ToolUseID, p.CallID)
		}
		// A model's turn has several pieces, and is one message.
		if last := len(r.Messages) - 1; last >= 0 && message.Role == "assistant" && r.Messages[last].Role == "assistant" {
			r.Messages[last].Content = r.Messages[last].Text() + message.Text()
		} else {
			r.Messages = append(r.Messages, message)
		}
	}
	if strict {
		return checkTurns(flat)
	}
	return nil
}

// input reads a call's arguments as Messages sends them: parsed.
func (c Call) input() (input json.RawMessage) {
	if json.NewDecoder(strings.NewReader(asText(c.Arguments))).Decode(&input) != nil {
		return json.RawMessage("{}")
	}
	return input
}

// asText returns a string as it is, and any other value as JSON.
func asText(value any) string {
	if text, ok := value.(string); ok {
		return text
	}
	return encode(value)
}

// response is the reply in the Responses API. Its model always reasons.
func (reply Reply) response(request Request) string {
	turn := len(request.Messages)
	output := []object{{
		"type": "reasoning", "id": fmt.Sprint("rs_", turn), "encrypted_content": seal(fmt.Sprint("rs_", turn)),
		"summary": []object{{"type": "summary_text", "text": reply.Reasoning}},
	}}
	if reply.Text != "" {
		output = append(output, object{
			"type": "message", "id": fmt.Sprint("msg_", turn), "role": "assistant", "status": "completed", "phase": "final_answer",
			"content": []object{{"type": "output_text", "text": reply.Text, "annotations": []object{}}},
		})
	}
	for i, call := range reply.Calls {
		output = append(output, object{
			"type": "function_call", "id": fmt.Sprint("fc_", turn, "_", i), "call_id": callID(request, i),
			"name": call.Name, "arguments": asText(call.Arguments),
		})
	}
	body := object{"object": "response", "status": "completed", "output": output}
	switch reply.FinishReason {
	case "error":
		body["status"], body["error"] = "failed", object{"code": "server_error", "message": "The model failed."}
	case "length", "content_filter":
		body["status"], body["incomplete_details"] = "incomplete", object{"reason": strings.Replace(reply.FinishReason, "length", "max_output_tokens", 1)}
	}
	return reply.counted(request, body, output)
}

// message is the reply in the Messages API. Its model always thinks.
func (reply Reply) message(request Request) string {
	content, stop := []object{{"type": "thinking", "thinking": reply.Reasoning, "signature": seal(reply.Reasoning)}}, "end_turn"
	if reply.Text != "" {
		content = append(content, object{"type": "text", "text": reply.Text})
	}
	for i, call := range reply.Calls {
		content, stop = append(content, object{"type": "tool_use", "id": callID(request, i), "name": call.Name, "input": call.input()}), "tool_use"
	}
	stop = cmp.Or(map[string]string{"length": "max_tokens", "content_filter": "refusal"}[reply.FinishReason], reply.FinishReason, stop)
	return reply.counted(request, object{"type": "message", "role": "assistant", "content": content, "stop_reason": stop}, content)
}

func (reply Reply) counted(request Request, body object, said []object) string {
	body["model"] = cmp.Or(reply.Model, request.Model)
	body["usage"] = object{"input_tokens": cmp.Or(reply.Input, len(request.Body)/4), "output_tokens": cmp.Or(reply.Output, len(encode(said))/4)}
	return encode(body)
}

func callID(request Request, i int) string {
	return fmt.Sprintf("call_%d_%d", len(request.Messages), i)
}
