package llm

import (
	"encoding/json"
	"fmt"
	"slices"

	openai "github.com/sashabaranov/go-openai"
)

const (
	roleSystem    = openai.ChatMessageRoleSystem
	roleUser      = openai.ChatMessageRoleUser
	roleAssistant = openai.ChatMessageRoleAssistant
	roleTool      = openai.ChatMessageRoleTool
)

// Message is one turn of a conversation. It is encoded once, when it is made,
// because every later request of an episode sends it again.
type Message struct {
	role   string
	text   string
	callID string
	// encoded is the message in Chat Completions' form, which Responses and Messages partly share.
	// A model's own message is as its API sent it, and quoted is the part of any other that holds the text.
	encoded, quoted []byte
	// prompt is the size of the prompt that a model's message answered.
	prompt reading
}

// System is a message of instructions.
func System(text string) Message { return newMessage(roleSystem, text, "") }

// User is a message from the user.
func User(text string) Message { return newMessage(roleUser, text, "") }

// Assistant is an assistant message that holds only text. To continue a
// conversation, send Reply.Message instead.
func Assistant(text string) Message { return newMessage(roleAssistant, text, "") }

// ToolResult answers the tool call with this id.
func ToolResult(callID, text string) Message { return newMessage(roleTool, text, callID) }

func newMessage(role, text, callID string) Message {
	quoted := quote(text)
	encoded := append(append(make([]byte, 0, len(quoted)+len(callID)+64), `{"role":"`+role+`","content":`...), quoted...)
	quoted = encoded[len(encoded)-len(quoted):]
	if callID != "" {
		encoded = append(append(encoded, `,"tool_call_id":`...), quote(callID)...)
	}
	return Message{role: role, text: text, callID: callID, encoded: append(encoded, '}'), quoted: quoted}
}

func quote(text string) []byte {
	quoted, _ := json.Marshal(text) // Strings always encode.
	return quoted
}

// Tools is a set of tools, encoded once. Its zero value is no tools.
type Tools struct{ encoded map[API][]byte }

// ParseTools reads a JSON array of functions, each with name, description and parameters.
func ParseTools(functions []byte) (Tools, error) {
	var listed []struct {
		Name, Description string
		// Raw keeps the order of the properties, which models tend to follow.
		Parameters json.RawMessage
	}
	if err := json.Unmarshal(functions, &listed); err != nil {
		return Tools{}, fmt.Errorf("reading tools: %w", err)
	}
	forms := map[API][]any{}
	for _, f := range listed {
		function := openai.FunctionDefinition{Name: f.Name, Description: f.Description, Parameters: f.Parameters}
		forms[ChatAPI] = append(forms[ChatAPI], openai.Tool{Type: openai.ToolTypeFunction, Function: &function})
		// Unless strict is turned off, Responses makes every property required.
		forms[ResponsesAPI] = append(forms[ResponsesAPI], map[string]any{
			"type": "function", "name": f.Name, "description": f.Description, "parameters": f.Parameters, "strict": false,
		})
		forms[MessagesAPI] = append(forms[MessagesAPI], map[string]any{"name": f.Name, "description": f.Description, "input_schema": f.Parameters})
	}
	tools := Tools{map[API][]byte{}}
	for api, form := range forms {
		tools.encoded[api], _ = json.Marshal(form) // Each value came from JSON.
	}
	return tools, nil
}

// Request is a conversation for the model to continue.
type Request struct {
	Messages []Message
	Tools    Tools
	// Once asks for no retry after a failure, unless the endpoint says to wait.
	Once bool
}

// size is about the bytes of the prompt.
func (r Request) size() int {
	size := len(r.Tools.encoded[ChatAPI])
	for _, message := range r.Messages {
		size += len(message.encoded)
	}
	return size
}

func (r Request) has(role string) bool {
	return slices.ContainsFunc(r.Messages, func(m Message) bool { return m.role == role })
}
