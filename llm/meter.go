package llm

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"

	"citetrap/internal/spend"
)

// RaiseContext tells a user where a server's context size is set.
const RaiseContext = "raise the server's context size (Ollama: OLLAMA_CONTEXT_LENGTH=16384; llama.cpp: --ctx-size; vLLM: --max-model-len)"

const (
	// No tokenizer packs prose this tightly.
	mostBytesPerToken = 2 * bytesPerToken
	// A prompt that grew by this many bytes must show it in its count.
	clearGrowth     = 1500
	smallestContext = 2048
	// One cut prompt fails its call; this many stop the run.
	cutsToStop = 3
)

// reading is the size of a prompt as we sent it, without the model's own
// messages, and as the endpoint counted it. It is zero when unknown.
type reading struct{ bytes, tokens int }

func (r reading) tooFew() bool     { return r.bytes > mostBytesPerToken*r.tokens }
func (r reading) density() float64 { return float64(r.tokens) / float64(r.bytes) }

// meter notices an endpoint that cuts long prompts without saying so. A model
// then answers without passages that it is scored as having seen.
type meter struct {
	mu sync.Mutex
	// Counts are trusted once two opening prompts got different counts in about
	// the same proportion to their text. Placeholder counts never do.
	opening reading
	trusted bool
	cuts    atomic.Int64
}

// check returns the request's reading, and an error if its prompt was cut.
func (m *meter) check(request Request, usage spend.Usage) (reading, error) {
	if usage.Estimated > 0 || usage.Input <= 0 {
		return reading{}, nil
	}
	current, previous, opening := measure(request.Messages)
	current.tokens = usage.Input
	m.mu.Lock()
	defer m.mu.Unlock()
	if opening && !m.trusted && !current.tooFew() {
		m.trusted = m.opening.tokens > 0 && m.opening.tokens != current.tokens && math.Abs(current.density()/m.opening.density()-1) < 0.25
		m.opening = current
	}
	grown := current.bytes - previous.bytes
	stalled := previous.tokens > 0 && grown >= clearGrowth && grown > mostBytesPerToken*(current.tokens-previous.tokens)
	atContextSize := current.tokens >= smallestContext && bits.OnesCount(uint(current.tokens)) == 1
	if cut := m.trusted && stalled || (m.trusted || atContextSize) && current.tooFew(); !cut {
		return current, nil
	}
	return current, m.cut(fmt.Sprintf(
		"the endpoint cuts long prompts: it counted %d tokens where about %d were sent", current.tokens, previous.tokens+grown/bytesPerToken))
}

// cut returns the error for one more cut prompt.
func (m *meter) cut(message string) *Error {
	failure := &Error{Kind: Unavailable, Fix: RaiseContext, Message: message}
	if m.cuts.Add(1) >= cutsToStop {
		failure.Kind = Fatal
	}
	return failure
}

// measure returns the size of a conversation, the reading of its turn before, and whether it has only begun.
func measure(messages []Message) (current, previous reading, opening bool) {
	opening = true
	for _, message := range messages {
		if message.role == roleAssistant {
			previous, opening = message.prompt, false
		} else {
			current.bytes += len(message.text)
		}
	}
	// A user message after tool results makes templates drop earlier reasoning, so the prompt may shrink.
	isResult := func(m Message) bool { return m.role == roleTool }
	if slices.ContainsFunc(messages, isResult) && !isResult(messages[len(messages)-1]) {
		previous = reading{}
	}
	return current, previous, opening
}
