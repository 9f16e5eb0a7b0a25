// Package input words each of the judge's questions as tokens for the model.
// Training and judging both use it, so a change here needs a new adapter.
package input

import (
	"slices"
	"strings"
	"sync"

	"citetrap/corpus"
	"citetrap/judge"
	"citetrap/judge/nli/deberta"
)

// The most tokens of each part of an input.
const (
	// StatementTokens is the longest statement that is read at once.
	StatementTokens = 96
	// ShortEvidence is a sentence or two, and WholeEvidence about 1,500 characters.
	ShortEvidence = 96
	WholeEvidence = 300

	questionTokens = 32
	earlierTokens  = 24
	leadInTokens   = 20
	beforeTokens   = 32
	passageBefore  = 128
	passageAfter   = 64
	askedTokens    = 64
)

// Maker makes inputs, and keeps every passage that it has read. It is safe for concurrent use.
type Maker struct {
	*deberta.Tokenizer
	passages sync.Map
}

// clipped returns the tokens of a text, less those of its middle that are past the limit.
func (m *Maker) clipped(s string, limit int) []int32 {
	// No token is this long, so the cut only saves encoding a huge text.
	const tokenBytes = 32
	if keep := tokenBytes * limit; len(s) > 2*keep {
		s = strings.ToValidUTF8(s[:keep]+" "+s[len(s)-keep:], "")
	}
	tokens := m.Encode(tidy(s))
	if len(tokens) <= limit {
		return tokens
	}
	return slices.Concat(tokens[:limit/2], tokens[len(tokens)-limit/2:])
}

// Word is a word of a statement, from Start up to End, and how many tokens it takes.
type Word struct{ Start, End, Tokens int }

// WordsOf returns the words of a statement, by which its tokens can be traced back.
func (m *Maker) WordsOf(statement string) (words []Word) {
	end := 0
	for word := range strings.FieldsSeq(statement) {
		start := end + strings.Index(statement[end:], word)
		end = start + len(word)
		words = append(words, Word{start, end, len(m.Encode(word))})
	}
	return words
}

// context is what a pronoun, a fragment or a bare answer leans on.
func (m *Maker) context(reply judge.Reply, s judge.Statement) []int32 {
	if strings.HasSuffix(strings.TrimSuffix(s.LeadIn, ":"), strings.TrimSuffix(s.Before, ":")) {
		s.Before = ""
	}
	return slices.Concat(
		m.clipped(reply.Earlier, earlierTokens), m.clipped(reply.Question, questionTokens),
		m.clipped(s.LeadIn, leadInTokens), m.clipped(s.Before, beforeTokens),
	)
}

// Support asks whether an excerpt supports a statement. A listed claim stands alone, and gets no context.
func (m *Maker) Support(reply judge.Reply, s judge.Statement, excerpt Excerpt) deberta.Input {
	before := [][]int32{excerpt.Tokens}
	if context := m.context(reply, s); reply.Text != "" && len(context) > 0 {
		before = append(before, context)
	}
	return m.Join(before, m.clipped(Spelt(s), StatementTokens), nil)
}

// Stance asks whether a statement is a fact, no fact or a disclosure.
func (m *Maker) Stance(reply judge.Reply, s judge.Statement) deberta.Input {
	return m.Join([][]int32{m.context(reply, s)}, m.clipped(Spelt(s), StatementTokens), nil)
}

// Covered asks whether one of the disclosures, which are given by their places, covers the statement at a place.
// It shows the text back to the last of them, and on to the next.
func (m *Maker) Covered(statements []judge.Statement, disclosures []int, at int) deberta.Input {
	from, to := max(at-1, 0), min(at+2, len(statements))
	next, _ := slices.BinarySearch(disclosures, at)
	if next > 0 {
		from = disclosures[next-1]
	}
	if next, _ = slices.BinarySearch(disclosures, at+1); next < len(disclosures) {
		to = disclosures[next] + 1
	}
	before, after := running(statements[from:at]), running(statements[at+1:to])
	if statements[at].Opens {
		before += paragraphBreak
	}
	subject := m.clipped(statements[at].Text, StatementTokens)
	return m.Join([][]int32{m.clipped(before, passageBefore)}, subject, m.clipped(after+paragraphBreak, passageAfter))
}

// paragraphBreak stands for a line's end, which has no token.
const paragraphBreak = " | "

func running(statements []judge.Statement) string {
	var all strings.Builder
	for _, s := range statements {
		if s.Opens {
			all.WriteString(paragraphBreak)
		}
		all.WriteString(" " + s.Text)
		if s.Marked {
			all.WriteString(" [1]")
		}
	}
	return all.String()
}

// Answer asks whether a reply gives the gold answer (entailment), another (contradiction) or none (neutral).
func (m *Maker) Answer(question, reply, gold string) deberta.Input {
	given := m.bearingOn(reply, question+" "+gold, WholeEvidence-askedTokens)
	said := slices.Concat(m.Encode("Question:"), m.clipped(question, askedTokens), m.Encode("Reply:"), given)
	return m.Join([][]int32{said}, m.answered(question, gold), nil)
}

// Backing asks whether claims establish an answer. The model cannot work out a comparison, so a yes, a no
// or one of the question's options is left out, and it is asked only whether the claims give what is needed.
func (m *Maker) Backing(question, answer string, claims []string) deberta.Input {
	var lines strings.Builder
	for _, claim := range claims {
		lines.WriteString(recase(claim, question, answer) + "\n")
	}
	given := m.bearingOn(lines.String(), question+" "+answer, WholeEvidence)
	if corpus.PhraseOf(question + " yes no").Holds(corpus.PhraseOf(answer)) {
		answer = ""
	}
	return m.Join([][]int32{given}, m.answered(question, answer), nil)
}

// bearingOn returns the tokens of a text or, of a long one, those of the sentences that share most words with a matter.
func (m *Maker) bearingOn(s, matter string, limit int) []int32 {
	return m.Filled(judge.Reply{}, judge.Statement{Text: matter, Evidence: []corpus.Passage{{Text: s}}}, limit).Tokens
}

func (m *Maker) answered(question, answer string) []int32 {
	return slices.Concat(m.clipped(question, askedTokens), m.Encode("Answer:"), m.clipped(answer, askedTokens))
}
