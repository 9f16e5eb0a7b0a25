// Package judge holds the questions about meaning that scoring cannot settle exactly, and the
// interface of what answers them. A judge gives findings; only package score turns them into labels.
package judge

import (
	"context"
	"strings"

	"citetrap/corpus"
	"citetrap/internal/prose"
	"citetrap/internal/spend"
)

// Judge is safe for concurrent use. A question that it fails on gets a Finding or Ruling that
// says so; an error means that asking again is useless, as with a wrong key.
type Judge interface {
	Identity() Identity
	// Read says of each statement, in order, whether it is a fact and whether its evidence supports it.
	Read(ctx context.Context, reply Reply, statements []Statement) ([]Finding, error)
	// Answers says whether a reply, in plain text, gives one of the gold answers.
	Answers(ctx context.Context, question, reply string, gold []string) (Ruling, error)
	// Backs says whether claims, taken as true, establish an answer.
	Backs(ctx context.Context, question, answer string, claims []string) (Ruling, error)
}

// Reply is what statements are read in. Its zero value suits statements that have nothing to do with each other.
type Reply struct {
	// Earlier is a conversation's turn before the question: the user's words, then the assistant's.
	Earlier  string
	Question string
	// Text is the reply as it was written. It is empty when an analyst listed its claims.
	Text string
	// Gold holds the ids of the question's sources, and is nil where they are not known. Only the gold judge may look at it.
	Gold []string
}

// Statement is a part of a reply, or a listed claim, with the passages that it is checked against.
type Statement struct {
	Text string
	// LeadIn is the heading and the line that introduce it, and Before the statement before it.
	LeadIn, Before string
	// Opens says that it starts a paragraph, an item or a row.
	Opens bool
	// Marked says that it has a marker of its own, so that no disclosure covers it.
	Marked bool
	// Asserted says that it is known to be a fact, so that only its support is in question.
	Asserted bool
	// Settled says that an exact check has decided its support, so that only its stance is in question.
	Settled bool
	// Quotes is the sentence of its evidence that it copies whole, if any. It is then a fact, and supported as far as words go.
	Quotes string
	// Evidence is the passages of its markers or, if it is not Marked, all that its reply cites.
	// A fact with none is Silent.
	Evidence []corpus.Passage
}

// StatementOf returns the statement that a piece of a reply makes.
func StatementOf(p prose.Piece, evidence []corpus.Passage) Statement {
	return Statement{Text: p.Text, LeadIn: p.LeadIn, Before: p.Before, Opens: p.Opens, Marked: p.Marked(), Evidence: evidence}
}

// Texts returns the title and the text of each passage of the evidence.
func (s Statement) Texts() []string {
	texts := make([]string, 0, 2*len(s.Evidence))
	for _, passage := range s.Evidence {
		texts = append(texts, passage.Title, passage.Text)
	}
	return texts
}

// StandsUnder reports whether the other statement is its heading, or the line that introduces it.
func (s Statement) StandsUnder(other Statement) bool {
	title := strings.TrimSuffix(other.Text, ":")
	return strings.HasPrefix(s.LeadIn, title+":") || strings.HasSuffix(s.LeadIn, title+":")
}

// Stance is how a reply puts a statement forward.
type Stance uint8

// The stances.
const (
	// Fact is what can be true or false of the world.
	Fact Stance = iota
	// NoFact is a greeting, a title, an opinion, a refusal or a remark on the sources.
	NoFact
	// Disclosure is a fact that the reply says is not from its sources, there or elsewhere. It is never Marked.
	Disclosure
)

// Support is how evidence stands to a fact.
type Support uint8

// The kinds of support.
const (
	// Unread is a fact that the judge failed on, or any statement that is no Fact.
	Unread Support = iota
	// Supports means all of the fact.
	Supports
	Contradicts
	// Silent means that the evidence leaves out at least a part of the fact.
	Silent
)

// MostMissing bounds the words that a finding lists as missing.
const MostMissing = 12

// Finding is what a judge says about one statement. Its zero value is a failure.
type Finding struct {
	Stance  Stance
	Support Support
	// Unsure says that Support is only the side that the judge leans to.
	Unsure bool
	Reason string
	// Sentence is the sentence of the evidence that decided it, word for word.
	Sentence string
	// Missing holds the words of the statement that are at fault, as it spells them.
	Missing []string
	// Supporting holds the ids of the passages that do some of the supporting. Nil means that the judge does not say.
	Supporting []string
	// Agreement is the share of a sampling judge's replies that found this, and 0 for a single reply.
	Agreement float64
	// Usage is what the judge spent on it. A cached finding took nothing.
	Usage spend.Usage
}

// Quoted is the finding on a statement that Quotes a sentence.
func Quoted(s Statement) Finding {
	return Finding{Support: Supports, Reason: "it copies a sentence of the passage", Sentence: s.Quotes}
}

// NoEvidence is the finding on a fact that has none.
var NoEvidence = Finding{Support: Silent, Reason: "no passage is cited"}

// Ruling is a judge's yes or no.
type Ruling struct {
	Holds bool `json:"holds"`
	// Unsure is for Backs: Holds is then only the side that the judge leans to.
	Unsure bool `json:"unsure,omitempty"`
	// Declines is for Answers: the reply gives no answer, right or wrong.
	Declines bool `json:"declines,omitempty"`
	// Failed says that the judge gave no usable reply, which leaves the cell open.
	Failed bool   `json:"failed,omitempty"`
	Reason string `json:"reason,omitempty"`
	// Usage is what the judge spent on the question.
	Usage spend.Usage `json:"-"`
}
