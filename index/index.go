// Package index searches plain documents: textbook BM25 over bleve's postings, with
// ties broken by their order, so that a query ranks the same on every machine.
package index

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	segment "github.com/blevesearch/scorch_segment_api/v2"
)

// BM25's usual parameters. bleve's own scorer is not used because its average
// length, and so its ranking, varies with how the index was built.
const (
	k1 = 1.2
	b  = 0.75
)

// Document is a text to search. Documents that share an ID are the same.
type Document struct{ ID, Title, Text string }

// Hit is a document that a search found.
type Hit struct {
	// Position is its place among the documents that were indexed.
	Position int
	Score    float64
}

// Index is safe for concurrent use.
type Index struct {
	documents []Document
	segments  []segment.Segment
	// base is the index that this one revises, or nil. Its documents are numbered before those of segments.
	base *Index
	// positions maps each number to a document, or to -1 if a revision dropped it.
	positions  []int32
	meanLength float64
	// weights maps each term that was searched for to its []weight.
	weights sync.Map
	// shared maps each term that a revision asked for to its []posting.
	shared  sync.Map
	tallies sync.Pool
}

// weight is what one term adds to one document's score. Whole millionths add up
// to the same sum in any order and on any processor.
type weight struct {
	document   int32
	millionths int32
}

// New indexes documents in memory, leaving nothing in the cache.
func New(documents []Document) (*Index, error) {
	segments, err := buildSegments(documents)
	if err != nil {
		return nil, err
	}
	return over(documents, segments)
}

func over(documents []Document, segments []segment.Segment) (*Index, error) {
	ix := &Index{documents: documents, segments: segments}
	for _, seg := range segments {
		for range seg.Count() {
			ix.positions = append(ix.positions, int32(len(ix.positions)))
		}
	}
	if len(ix.positions) != len(documents) {
		return nil, errors.Join(fmt.Errorf("the index holds %d documents, not %d", len(ix.positions), len(documents)), ix.Close())
	}
	return ix.measured()
}

// measured makes an index ready to search, or closes it.
func (ix *Index) measured() (*Index, error) {
	ix.tallies.New = func() any { return new(make([]int64, len(ix.documents))) }
	all, err := ix.postings(everyDocument)
	if err != nil {
		return nil, errors.Join(err, ix.Close())
	}
	total := 0
	for _, p := range all {
		total += int(p.length)
	}
	ix.meanLength = float64(total) / float64(len(all))
	return ix, nil
}

// Close releases the index file. No search may be running or follow.
func (ix *Index) Close() error {
	var err error
	for _, seg := range ix.segments {
		err = errors.Join(err, seg.Close())
	}
	ix.segments = nil
	return err
}

// Search returns up to k documents that share a word with the query, best
// first. The query is plain words. Stop words count only when it has no others.
func (ix *Index) Search(query string, k int) ([]Hit, error) {
	words := analyse(query)
	terms := slices.Concat(words.stems, words.pairs)
	if len(terms) == 0 {
		terms = words.stops
	}
	slices.Sort(terms)
	tally := ix.tallies.Get().(*[]int64)
	defer ix.tallies.Put(tally)
	scores := *tally
	clear(scores)
	for _, term := range slices.Compact(terms) {
		weights, err := ix.weigh(term)
		if err != nil {
			return nil, err
		}
		for _, w := range weights {
			scores[w.document] += int64(w.millionths)
		}
	}
	top := best(scores, k)
	hits := make([]Hit, len(top))
	for i, at := range top {
		hits[i] = Hit{at, float64(scores[at]) / 1e6}
	}
	return hits, nil
}

func (ix *Index) weigh(term string) ([]weight, error) {
	if known, ok := ix.weights.Load(term); ok {
		return known.([]weight), nil
	}
	postings, err := ix.postings(term)
	if err != nil || len(postings) == 0 {
		return nil, err
	}
	holders := float64(len(postings))
	idf := math.Log(1 + (float64(len(ix.documents))-holders+0.5)/(holders+0.5))
	weights := make([]weight, len(postings))
	for i, p := range postings {
		frequency := float64(p.frequency)
		// The conversion stops a processor from fusing the product into the sum, which rounds differently.
		saturation := frequency * (k1 + 1) / (frequency + float64(k1*(1-b+b*float64(p.length)/ix.meanLength)))
		weights[i] = weight{p.document, int32(math.Ceil(idf * saturation * 1e6))}
	}
	ix.weights.Store(term, weights)
	return weights, nil
}

// best returns the positions of the k highest scores above zero. Of equal
// scores the earlier wins.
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
