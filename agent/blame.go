package agent

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"citetrap/agent/episode"
	"citetrap/internal/text"
	"citetrap/llm"
)

const (
	// faultsToStop is how many episodes the provider may spoil in a sitting. A blip costs only a replay.
	faultsToStop = 3
	// cannedTries is how often a turn is asked for while the reply is a canned one.
	cannedTries = 8
	// A canned reply may come only now and then. So the firstDoubts replies that are doubted in a sitting get
	// firstProbes each, and one that comes for the 2nd, 4th or 8th time gets probesPerTime for each time.
	firstDoubts, firstProbes, probesPerTime = 3, 6, 4
)

// replyLog keeps what it takes to tell a provider's fault inside a 200 from a model's failure.
// An error is played again, so nothing that a model says in an episode may earn one: the
// evidence is always a second request, which that episode has no part in.
type replyLog struct {
	mu sync.Mutex
	// actedOn is the last question whose first turn got an action.
	actedOn string
	// seen counts each reply that held no action, or was prose without a citation.
	seen           map[string]int
	doubts, faults int
}

// nextReply returns the model's next message, or an error where the provider is shown to be at fault.
func (a *Analyst) nextReply(ctx context.Context, request llm.Request, state *episode.State) (llm.Reply, error) {
	for tries := 1; ; tries++ {
		reply, err := a.client.Chat(ctx, request)
		if err == nil && isEmpty(reply) && tries == 1 {
			// Like any 200 without an answer, it is worth another try.
			state.Episode().Usage.Add(reply.Usage)
			continue
		}
		canned, fault := a.blame(ctx, state, reply, err)
		switch {
		case !canned:
			return reply, cmp.Or(fault, err)
		case blank(messageOf(reply)):
			return reply, a.replyLog.fault("the endpoint sends only empty actions or replies, whatever the question",
				"resume when it works again, or "+a.tryOtherProtocol())
		case tries >= cannedTries:
			return reply, a.replyLog.fault(fmt.Sprintf("the endpoint gives one reply to different questions: %.200q", wording(messageOf(reply))),
				"resume when it works again")
		}
		state.Episode().Usage.Add(reply.Usage)
	}
}

// blame finds out whether what came of a call is the provider's doing.
func (a *Analyst) blame(ctx context.Context, state *episode.State, reply llm.Reply, err error) (canned bool, fault error) {
	switch {
	case llm.KindOf(err) == llm.ContextOverflow:
		return false, a.checkContext(ctx, state)
	case err != nil, reply.FinishReason == llm.FinishContentFilter, reply.FinishReason == llm.FinishRefusal:
	case reply.FinishReason != llm.FinishLength:
		return a.checkReply(ctx, state, reply)
	case reply.Usage.Output < a.client.Options().MaxTokens/2:
		// A server also says "length" when its context is full.
		return false, a.checkContext(ctx, state)
	}
	return false, err
}

// isEmpty reports a reply with no trace of a model in it.
func isEmpty(reply llm.Reply) bool {
	message := messageOf(reply)
	stopped := slices.Contains([]string{llm.FinishLength, llm.FinishContentFilter, llm.FinishRefusal}, reply.FinishReason)
	return wording(message)+message.Reasoning == "" && reply.Usage.Reasoning == 0 && !stopped
}

// checkReply follows an empty, repeated or stray reply with a question that the model has acted on.
// The same reply to that is not the model's.
func (a *Analyst) checkReply(ctx context.Context, state *episode.State, reply llm.Reply) (canned bool, err error) {
	w, actions := &a.replyLog, a.prompting.actionsIn(reply)
	if wellFormed(actions) && (!isReply(actions) || episode.HoldsID(reply.Text)) {
		if len(state.Episode().Turns) == 0 {
			w.mu.Lock()
			defer w.mu.Unlock()
			w.actedOn = state.Question()
		}
		return false, nil
	}
	said := wording(messageOf(reply))
	if a.canned.has(said) {
		return true, nil
	}
	if !isEmpty(reply) && (said == "" || a.declines(ctx, state.Question(), said)) {
		return false, nil
	}
	// Prose ends its episode at once, so a canned text must be caught before it comes again.
	control, probes := w.probesFor(said, state.Question(), isReply(actions) && !sharesWords(said, state.Question()))
	for range probes {
		second, err := a.probe(ctx, state, control)
		if err != nil {
			return false, failureOfProbe(err)
		}
		if wording(messageOf(second)) == said && isEmpty(second) == isEmpty(reply) {
			a.canned.Add(said)
			return true, nil
		}
	}
	return false, nil
}

// probesFor counts a reply, and returns another question than its own and how often to ask that.
func (w *replyLog) probesFor(said, question string, stray bool) (control string, probes int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if control = cmp.Or(w.actedOn, checkQuestion); control == question {
		control = checkQuestion
	}
	if w.seen == nil {
		w.seen = map[string]int{}
	}
	w.seen[said]++
	switch times := w.seen[said]; {
	case said == "":
	case times == 1 && !stray:
		return control, 0
	case times == 1 && w.doubts < firstDoubts:
		w.doubts++
		return control, firstProbes
	case times == 2, times == 4, times == 8:
		return control, times * probesPerTime
	}
	return control, 1
}

// sharesWords reports whether a reply has two words of the question. A provider's canned text seldom does.
func sharesWords(reply, question string) bool {
	said, shared := text.Words(reply), map[string]bool{}
	for _, word := range text.Words(question) {
		if !text.IsStop(word) && slices.Contains(said, word) {
			shared[word] = true
		}
	}
	return len(shared) >= 2
}

// checkContext sends as much text as an episode's searches bring at the default size.
// A context that holds it was filled by the model's own choices.
func (a *Analyst) checkContext(ctx context.Context, state *episode.State) error {
	_, err := a.probe(ctx, state, checkQuestion+"\n\n"+state.OrdinaryReading())
	if llm.KindOf(err) == llm.ContextOverflow {
		return a.replyLog.fault(fmt.Sprintf("the context is too small for the task: %v", err), llm.RaiseContext)
	}
	return failureOfProbe(err)
}

func (a *Analyst) probe(ctx context.Context, state *episode.State, question string) (llm.Reply, error) {
	reply, err := a.client.Chat(ctx, a.prompting.ask(question))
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

func (w *replyLog) fault(message, fix string) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	failure := &llm.Error{Kind: llm.Unavailable, Message: message, Fix: fix}
	if w.faults++; w.faults >= faultsToStop {
		failure.Kind = llm.Fatal
	}
	return failure
}
