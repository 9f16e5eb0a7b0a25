// Package agent lets a model play episodes, by tool calls or by JSON in text.
package agent

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"citetrap/agent/episode"
	"citetrap/llm"
)

// Options are an analyst's settings. A zero field means its default.
type Options struct {
	Protocol Protocol
	// Rules must be those of the episodes that it will play.
	Rules episode.Rules
	// Instructions replaces the rules' own. How to send an action is still added.
	Instructions string
	// Abstains reports a reply that only declines to answer, which a model may say to any question.
	Abstains func(ctx context.Context, question, reply string) bool
	// Canned collects the replies that are shown to be the provider's. The analysts of one endpoint may share it.
	Canned *Canned
}

// Analyst is a model that plays episodes. After Check it is safe for concurrent use.
type Analyst struct {
	client       *llm.Client
	instructions string
	// undecided is set while Check may still replace tools with text.
	undecided bool
	whyText   string
	prompting prompting
	first     firstEndings
	replyLog  replyLog
	canned    *Canned
	abstains  func(ctx context.Context, question, reply string) bool
}

// New makes an analyst. It sends nothing.
func New(client *llm.Client, options Options) *Analyst {
	rules, protocol := cmp.Or(options.Rules, episode.DefaultRules()), cmp.Or(options.Protocol, Auto)
	instructions := cmp.Or(strings.TrimSpace(options.Instructions), rules.Instructions())
	prompting := newPrompting(rules, instructions, protocol)
	return &Analyst{
		client: client, abstains: options.Abstains, canned: cmp.Or(options.Canned, &Canned{}),
		instructions: instructions, undecided: protocol == Auto && prompting.protocol != "", prompting: prompting,
	}
}

func (a *Analyst) declines(ctx context.Context, question, reply string) bool {
	return reply != "" && a.abstains != nil && a.abstains(ctx, question, reply)
}

// ToolSchema returns the tools that the model is offered, if any.
func (a *Analyst) ToolSchema() []byte { return a.prompting.schema }

// Protocol returns Tools or Text, or nothing where the rules leave no choice. Under Auto it is settled by Check.
func (a *Analyst) Protocol() Protocol { return a.prompting.protocol }

// WhyText says why Check fell back on Text, and is empty if it did not.
func (a *Analyst) WhyText() string { return a.whyText }

// Prompt returns the system message: the instructions, then the protocol's part.
func (a *Analyst) Prompt() string { return a.prompting.prompt }

// Play plays an episode to its end. The model's own failures end it with no
// answer. An error is the provider's failure or ours; when llm.IsFatal holds
// for it the run must stop, and the episode may have ended all the same.
func (a *Analyst) Play(ctx context.Context, state *episode.State) error {
	place := a.first.begun.Add(1)
	err := a.converse(ctx, state)
	if llm.KindOf(err) == llm.ToolsRefused {
		return llm.Fatalf("%v; %s", err, useText)
	}
	if shared := a.first.end(place, state.Episode(), err); shared != none {
		return a.explain(shared, err)
	}
	return err
}

func (a *Analyst) converse(ctx context.Context, state *episode.State) error {
	var passages []episode.Passage
	if state.Rules().Retrieve > 0 {
		var err error
		if passages, err = state.Retrieve(); err != nil {
			return err
		}
	}
	request := a.prompting.ask(state.Question(), passages...)
	for declined := false; !state.Done(); {
		reply, err := a.nextReply(ctx, request, state)
		message := messageOf(reply)
		var actions []episode.Action
		switch failure, _ := errors.AsType[*llm.Error](err); {
		case err == nil:
			actions = a.prompting.actionsIn(reply)
		case llm.KindOf(err) == llm.BadToolCall:
			message.Text = failure.Generation
			reply.Message, actions = llm.Assistant(cmp.Or(failure.Generation, unreadCall)), actionsInBadCall(failure)
		case llm.KindOf(err) == llm.ContextOverflow:
			state.GiveUp(episode.ContextOverflow, message)
			return nil
		case llm.KindOf(err) == llm.ContentFilter:
			state.GiveUp(episode.ContentFilter, message)
			return nil
		default:
			state.Episode().Usage.Add(reply.Usage)
			return err
		}
		if reason, stopped := stoppedShort(reply, actions); stopped {
			state.GiveUp(reason, message)
			return nil
		}
		// A model that declines in words may only have forgotten how to abstain, so it is reminded once.
		declinedBefore := declined
		if declined = len(actions) == 0 && a.declines(ctx, state.Question(), reply.Text); declined && declinedBefore {
			state.GiveUp(episode.Refusal, message)
			return nil
		}
		observations, err := state.Turn(message, actions...)
		if err != nil {
			return err
		}
		switch {
		case state.Done():
		case len(actions) == 0:
			// A model that slipped into prose needs the form again, not only a complaint.
			request.Messages = append(request.Messages, reply.Message, llm.User(strings.TrimSpace(observations[0].String()+"\n\n"+a.prompting.how)))
		default:
			request.Messages = append(append(request.Messages, reply.Message), answers(reply, observations)...)
		}
	}
	return nil
}
