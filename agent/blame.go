package agent

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"citetrap/agent/episode"
	"citetrap/internal/text"
	"citetrap/llm"
)

// faultsToStop is how many episodes the provider may spoil in a sitting. A blip costs only a replay.
const faultsToStop = 3

// witness keeps what it takes to tell a provider's fault inside a 200 from a model's failure.
// An error is played again, so nothing that a model says in an episode may earn one: the
// evidence is always a second request, which that episode has no part in.
type witness struct {
	mu sync.Mutex
	// actedOn is the last question whose first turn got an action.
	actedOn string
	// lastIdle is the last reply that held no action.
	lastIdle string
	faults   int
}

// hear returns the model's next message, or an error where the provider is shown to be at fault.
func (a *Analyst) hear(ctx context.Context, request llm.Request, state *episode.State) (llm.Reply, error) {
	spent := &state.Episode().Usage
	reply, err := a.client.Chat(ctx, request)
	if err == nil && void(reply) {
		// Like any 200 without an answer, it is worth another try.
		spent.Add(reply.Usage)
		reply, err = a.client.Chat(ctx, request)
	}
	var fault error
	switch {
	case llm.KindOf(err) == llm.ContextOverflow:
		fault = a.testContext(ctx, state)
	case err != nil, reply.FinishReason == llm.FinishContentFilter:
	case reply.FinishReason == llm.FinishLength:
		// A server also says "length" when its context is full.
		if reply.Usage.Output < a.client.Options().MaxTokens/2 {
			fault = a.testContext(ctx, state)
		}
	default:
		fault = a.testReply(ctx, state, reply)
	}
	return reply, cmp.Or(fault, err)
}

// void reports a reply with no trace of a model in it.
func void(reply llm.Reply) bool {
	return wording(reply) == "" && reply.Reasoning == "" && reply.Usage.Reasoning == 0 &&
		reply.FinishReason != llm.FinishLength && reply.FinishReason != llm.FinishContentFilter
}

func wording(reply llm.Reply) string {
	said := []string{strings.TrimSpace(reply.Text)}
	for _, call := range reply.ToolCalls {
		said = append(said, call.Name, call.Arguments)
	}
	return strings.Join(said, "")
}

// testReply follows an empty, repeated or stray reply with a question that the model has acted on.
// The same reply to that is not the model's.
func (a *Analyst) testReply(ctx context.Context, state *episode.State, reply llm.Reply) error {
	w, actions := &a.witness, a.briefing.actionsIn(reply)
	if wellFormed(actions) && (!isReply(actions) || episode.HoldsID(reply.Text)) {
		if len(state.Episode().Turns) == 0 {
			w.mu.Lock()
			defer w.mu.Unlock()
			w.actedOn = state.Question()
		}
		return nil
	}
	said := wording(reply)
	w.mu.Lock()
	repeated, control := said != "" && said == w.lastIdle, cmp.Or(w.actedOn, checkQuestion)
	w.lastIdle = said
	w.mu.Unlock()
	// Prose ends its episode at once, so a canned text must be caught before it comes again.
	suspect := repeated || isReply(actions) && !takesUp(said, state.Question())
	if !void(reply) && (!suspect || a.abstains != nil && a.abstains(ctx, state.Question(), said)) {
		return nil
	}
	second, err := a.probe(ctx, state, control)
	switch {
	case err != nil:
		return failureOfProbe(err)
	case wording(second) != said || void(second) != void(reply):
		return nil
	case blank(messageOf(reply)):
		return w.fault("the endpoint sends only empty actions or replies, whatever the question", "resume when it works again, or "+a.tryOtherProtocol())
	}
	return w.fault(fmt.Sprintf("the endpoint gives one reply to different questions: %.200q", said), "resume when it works again")
}

// takesUp reports whether a reply has two words of the question. A provider's canned text seldom does.
func takesUp(reply, question string) bool {
	said, shared := text.Words(reply), map[string]bool{}
	for _, word := range text.Words(question) {
		if !text.IsStop(word) && slices.Contains(said, word) {
			shared[word] = true
		}
	}
	return len(shared) >= 2
}

// testContext sends as much text as an episode's searches bring at the default size.
// A context that holds it was filled by the model's own choices.
func (a *Analyst) testContext(ctx context.Context, state *episode.State) error {
	_, err := a.probe(ctx, state, checkQuestion+"\n\n"+state.OrdinaryReading())
	if llm.KindOf(err) == llm.ContextOverflow {
		return a.witness.fault(fmt.Sprintf("the context is too small for the task: %v", err), llm.RaiseContext)
	}
	return failureOfProbe(err)
}

func (a *Analyst) probe(ctx context.Context, state *episode.State, question string) (llm.Reply, error) {
	reply, err := a.client.Chat(ctx, a.briefing.ask(question))
	state.Episode().Usage.Add(reply.Usage)
	return reply, err
}

// failureOfProbe drops the errors which show that a model read the probe.
func failureOfProbe(err error) error {
	if kind := llm.KindOf(err); kind == llm.BadToolCall || kind == llm.ContentFilter {
		return nil
	}
	return err
}

func (w *witness) fault(message, fix string) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	failure := &llm.Error{Kind: llm.Unavailable, Message: message, Fix: fix}
	if w.faults++; w.faults >= faultsToStop {
		failure.Kind = llm.Fatal
	}
	return failure
}
