package mock

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"net/http"
	"strconv"

	"citetrap/internal/records"
)

// Reply is a model's message, or any other thing that a server can do.
type Reply struct {
	Text      string
	Reasoning string
	Calls     []Call
	// Fields are added to a message of Chat Completions, and replace those of the same name.
	Fields map[string]any
	// FinishReason, Model and the token counts have natural defaults.
	FinishReason  string
	Model         string
	Input, Output int

	// Body, if set, is sent in place of a completion.
	Body   string
	Status int
	Header map[string]string
	// Cut closes the connection halfway through the body, and Hang never answers.
	Cut, Hang bool
}

// Call is a tool call. Arguments is usually a string of JSON.
type Call struct {
	Name      string
	Arguments any
}

// Failure is an error in OpenAI's layout.
func Failure(status int, message string) Reply {
	return Reply{Status: status, Body: encode(object{"error": object{"message": message}})}
}

// Say gives the same text to every request.
func Say(text string) func(Request) Reply { return Sequence(Reply{Text: text}) }

// Sequence gives the nth request the nth reply, and later requests the last.
func Sequence(replies ...Reply) func(Request) Reply {
	return func(r Request) Reply { return replies[min(r.Number, len(replies))-1] }
}

type object = map[string]any

func encode(value any) string {
	encoded, err := records.Encode(value)
	if err != nil {
		panic(err)
	}
	return string(encoded)
}

func (reply Reply) write(w http.ResponseWriter, r *http.Request, request Request) {
	if reply.Hang {
		<-r.Context().Done()
		return
	}
	body := reply.Body
	switch {
	case body != "" || reply.Status != 0:
	case request.Path == responsesPath:
		body = reply.response(request)
	case request.Path == messagesPath:
		body = reply.message(request)
	default:
		body = reply.completion(request)
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	for name, value := range reply.Header {
		w.Header().Set(name, value)
	}
	w.WriteHeader(cmp.Or(reply.Status, http.StatusOK))
	if reply.Cut {
		body = body[:len(body)/2]
	}
	_, _ = io.WriteString(w, body) // A client that left is no failure of the mock.
}

func (reply Reply) completion(request Request) string {
	message, finish := object{"role": "assistant", "content": reply.Text}, "stop"
	if reply.Reasoning != "" {
		message["reasoning_content"] = reply.Reasoning
	}
	var calls []object
	for i, call := range reply.Calls {
		function := object{"name": call.Name, "arguments": call.Arguments}
		calls = append(calls, object{"id": callID(request, i), "type": "function", "function": function})
	}
	if calls != nil {
		message["tool_calls"], finish = calls, "tool_calls"
	}
	maps.Copy(message, reply.Fields)
	encoded := encode(message)
	input, output := cmp.Or(reply.Input, len(request.Body)/4), cmp.Or(reply.Output, len(encoded)/4)
	return fmt.Sprintf(`{"object":"chat.completion","model":%s,"choices":[{"index":0,"message":%s,"finish_reason":%q}],`+
		`"usage":{"prompt_tokens":%d,"completion_tokens":%d,"total_tokens":%d}}`,
		encode(cmp.Or(reply.Model, request.Model)), encoded, cmp.Or(reply.FinishReason, finish), input, output, input+output)
}
