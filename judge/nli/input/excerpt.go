package input

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"citetrap/corpus"
	"citetrap/internal/text"
	"citetrap/judge"
	"citetrap/score/exact"
)

const (
	// sentenceTokens is the longest part of a passage that is chosen whole. A table or a JSON record is one long sentence.
	sentenceTokens = 80
	titleTokens    = 16
	// ShortLacking is the share of a statement's words that a short excerpt may lack, and still be worth reading.
	ShortLacking = 0.3
)

type sentence struct {
	text   string
	tokens []int32
	words  exact.Words
	// title is its passage's. No two passages share one, even if it is empty.
	title *sentence
}

// sentencesOf reads a passage on first need, ready to be cut for any statement.
func (m *Maker) sentencesOf(p corpus.Passage) []sentence {
	read, _ := m.passages.LoadOrStore(p, sync.OnceValue(func() []sentence { return m.split(p) }))
	return read.(func() []sentence)()
}

func (m *Maker) split(p corpus.Passage) (sentences []sentence) {
	title := &sentence{text: p.Title, words: exact.WordsOf(p.Title)}
	if p.Title != "" {
		title.tokens = m.clipped(p.Title+":", titleTokens)
	}
	for line := range strings.Lines(p.Text) {
		for _, whole := range text.Sentences(line) {
			for _, part := range m.Parts(whole, sentenceTokens) {
				sentences = append(sentences, sentence{strings.TrimSpace(part), m.Encode(tidy(part)), exact.WordsOf(part), title})
			}
		}
	}
	return sentences
}

// Excerpt is the part of some evidence that the model reads for one statement.
type Excerpt struct {
	Tokens []int32
	// Sentence is the one that shares most words with the statement.
	Sentence string
	Lack
}

// Lack says which of a statement's content words an excerpt does not have.
type Lack struct {
	Share float64 `json:"lacking,omitempty"`
	// Name says that one is part of a name. It is set only for a claim that stands alone, on passages whose titles say whom they are about.
	Name bool `json:"lacks_name,omitempty"`
}

// candidate is a sentence as it bears on one statement.
type candidate struct {
	sentence
	// weight ranks it when it brings no word of the statement that is not yet found.
	weight float64
	chosen bool
}

// selection chooses excerpts of some evidence for one statement.
type selection struct {
	candidates []candidate
	// lacking holds the statement's content words that are not yet found, of so many in all.
	lacking exact.Words
	total   int
	names   exact.Words

	titled map[*sentence]bool
	// The chosen sentences take so many tokens, and may take room.
	tokens, room int
	best         string
}

// cover chooses, within a number of tokens, the sentence that brings most of the lacking words, until none brings any.
func (m *Maker) cover(reply judge.Reply, s judge.Statement, room int) *selection {
	c := &selection{lacking: exact.WordsOf(s.Text), titled: map[*sentence]bool{}, room: room}
	c.total = len(c.lacking)
	var around exact.Words
	if reply.Text != "" {
		around = exact.WordsOf(reply.Question + "\n\n" + s.LeadIn + "\n\n" + s.Before)
	} else if !slices.ContainsFunc(s.Evidence, func(p corpus.Passage) bool { return p.Title == "" }) {
		c.names = namesIn(Spelt(s))
	}
	// A word of the statement counts most. The first sentence says what a passage is about.
	const ofTitle, ofContext, ofFirst = 0.5, 0.25, 1.0
	for _, p := range s.Evidence {
		for i, one := range m.sentencesOf(p) {
			weight := shared(c.lacking, one.words) + ofTitle*shared(c.lacking, one.title.words) + ofContext*shared(around, one.words)
			if i == 0 {
				weight += ofFirst
			}
			c.candidates = append(c.candidates, candidate{sentence: one, weight: weight})
		}
	}
	for best := c.next(); best != nil; best = c.next() {
		c.choose(best)
	}
	return c
}

// namesIn leaves out the capitals that a paraphrase may bring: a sentence's first, acronyms, places and peoples, and such as "River".
func namesIn(statement string) exact.Words {
	names := exact.Words{}
	for _, term := range text.Read(statement) {
		capitalised := term.Kind == text.Name && term.Text != strings.ToUpper(term.Text)
		if capitalised && term.Start > 0 && !term.Place() && !term.Generic() {
			names[term.Key] = true
		}
	}
	return names
}

func shared(few, many exact.Words) float64 { return float64(len(few.In(many))) }

// Short returns the few sentences that hold most of the statement's words between them.
func (m *Maker) Short(reply judge.Reply, s judge.Statement) Excerpt {
	return m.cover(reply, s, ShortEvidence).excerpt()
}

// Filled returns as much of the evidence as fits in a number of tokens, the most telling first.
func (m *Maker) Filled(reply judge.Reply, s judge.Statement, room int) Excerpt {
	c := m.cover(reply, s, room)
	// A neighbour says who "he" is, or goes on about the same thing.
	const ofNeighbour = 1.5
	order, weights := make([]int, len(c.candidates)), make([]float64, len(c.candidates))
	for at, s := range c.candidates {
		order[at], weights[at] = at, s.weight
		near := c.candidates[max(at-1, 0):min(at+2, len(order))]
		if slices.ContainsFunc(near, func(other candidate) bool { return other.chosen && other.title == s.title }) {
			weights[at] += ofNeighbour
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(weights[b], weights[a]) })
	for _, at := range order {
		if c.fits(c.candidates[at]) {
			c.choose(&c.candidates[at])
		}
	}
	return c.excerpt()
}

// next returns the best sentence to cover with, or nil.
func (c *selection) next() (best *candidate) {
	most := 0.0
	for at := range c.candidates {
		s := &c.candidates[at]
		gain := shared(c.lacking, s.words)
		if (gain > 0 || c.tokens == 0) && c.fits(*s) && (best == nil || gain+s.weight/2 > most) {
			best, most = s, gain+s.weight/2
		}
	}
	return best
}

func (c *selection) cost(s candidate) int {
	if c.titled[s.title] {
		return len(s.tokens)
	}
	return len(s.tokens) + len(s.title.tokens)
}

func (c *selection) fits(s candidate) bool { return !s.chosen && c.tokens+c.cost(s) <= c.room }

func (c *selection) choose(s *candidate) {
	c.tokens += c.cost(*s)
	s.chosen, c.titled[s.title], c.best = true, true, cmp.Or(c.best, s.text)
	c.lacking = c.lacking.Less(s.words).Less(s.title.words)
}

// excerpt joins the chosen sentences in their order, with a passage's title before the first from it.
func (c *selection) excerpt() Excerpt {
	e := Excerpt{Sentence: c.best}
	e.Lack = Lack{Share: float64(len(c.lacking)) / float64(max(c.total, 1)), Name: shared(c.names, c.lacking) > 0}
	var last *sentence
	for _, s := range c.candidates {
		if !s.chosen {
			continue
		}
		if s.title != last && !strings.HasPrefix(s.text, s.title.text) {
			e.Tokens = append(e.Tokens, s.title.tokens...)
		}
		e.Tokens, last = append(e.Tokens, s.tokens...), s.title
	}
	return e
}
