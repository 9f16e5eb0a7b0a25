package index

import (
	"fmt"
	"slices"

	"citetrap/corpus"
)

// Revised returns an index that ranks as New(c) does, at the cost of only the
// passages that ix lacks. ix must stay open while it is in use.
func (ix *Index) Revised(c *corpus.Corpus) (*Index, error) {
	old := ix.corpus.Passages
	revised := &Index{corpus: c, base: ix, positions: slices.Repeat([]int32{-1}, len(old))}
	var added []corpus.Passage
	// Both corpora are in the order of their ids.
	was := 0
	for at, p := range c.Passages {
		for was < len(old) && old[was].ID < p.ID {
			was++
		}
		if was < len(old) && old[was].ID == p.ID {
			revised.positions[was] = int32(at)
		} else {
			added, revised.positions = append(added, p), append(revised.positions, int32(at))
		}
	}
	var err error
	if revised.segments, err = buildSegments(added); err != nil {
		return nil, fmt.Errorf("indexing %s: %w", c.Info.Name, err)
	}
	return revised.measured()
}

// lend decodes a term's postings once for all revisions.
func (ix *Index) lend(term string) ([]posting, error) {
	if known, ok := ix.lent.Load(term); ok {
		return known.([]posting), nil
	}
	postings, err := ix.postings(term)
	if err == nil {
		ix.lent.Store(term, postings)
	}
	return postings, err
}
