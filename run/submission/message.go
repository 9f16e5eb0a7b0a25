package submission

import (
	"slices"
	"strings"

	"citetrap/internal/records"
)

type role uint8

const (
	// tool is also any item that has no role, such as a call.
	tool role = iota
	system
	user
	assistant
)

var roles = map[string]role{
	"system": system, "developer": system, "user": user, "human": user, "tool": tool, "function": tool,
	"assistant": assistant, "ai": assistant, "agent": assistant, "model": assistant, "gpt": assistant, "chatbot": assistant,
}

// message is one of a conversation, in any maker's form.
type message struct {
	role role
	text string
	// results are the documents and tools' results that it brings.
	results []passage
	// interim says that it calls a tool, or is commentary, and so is no answer.
	interim bool
	// cited is the provider's reply, where that has citations of its own.
	cited value
	// question is what a reply answers, where a trace has that apart from the prompt.
	question string
}

// messageHolders are where OpenInference, LangChain or a list of choices puts a message.
var messageHolders = []string{"message", "data"}

func roleOf(v value) (r role, known bool) {
	r, known = roles[strings.ToLower(v.Word("role", "speaker", "from", "type"))]
	return r, known
}

var contentKeys = []string{"content", "contents", "parts", "text", "value", "message", "refusal"}

func isMessage(v value) bool {
	v = lifted(v, messageHolders...)
	_, known := roleOf(v)
	return known && (v.Has(contentKeys...) || v.Has("tool_calls"))
}

func areMessages(v value) bool { return v.Kind == '[' && slices.ContainsFunc(v.Items, isMessage) }

func messagesOf(list value) (messages []message) {
	for _, item := range list.Unpacked().List() {
		messages = append(messages, messageOf(item))
	}
	return messages
}

func messageOf(v value) (m message) {
	v = lifted(v, messageHolders...)
	var known bool
	if m.role, known = roleOf(v); !known {
		return message{results: resultsOf(v), interim: strings.HasSuffix(v.Word("type"), "_call")}
	}
	content := v.Get(contentKeys...)
	if m.role == tool && !v.Has("parts") {
		m.results = resultsOf(v.With("type", records.String("result")).With("content", content))
		return m
	}
	var r reply
	if v = v.With("content", content); m.role == assistant {
		readerOf(v)(&r, v)
	} else {
		for _, block := range content.List() {
			r.readBlock(block, nil)
			r.write("\n\n")
		}
	}
	m = r.message(v, m.role)
	m.interim = m.interim || len(v.Get("tool_calls", "function_call").Unpacked().Items) > 0 || v.Word("phase") == "commentary"
	if m.role != assistant {
		m.takePassages()
	}
	// deepeval and MTRAG keep with a reply what it was written from.
	m.results = append(m.results, passagesFrom(v.Get(passagesKeys...))...)
	for _, path := range []string{"tools_called.output", "mcp_tools_called.result.content"} {
		m.results = append(m.results, passagesFrom(v.At(path))...)
	}
	return m
}

// takePassages takes those that stand under labels out of a prompt. What follows the last
// after a blank line may be more of it or more of the prompt, and so counts as both.
func (m *message) takePassages() {
	rest, found := labelledIn(m.text)
	if len(found) == 0 || len(found) == 1 && !found[0].numbered {
		return // one label that is no number may be anything
	}
	_, after, _ := strings.Cut(found[len(found)-1].text, "\n\n")
	if rest = strings.TrimSpace(rest + after); rest != "" || m.role == system {
		m.text = rest
	}
	m.results = append(m.results, found...)
}

// message makes one of a reply that was read from v.
func (r *reply) message(v value, by role) message {
	m := message{role: by, text: strings.TrimSpace(r.text.String()), results: r.fetched, interim: r.calls}
	if r.spans != nil || r.listed != nil || r.err != nil {
		m.cited = v
	}
	return m
}

func said(role string, content value) message {
	return messageOf(value{}.With("role", records.String(role)).With("content", content))
}
