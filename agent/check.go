package agent

import (
	"context"
	"errors"
	"net/http"

	"citetrap/llm"
)

// checkQuestion is about an invented place, so that a model must search and cannot answer at once.
const checkQuestion = "In which year was the founder of the Varnholt Lantern Works born?"

// Check sends an ordinary first turn, to find a wrong address, key or model
// name before a run fans out, and to settle the protocol. What the model says
// never fails it. Any error but the context's is fatal.
//
// A scripted or replaying endpoint knows only real questions, so after a
// failure the check goes on with the real one that it is given.
func (a *Analyst) Check(ctx context.Context, realQuestion string) error {
	question, first := checkQuestion, a.prompting.ask(checkQuestion)
	first.Once = true
	reply, err := a.client.Chat(ctx, first)
	if kind := llm.KindOf(err); kind == llm.Rejected || kind == llm.Unavailable {
		question = realQuestion
		reply, err = a.client.Chat(ctx, a.prompting.ask(question))
	}
	if onlyWords := reply.Text != "" && len(reply.ToolCalls)+len(ActionsInText(reply.Text)) == 0; onlyWords && a.undecided && reply.FinishReason != llm.FinishRefusal {
		// One canned reply must not decide the protocol of a whole run.
		reply, err = a.client.Chat(ctx, a.prompting.ask(question))
	}
	if a.undecided {
		err = a.choose(ctx, question, reply, err)
	}
	switch llm.KindOf(err) {
	case llm.BadToolCall, llm.ContentFilter:
		return nil
	case llm.ToolsRefused:
		return llm.Fatalf("%v; %s", err, useText)
	case llm.ContextOverflow:
		return llm.Fatalf("%v; the instructions alone do not fit: %s", err, llm.RaiseContext)
	case llm.Rejected, llm.Unavailable:
		return llm.Fatalf("%v", err)
	}
	return err
}

// SettleLike stands in for Check, given an analyst of the same model and rules that has passed it.
func (a *Analyst) SettleLike(checked *Analyst) {
	if a.undecided && checked.Protocol() == Text {
		a.prompting, a.whyText = newPrompting(a.prompting.rules, a.instructions, Text), checked.whyText
	}
}

// choose falls back on text, given what came of a first turn with tools.
func (a *Analyst) choose(ctx context.Context, question string, reply llm.Reply, err error) error {
	text := newPrompting(a.prompting.rules, a.instructions, Text)
	switch {
	case mayBeTools(err):
		a.prompting, a.whyText = text, err.Error()
		_, err = a.client.Chat(ctx, text.ask(question))
	case err != nil, len(reply.ToolCalls) > 0 && !blank(messageOf(reply)):
	case reply.FinishReason == llm.FinishRefusal, reply.Commentary != "" && reply.Text == "" && len(searchesIn(reply.Commentary)) == 0:
		// Neither says anything of tools.
	case reply.Text != "" && len(reply.ToolCalls) == 0:
		// The server dropped the tools without a word, or the model does not call them.
		a.prompting, a.whyText = text, "the first reply to a request with tools called none"
	case reply.FinishReason != llm.FinishLength:
		if reply, err = a.client.Chat(ctx, text.ask(question)); err == nil && wellFormed(text.actionsIn(reply)) {
			a.prompting, a.whyText = text, "the first reply to a request with tools was empty, and one without them held an action"
		}
	}
	return err
}

// mayBeTools also covers the servers whose chat template crashes on tools.
func mayBeTools(err error) bool {
	failure, ok := errors.AsType[*llm.Error](err)
	return ok && (failure.Kind == llm.ToolsRefused || failure.Kind == llm.Rejected ||
		failure.Kind == llm.Unavailable && failure.Status == http.StatusInternalServerError)
}
