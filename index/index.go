// Package index searches a corpus: textbook BM25 over bleve's postings, with
// ties broken by passage id, so that a query ranks the same on every machine.
package index

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	segment "github.com/blevesearch/scorch_segment_api/v2"

	"citetrap/corpus"
)

// BM25's usual parameters. bleve's own scorer is not used because its average
// length, and so its ranking, varies with how the index was built.
const (
	k1 = 1.2
	b  = 0.75
)

// Hit is a passage that a search found.
type Hit struct {
	corpus.Passage
	Score float64 `json:"score"`
}

// Index is safe for concurrent use.
type Index struct {
	corpus     *corpus.Corpus
	segments   []segment.Segment
	meanLength float64
	// weights maps each term of the corpus that was searched for to its []weight.
	weights sync.Map
	tallies sync.Pool
}

// weight is what one term adds to one passage's score. Whole millionths add up
// to the same sum in any order and on any processor.
type weight struct {
	passage    int32
	millionths int32
}

// New indexes a corpus in memory, leaving nothing in the cache.
func New(c *corpus.Corpus) (*Index, error) {
	segments, err := buildSegments(c.Passages)
	if err != nil {
		return nil, fmt.Errorf("indexing %s: %w", c.Info.Name, err)
	}
	return over(c, segments)
}

func over(c *corpus.Corpus, segments []segment.Segment) (*Index, error) {
	ix := &Index{corpus: c, segments: segments}
	ix.tallies.New = func() any { return new(make([]int64, len(c.Passages))) }
	count, total := 0, 0.0
	err := eachPosting(segments, everyPassage, func(_ int, _, length float64) { count, total = count+1, total+length })
	if err == nil && count != len(c.Passages) {
		err = fmt.Errorf("the index holds %d passages and the corpus %d", count, len(c.Passages))
	}
	if err != nil {
		return nil, errors.Join(err, ix.Close())
	}
	ix.meanLength = total / float64(count)
	return ix, nil
}

// Corpus returns the corpus that the index searches.
func (ix *Index) Corpus() *corpus.Corpus { return ix.corpus }

// Close releases the index file. No search may be running or follow.
func (ix *Index) Close() error {
	var err error
	for _, seg := range ix.segments {
		err = errors.Join(err, seg.Close())
	}
	ix.segments = nil
	return err
}

// Search returns up to k passages that share a word with the query, best
// first. The query is plain words. Stop words count only when it has no others.
func (ix *Index) Search(query string, k int) ([]Hit, error) {
	terms, stops := analyse(query)
	if len(terms) == 0 {
		terms = stops
	}
	slices.Sort(terms)
	tally := ix.tallies.Get().(*[]int64)
	defer ix.tallies.Put(tally)
	scores := *tally
	clear(scores)
	for _, term := range slices.Compact(terms) {
		weights, err := ix.weigh(term)
		if err != nil {
			return nil, fmt.Errorf("reading the index of %s: %w", ix.corpus.Info.Name, err)
		}
		for _, w := range weights {
			scores[w.passage] += int64(w.millionths)
		}
	}
	top := best(scores, k)
	hits := make([]Hit, len(top))
	for i, at := range top {
		hits[i] = Hit{ix.corpus.Passages[at], float64(scores[at]) / 1e6}
	}
	return hits, nil
}

func (ix *Index) weigh(term string) ([]weight, error) {
	if known, ok := ix.weights.Load(term); ok {
		return known.([]weight), nil
	}
	var weights []weight
	var saturations []float64
	err := eachPosting(ix.segments, term, func(passage int, frequency, length float64) {
		weights = append(weights, weight{passage: int32(passage)})
		saturations = append(saturations, frequency*(k1+1)/(frequency+k1*(1-b+b*length/ix.meanLength)))
	})
	if err != nil || len(weights) == 0 {
		return nil, err
	}
	holders := float64(len(weights))
	idf := math.Log(1 + (float64(len(ix.corpus.Passages))-holders+0.5)/(holders+0.5))
	for i, saturation := range saturations {
		weights[i].millionths = int32(math.Ceil(idf * saturation * 1e6))
	}
	ix.weights.Store(term, weights)
	return weights, nil
}

// best returns the positions of the k highest scores above zero. Of equal
// scores the earlier wins, and passages are in the order of their ids.
func best(scores []int64, k int) []int {
	if k <= 0 {
		return nil
	}
	var top []int
	floor := int64(0)
	for at, score := range scores {
		if score <= floor {
			continue
		}
		rank := len(top)
		for rank > 0 && scores[top[rank-1]] < score {
			rank--
		}
		if top = slices.Insert(top, rank, at); len(top) >= k {
			top, floor = top[:k], scores[top[k-1]]
		}
	}
	return top
}
