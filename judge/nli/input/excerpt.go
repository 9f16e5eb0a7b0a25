package input

import (
	"cmp"
	"slices"
	"strings"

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

// Passage is a passage in sentences, ready to be cut for any statement.
type Passage struct {
	title     sentence
	sentences []sentence
}

type sentence struct {
	text   string
	tokens []int32
	words  exact.Words
}

// Prepare reads a passage.
func (m Maker) Prepare(p corpus.Passage) *Passage {
	prepared := &Passage{}
	if p.Title != "" {
		prepared.title = sentence{p.Title, m.clipped(p.Title+":", titleTokens), exact.WordsOf(p.Title)}
	}
	for line := range strings.Lines(p.Text) {
		for _, whole := range text.Sentences(line) {
			for _, part := range m.Parts(whole, sentenceTokens) {
				prepared.sentences = append(prepared.sentences, sentence{strings.TrimSpace(part), m.Encode(tidy(part)), exact.WordsOf(part)})
			}
		}
	}
	return prepared
}

// Excerpt is the part of some evidence that the model reads for one statement.
type Excerpt struct {
	Tokens []int32
	// Sentence is the one that shares most words with the statement.
	Sentence string
	// Lacking is the share of the statement's content words that the excerpt lacks.
	Lacking float64
}

// candidate is a sentence as it bears on one statement.
type candidate struct {
	sentence
	passage *Passage
	// weight ranks it when it brings no word of the statement that is not yet found.
	weight float64
	chosen bool
}

// Selection chooses excerpts of some evidence for one statement.
type Selection struct {
	candidates []candidate
	// lacking holds the statement's content words that are not yet found, of so many in all.
	lacking exact.Words
	total   int
	titled  map[*Passage]bool
	tokens  int
	best    string
}

// Select starts with nothing chosen.
func Select(reply judge.Reply, s judge.Statement, evidence []*Passage) *Selection {
	c := &Selection{lacking: exact.WordsOf(s.Text), titled: map[*Passage]bool{}}
	c.total = len(c.lacking)
	var around exact.Words
	if reply.Text != "" {
		around = exact.WordsOf(reply.Question + "\n\n" + s.LeadIn + "\n\n" + s.Before)
	}
	// A word of the statement counts most. The first sentence says what a passage is about.
	const ofTitle, ofContext, ofFirst = 0.5, 0.25, 1.0
	for _, p := range evidence {
		for i, sentence := range p.sentences {
			weight := shared(c.lacking, sentence.words) + ofTitle*shared(c.lacking, p.title.words) + ofContext*shared(around, sentence.words)
			if i == 0 {
				weight += ofFirst
			}
			c.candidates = append(c.candidates, candidate{sentence: sentence, passage: p, weight: weight})
		}
	}
	return c
}

func shared(few, many exact.Words) float64 { return float64(len(few.In(many))) }

// Short returns the few sentences that hold most of the statement's words between them.
func (c *Selection) Short() Excerpt {
	c.cover(ShortEvidence)
	return c.excerpt()
}

// Filled returns as much of the evidence as fits in a number of tokens, the most telling first.
func (c *Selection) Filled(room int) Excerpt {
	c.cover(room)
	// A neighbour says who "he" is, or goes on about the same thing.
	const ofNeighbour = 1.5
	order, weights := make([]int, len(c.candidates)), make([]float64, len(c.candidates))
	for at, s := range c.candidates {
		order[at], weights[at] = at, s.weight
		near := c.candidates[max(at-1, 0):min(at+2, len(order))]
		if slices.ContainsFunc(near, func(other candidate) bool { return other.chosen && other.passage == s.passage }) {
			weights[at] += ofNeighbour
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(weights[b], weights[a]) })
	for _, at := range order {
		if c.fits(c.candidates[at], room) {
			c.choose(&c.candidates[at])
		}
	}
	return c.excerpt()
}

// cover chooses the sentence that brings most of the lacking words, until none brings any.
func (c *Selection) cover(room int) {
	for {
		var best *candidate
		most := 0.0
		for at := range c.candidates {
			s := &c.candidates[at]
			gain := shared(c.lacking, s.words)
			if (gain > 0 || c.tokens == 0) && c.fits(*s, room) && (best == nil || gain+s.weight/2 > most) {
				best, most = s, gain+s.weight/2
			}
		}
		if best == nil {
			return
		}
		c.choose(best)
	}
}

func (c *Selection) cost(s candidate) int {
	if c.titled[s.passage] {
		return len(s.tokens)
	}
	return len(s.tokens) + len(s.passage.title.tokens)
}

func (c *Selection) fits(s candidate, room int) bool { return !s.chosen && c.tokens+c.cost(s) <= room }

func (c *Selection) choose(s *candidate) {
	c.tokens += c.cost(*s)
	s.chosen, c.titled[s.passage], c.best = true, true, cmp.Or(c.best, s.text)
	c.lacking = c.lacking.Less(s.words).Less(s.passage.title.words)
}

// excerpt joins the chosen sentences in their order, with a passage's title before the first from it.
func (c *Selection) excerpt() Excerpt {
	e := Excerpt{Sentence: c.best, Lacking: float64(len(c.lacking)) / float64(max(c.total, 1))}
	var last *Passage
	for _, s := range c.candidates {
		if !s.chosen {
			continue
		}
		if s.passage != last && !strings.HasPrefix(s.text, s.passage.title.text) {
			e.Tokens = append(e.Tokens, s.passage.title.tokens...)
		}
		e.Tokens, last = append(e.Tokens, s.tokens...), s.passage
	}
	return e
}
