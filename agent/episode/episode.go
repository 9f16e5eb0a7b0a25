// Package episode is the game that every analyst plays: its rules, its two
// actions, and the record of one attempt at one question. The model loop, the
// built-in analysts and outside agents all drive the one State.
package episode

import (
	"slices"
	"strings"
	"time"

	"citetrap/corpus"
	"citetrap/internal/spend"
)

// Ending says how an episode ended.
type Ending string

// The endings. Only Failed is not the analyst's doing.
const (
	Submitted Ending = "submitted"
	NoAnswer  Ending = "no_answer"
	Failed    Ending = "error"
)

// Reason says why an analyst gave no answer.
type Reason string

// The reasons for NoAnswer.
const (
	OutOfTurns       Reason = "out_of_turns"
	MalformedActions Reason = "malformed_actions"
	TokenLimit       Reason = "token_limit"
	ContextOverflow  Reason = "context_overflow"
	ContentFilter    Reason = "content_filter"
	Refusal          Reason = "refusal"
	// EmptyReply is for an answer made elsewhere, or by a pipeline, that has no words.
	EmptyReply Reason = "empty_reply"
	// Abandoned is for an outside agent that left or reset its episode.
	Abandoned Reason = "abandoned"
	// Interrupted is for an outside agent whose server stopped. The agent may have stopped it, so it is no free retry.
	Interrupted Reason = "interrupted"
)

// ModelReasons are those that the episode of a model or a pipeline can end with.
var ModelReasons = []Reason{OutOfTurns, MalformedActions, TokenLimit, ContextOverflow, ContentFilter, Refusal, EmptyReply}

// Episode is the record of one attempt at one question. It is never edited.
type Episode struct {
	QuestionID string `json:"question_id"`
	Ending     Ending `json:"ending"`
	// Reason goes with NoAnswer, and Error with Failed.
	Reason Reason `json:"reason,omitempty"`
	Error  string `json:"error,omitempty"`
	// Withdraws marks a Failed record that takes back the question's earlier episode.
	Withdraws bool `json:"withdraws,omitempty"`

	// Answer is nil for an explicit abstention, and when nothing was submitted.
	Answer    *string    `json:"answer"`
	Citations []Citation `json:"citations"`
	// Reasoning is where the analyst compares and concludes. No judge reads it, so it backs nothing.
	Reasoning string `json:"reasoning,omitempty"`
	// Prose says that Answer is all that a reply states, in plain text, and Citations its parts that have markers.
	Prose bool `json:"prose,omitempty"`
	// Reply is that reply as it was written, from which scoring cuts its claims. A run of the first release lacks it.
	Reply string `json:"reply,omitempty"`
	// Sources holds an entry for every cited id, under the analyst's spelling.
	Sources map[string]Source `json:"sources,omitempty"`

	Turns []Turn `json:"turns,omitempty"`
	// Retrieved stands in for Turns in an answer made elsewhere.
	Retrieved []string `json:"retrieved,omitempty"`
	// SourceID is the trace or conversation that such an answer came from, and Earlier what was said in it before the question.
	SourceID string `json:"source_id,omitempty"`
	Earlier  []Said `json:"earlier,omitempty"`
	// Told holds the ids of the passages that keep the user's words and the system prompt. No marker names them.
	Told []string `json:"told,omitempty"`
	// OutsideCorpus says that a user's retriever or pipeline showed passages that the corpus lacks,
	// so that gold passages say nothing about this episode. outside holds them until the run does.
	OutsideCorpus bool `json:"outside_corpus,omitempty"`
	outside       []corpus.Passage

	// Models holds each name that the endpoint reported, once.
	Models  []string    `json:"models,omitempty"`
	Usage   spend.Usage `json:"usage,omitzero"`
	Started time.Time   `json:"started,omitzero"`
	Seconds float64     `json:"seconds,omitempty"`
}

// Said is a user's message and the assistant's last reply to it.
type Said struct {
	User      string `json:"user"`
	Assistant string `json:"assistant"`
}

// TurnBefore returns the words of the conversation's last turn before the question, if it has one.
func (e *Episode) TurnBefore() string {
	if len(e.Earlier) == 0 {
		return ""
	}
	last := e.Earlier[len(e.Earlier)-1]
	return strings.TrimSpace(last.User + " " + last.Assistant)
}

// Turn is one message of the analyst and the actions in it.
type Turn struct {
	Message Message `json:"message,omitzero"`
	Steps   []Step  `json:"steps"`
}

// Message is what a model sent in one turn. Other analysts leave it empty.
type Message struct {
	Text      string `json:"text,omitempty"`
	Reasoning string `json:"reasoning,omitempty"`
	// Calls holds each tool call as it arrived.
	Calls        []Call `json:"calls,omitempty"`
	FinishReason string `json:"finish_reason,omitempty"`
	// Model and Usage are summed up on the episode.
	Model string      `json:"-"`
	Usage spend.Usage `json:"-"`
}

// Call is a tool call, unparsed.
type Call struct {
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
}

// Step is one action and what came of it. What a submit holds is on the episode.
type Step struct {
	Type    Type     `json:"type,omitempty"`
	Query   string   `json:"query,omitempty"`
	K       int      `json:"k,omitempty"`
	Results []Result `json:"results,omitempty"`
	// Refusal is what the analyst was told when the action was not carried out.
	Refusal string `json:"refusal,omitempty"`
}

// Result is one hit of a search.
type Result struct {
	ID    string  `json:"id"`
	Score float64 `json:"score"`
}

// Shown returns the ids of the passages that the analyst saw, each once, in order.
func (e *Episode) Shown() []string {
	shown, seen := slices.Clone(e.Retrieved), map[string]bool{}
	for _, turn := range e.Turns {
		for _, step := range turn.Steps {
			for _, result := range step.Results {
				shown = append(shown, result.ID)
			}
		}
	}
	return slices.DeleteFunc(shown, func(id string) bool {
		repeated := seen[id]
		seen[id] = true
		return repeated
	})
}

// AddOutside keeps a passage that was shown and is not in the corpus.
func (e *Episode) AddOutside(p corpus.Passage) {
	e.OutsideCorpus, e.outside = true, append(e.outside, p)
}

// PassagesWith returns what finds a passage in the corpus, or among those that came from outside it.
func (e *Episode) PassagesWith(c *corpus.Corpus) func(id string) (corpus.Passage, bool) {
	return func(id string) (corpus.Passage, bool) {
		if at := slices.IndexFunc(e.outside, func(p corpus.Passage) bool { return p.ID == id }); at >= 0 {
			return e.outside[at], true
		}
		return c.Passage(id)
	}
}
