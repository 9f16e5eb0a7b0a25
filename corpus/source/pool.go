// Package source reads data sets and users' own documents, applies the quality
// gates and selects questions.
package source

import (
	"maps"
	"slices"

	"citetrap/corpus"
)

// Pool is the questions of one input that passed the gates, and its passages.
type Pool struct {
	Source, Licence string
	Questions       []corpus.Question
	Passages        map[string]corpus.Passage
	Dropped         []corpus.Drop
	// Context lists, by question id, the passages that come with a question. It
	// is nil when every passage belongs to the corpus whatever is asked.
	Context map[string][]string

	textBytes int
	// moved maps each id that several passages share to the new id of the first, once that is settled.
	moved map[string]string
}

// Of returns a finished corpus as a pool, to select from it or add traps.
func Of(c *corpus.Corpus) *Pool {
	pool := &Pool{Source: c.Info.Source, Licence: c.Info.Licence, Questions: c.Questions, Passages: map[string]corpus.Passage{}}
	for _, p := range c.Passages {
		pool.Passages[p.ID] = p
	}
	return pool
}

// Concordance covers every passage of the pool, in the order of their ids.
func (p *Pool) Concordance() *corpus.Concordance {
	return corpus.NewConcordance(p.PassagesOf(slices.Sorted(maps.Keys(p.Passages))))
}

// PassagesOf returns the passages that have these ids, in the same order.
func (p *Pool) PassagesOf(ids []string) []corpus.Passage {
	passages := make([]corpus.Passage, len(ids))
	for at, id := range ids {
		passages[at] = p.Passages[id]
	}
	return passages
}

// Corpus makes the corpus that asks these questions of the pool.
func (p *Pool) Corpus(name string, questions []corpus.Question) (*corpus.Corpus, error) {
	info := corpus.Info{Name: name, Source: p.Source, Licence: p.Licence, Dropped: map[string]int{}, DroppedQuestions: slices.Clone(p.Dropped)}
	for _, drop := range p.Dropped {
		info.Dropped[drop.Gate]++
	}
	var passages []corpus.Passage
	if p.Context == nil {
		passages = slices.AppendSeq(make([]corpus.Passage, 0, len(p.Passages)), maps.Values(p.Passages))
	}
	for _, q := range questions {
		passages = append(passages, p.PassagesOf(p.Context[q.ID])...)
	}
	return corpus.New(info, passages, questions)
}
