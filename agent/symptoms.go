package agent

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode"

	"citetrap/agent/episode"
	"citetrap/llm"
)

// symptom is an ending that, when the first episodes all share it, points at the set-up and not at the model.
type symptom int

const (
	none symptom = iota
	outOfTokens
	emptyActions
	rejected
)

const (
	firstEpisodes = 5
	// roomForAction is tokens enough for an action. A longer reply that is cut
	// off with text in it is a model rambling.
	roomForAction = 256
)

func symptomOf(e *episode.Episode, err error) symptom {
	switch {
	case llm.KindOf(err) == llm.Rejected:
		return rejected
	case e.Reason == episode.TokenLimit:
		if last := e.Turns[len(e.Turns)-1].Message; blank(last) || last.Usage.Output-last.Usage.Reasoning < roomForAction {
			return outOfTokens
		}
	case e.Reason == episode.MalformedActions:
		if !slices.ContainsFunc(e.Turns[len(e.Turns)-episode.MaxMalformed:], func(turn episode.Turn) bool { return !blank(turn.Message) }) {
			return emptyActions
		}
	}
	return none
}

var actionFrame = regexp.MustCompile(`"(type|search|submit|query|answer|citations)"|^\W*json`)

// blank reports a message that holds nothing, or an action's frame with nothing in it.
func blank(message episode.Message) bool {
	said := []string{message.Text}
	for _, call := range message.Calls {
		said = append(said, call.Arguments)
	}
	content := actionFrame.ReplaceAllString(strings.Join(said, ""), "")
	return !strings.ContainsFunc(content, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

// firstEndings watches the episodes that began first. Those that end first would
// be a biased sample, since a failure takes fewer calls.
type firstEndings struct {
	begun    atomic.Int64
	mu       sync.Mutex
	symptoms []symptom
	// answered clears the set-up: under it, the model has submitted.
	answered bool
}

// ErrSetUp is in the error for an early stop. The episodes that ended with no answer for one of
// SetUpReasons were not the model's doing.
var (
	ErrSetUp     = errors.New("the set-up is at fault")
	SetUpReasons = []episode.Reason{episode.TokenLimit, episode.MalformedActions}
)

// end returns the symptom that all the first episodes share, when the last of them ends.
func (o *firstEndings) end(place int64, e *episode.Episode, err error) symptom {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.answered = o.answered || e.Ending == episode.Submitted
	s := symptomOf(e, err)
	if place > firstEpisodes || o.answered && s != rejected {
		return none
	}
	o.symptoms = append(o.symptoms, s)
	if len(o.symptoms) < firstEpisodes || slices.Min(o.symptoms) != slices.Max(o.symptoms) {
		return none
	}
	return s
}

func (a *Analyst) explain(s symptom, err error) error {
	first := fmt.Sprintf("the first %d episodes", firstEpisodes)
	switch {
	case s == outOfTokens:
		return fmt.Errorf("%w: %w", ErrSetUp, llm.Fatalf("%s all ran out of tokens before the model could act; raise --max-tokens (now %d) or lower --reasoning-effort, or else %s",
			first, a.client.Options().MaxTokens, llm.RaiseContext))
	case s == emptyActions:
		return fmt.Errorf("%w: %w", ErrSetUp, llm.Fatalf("%s all ended on empty actions, so the server may be dropping them; %s", first, a.tryOtherProtocol()))
	case a.Protocol() == Tools:
		return llm.Fatalf("%s were all refused: %v; if tool calls are the cause, %s", first, err, useText)
	}
	return llm.Fatalf("%s were all refused: %v", first, err)
}

func (a *Analyst) tryOtherProtocol() string {
	switch a.Protocol() {
	case Tools:
		return fmt.Sprintf("try --protocol %s", Text)
	case Text:
		return fmt.Sprintf("try --protocol %s", Tools)
	}
	return "try another --api"
}
