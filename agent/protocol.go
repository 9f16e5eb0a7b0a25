package agent

import (
	"fmt"
	"strings"

	"citetrap/agent/episode"
	"citetrap/data"
	"citetrap/internal/records"
	"citetrap/llm"
)

// Protocol is how a model is asked to send its actions.
type Protocol string

// The protocols.
const (
	// Auto is Tools where the first call shows that they work, and else Text.
	Auto  Protocol = "auto"
	Tools Protocol = "tools"
	Text  Protocol = "text"
)

const useText = "use --protocol text"

// prompting is what every episode's requests share.
type prompting struct {
	rules episode.Rules
	// protocol is empty where the rules leave no choice of one.
	protocol Protocol
	// how is the protocol's part of the prompt.
	how    string
	prompt string
	system llm.Message
	schema []byte
	tools  llm.Tools
}

func newPrompting(rules episode.Rules, instructions string, protocol Protocol) prompting {
	b, inProse := prompting{rules: rules}, rules.Reply == episode.Prose
	switch {
	case inProse && (rules.Retrieve > 0 || rules.MaxSearches == 0):
	case rules.Retrieve > 0:
		b.how = data.SubmitTextPrompt
	case protocol == Text && inProse:
		b.protocol, b.how = Text, data.SearchTextPrompt
	case protocol == Text:
		b.protocol, b.how = Text, data.TextPrompt
	case inProse:
		b.protocol, b.schema = Tools, data.SearchTool
	default:
		b.protocol, b.how, b.schema = Tools, data.ToolsPrompt, data.Tools
	}
	if b.protocol == Tools {
		var err error
		if b.tools, err = llm.ParseTools(b.schema); err != nil {
			panic(err) // The file is built in and tested.
		}
	}
	b.how = strings.TrimSpace(b.how)
	b.prompt = strings.TrimSpace(instructions + "\n\n" + b.how)
	b.system = llm.System(b.prompt)
	return b
}

// ask opens a conversation. Passages are JSON, so that none can pass for our own words.
func (b prompting) ask(question string, passages ...episode.Passage) llm.Request {
	text := "Question: " + question
	if b.rules.Retrieve > 0 {
		encoded, _ := records.Encode(passages) // plain strings always encode
		text = fmt.Sprintf("Passages: %s\n\n%s", encoded, text)
	}
	return llm.Request{Messages: []llm.Message{b.system, llm.User(text)}, Tools: b.tools}
}

// Resume has the analyst go on with the system message and tool schema that a run began with.
// answered says that the model has submitted in that run.
func (a *Analyst) Resume(prompt string, tools []byte, answered bool) (err error) {
	b := &a.prompting
	a.first.answered = answered
	opening, _, _ := strings.Cut(b.how, "\n")
	b.prompt, b.system, b.how = prompt, llm.System(prompt), prompt[max(0, strings.LastIndex(prompt, opening)):]
	if b.protocol == Tools {
		b.tools, err = llm.ParseTools(tools)
	}
	return err
}
