package llm

import (
	"cmp"

	"citetrap/internal/text"
)

const (
	maxTokens           = "max_tokens"
	maxCompletionTokens = "max_completion_tokens"
	maxOutputTokens     = "max_output_tokens"
)

// dialect is how requests are worded for one endpoint. It changes when the
// endpoint refuses a wording, and then stays changed.
type dialect struct {
	api API
	// limitField is empty when no token limit is sent.
	limitField    string
	limit         int
	limitRenamed  bool
	noTemperature bool
	noSystem      bool
	plainEcho     bool
	// noReasoningField leaves out the field that asks for adaptive thinking, or for encrypted reasoning.
	noReasoningField bool
	thinkingOff      string
}

func newDialect(api API, endpoint Endpoint, limit int) dialect {
	d := dialect{api: api, limitField: wires[api].limitField, limit: limit, thinkingOff: cmp.Or(endpoint.traitOf(api).ThinkingOff, "disabled")}
	if api == ChatAPI {
		d.limitField = cmp.Or(endpoint.access.provider.TokenLimitField, d.limitField)
	}
	return d
}

// limitOptional reports whether the token limit is sent and could be left out.
func (d dialect) limitOptional() bool { return d.limitField != "" && d.api != MessagesAPI }

var (
	namesLimit          = text.Matcher(`max_(completion_|output_|new_)?tokens`, `maxoutputtokens`)
	saysTooHigh         = text.Matcher(`too (large|high|big)`, `less than`, `at most`, `range`, `exceed`, `maximum`, `<=`, `greater than`)
	countsReply         = text.Matcher(`in the (completion|output)`, `output tokens`)
	namesTemperature    = text.Matcher(`temperature`)
	namesSystem         = text.Matcher(`system (role|message|prompt|instruction)`, `developer instruction`, `role.{0,40}\bsystem\b`, `roles must alternate`)
	namesEchoedField    = text.Matcher(`reasoning_(content|details)`, `(message|assistant).*\b(reasoning|refusal|annotations|audio|index|function_call|extra_content)\b`)
	saysRequired        = text.Matcher(`missing`, `must be passed`)
	namesEffort         = text.Matcher(`reasoning[ _.]?effort`, `\beffort\b`, `does not support thinking`, `thinking\.type`)
	namesResponses      = text.Matcher(`v1/responses`, `responses api`)
	namesReasoningField = text.Matcher(`adaptive`, `encrypted content is not supported`, `(parameter|argument|field|property)\W+include\b`)
)

// after returns the dialect to try after a refusal, and a note of the change;
// the note is empty when no rewording can help.
func (d dialect) after(refusal *Error, request Request) (dialect, string) {
	said := refusal.lowerMessage
	switch {
	case !d.noTemperature && namesTemperature(said):
		d.noTemperature = true
		return d, "temperature is not sent: the endpoint refused it"
	case d.api != ChatAPI && !d.noReasoningField && namesReasoningField(said):
		d.noReasoningField = true
		return d, "adaptive thinking or encrypted reasoning is not asked for: the endpoint refused that"
	case d.limitOptional() && namesLimit(said) && (d.api != ChatAPI || d.limitRenamed || saysTooHigh(said)):
		d.limitField = ""
		return d, "no token limit is sent: the endpoint refused it"
	case d.limitOptional() && namesLimit(said):
		refused := d.limitField
		d.limitField, d.limitRenamed = maxTokens, true
		if refused == maxTokens {
			d.limitField = maxCompletionTokens
		}
		return d, d.limitField + " is sent: the endpoint refused " + refused
	case !d.noSystem && request.has(roleSystem) && namesSystem(said):
		d.noSystem = true
		return d, "instructions go in the first user message: the endpoint refused a system message"
	case d.api == ChatAPI && !d.plainEcho && request.has(roleAssistant) && namesEchoedField(said) && !saysRequired(said):
		d.plainEcho = true
		return d, "the model's messages go back with text and tool calls only: the endpoint refused their other fields"
	}
	return d, ""
}

// worded returns the conversation as the endpoint takes it.
func (d dialect) worded(messages []Message) []Message {
	if d.noSystem && len(messages) > 1 && messages[0].role == roleSystem {
		return append([]Message{User(messages[0].text + "\n\n" + messages[1].text)}, messages[2:]...)
	}
	return messages
}
