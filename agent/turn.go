package agent

import (
	"errors"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"citetrap/agent/episode"
	"citetrap/llm"
)

// unreadCall stands in the conversation for a tool call that the server kept to itself.
const unreadCall = "(a tool call that could not be read)"

// mostActionsInText bounds what a model that loops can add to its own next prompt.
const mostActionsInText = 16

func messageOf(reply llm.Reply) episode.Message {
	message := episode.Message{
		Text: reply.Text, Reasoning: strings.TrimSpace(reply.Reasoning + "\n" + reply.Commentary),
		FinishReason: reply.FinishReason, Model: reply.Model, Usage: reply.Usage,
	}
	for _, call := range reply.ToolCalls {
		message.Calls = append(message.Calls, episode.Call{Name: call.Name, Arguments: call.Arguments})
	}
	return message
}

// actionsIn returns an action for each tool call, or else those in the text,
// whichever protocol was asked for. In prose, a text that does not search is the reply.
func (b prompting) actionsIn(reply llm.Reply) (actions []episode.Action) {
	for _, call := range reply.ToolCalls {
		actions = append(actions, episode.ParseCall(call.Name, call.Arguments))
	}
	switch {
	case len(actions) > 0:
		return actions
	case reply.Text == "":
		return searchesIn(reply.Commentary)
	case b.rules.Reply != episode.Prose:
		return ActionsInText(reply.Text)
	case b.protocol != "" && namesSearch.MatchString(reply.Text):
		return searchesIn(reply.Text)
	}
	return []episode.Action{episode.Replying(reply.Text)}
}

// A reply may quote JSON that has a "query", so a search in text must also name itself.
var namesSearch = regexp.MustCompile(`(?i)"(type|name|action)"\s*:\s*"search"|^\s*\{\s*"query"`)

func searchesIn(text string) []episode.Action {
	return slices.DeleteFunc(ActionsInText(text), func(action episode.Action) bool { return action.Type != episode.Search })
}

// isReply reports whether the actions are a reply in prose.
func isReply(actions []episode.Action) bool { return len(actions) == 1 && actions[0].Reply != "" }

// ActionsInText reads a reply in text. It counts an action once, since a model may announce it and then send it.
func ActionsInText(text string) []episode.Action {
	var actions []episode.Action
	for _, action := range episode.ParseText(text) {
		repeated := slices.ContainsFunc(actions, func(earlier episode.Action) bool { return reflect.DeepEqual(earlier, action) })
		if !repeated && !copiedForm(action) && len(actions) < mostActionsInText {
			actions = append(actions, action)
		}
	}
	return actions
}

// copiedForm reports an action that still has the dots of the form in our
// prompt. Taking it for a submit would charge the model with our own words.
func copiedForm(action episode.Action) bool {
	filling := action.Query
	if action.Answer != nil {
		filling = *action.Answer
	}
	return filling == "..." || filling == "…"
}

// actionsInBadCall reads what the server could not: we accept more forms than it does.
func actionsInBadCall(failure *llm.Error) []episode.Action {
	if actions := ActionsInText(failure.Generation); len(actions) > 0 {
		return actions
	}
	return []episode.Action{{Malformed: errors.New("the tool call could not be read; call it again with valid JSON arguments")}}
}

func wellFormed(actions []episode.Action) bool {
	return slices.ContainsFunc(actions, func(action episode.Action) bool { return action.Check() == nil })
}

// stoppedShort reports a reply that was cut off or refused before it held an action.
// Asking again would only end alike. A cut tool call never counts,
// because some servers close its JSON for it. Nor does cut prose, which may have lost a citation.
func stoppedShort(reply llm.Reply, actions []episode.Action) (episode.Reason, bool) {
	whole := len(reply.ToolCalls) == 0 && wellFormed(actions) && !isReply(actions)
	switch reply.FinishReason {
	case llm.FinishLength:
		return episode.TokenLimit, !whole
	case llm.FinishContentFilter:
		return episode.ContentFilter, !whole
	case llm.FinishRefusal:
		return episode.Refusal, !whole
	}
	return "", false
}

// answers returns a result for every tool call, or else one user message.
// Reminders are inside the observations: Mistral refuses a user message after a result.
func answers(reply llm.Reply, observations []episode.Observation) (results []llm.Message) {
	for i, call := range reply.ToolCalls {
		results = append(results, llm.ToolResult(call.ID, observations[i].String()))
	}
	if len(results) > 0 {
		return results
	}
	var texts []string
	for _, observation := range observations {
		texts = append(texts, observation.String())
	}
	return []llm.Message{llm.User(strings.Join(texts, "\n"))}
}
