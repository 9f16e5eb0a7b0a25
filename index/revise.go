package index

import "slices"

// Revised returns an index that ranks as New does, at the cost of only the
// documents that ix lacks. ix must stay open while it is in use. Both lists must be in the order of their ids.
func (ix *Index) Revised(documents []Document) (*Index, error) {
	old := ix.documents
	revised := &Index{documents: documents, base: ix, positions: slices.Repeat([]int32{-1}, len(old))}
	var added []Document
	was := 0
	for at, p := range documents {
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
		return nil, err
	}
	return revised.measured()
}

// sharedPostings decodes a term's postings once for all revisions.
func (ix *Index) sharedPostings(term string) ([]posting, error) {
	if known, ok := ix.shared.Load(term); ok {
		return known.([]posting), nil
	}
	postings, err := ix.postings(term)
	if err == nil {
		ix.shared.Store(term, postings)
	}
	return postings, err
}
