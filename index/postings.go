package index

import (
	"slices"

	segment "github.com/blevesearch/scorch_segment_api/v2"
	zap "github.com/blevesearch/zapx/v17"
)

// posting says how often a term occurs in a document of some length.
type posting struct{ document, frequency, length int32 }

// postings returns the documents that hold the term.
func (ix *Index) postings(term string) ([]posting, error) {
	var numbered []posting
	var err error
	first := 0
	if ix.base != nil {
		if numbered, err = ix.base.sharedPostings(term); err != nil {
			return nil, err
		}
		first = len(ix.base.documents)
	}
	if numbered, err = appendPostings(slices.Clone(numbered), ix.segments, first, term); err != nil {
		return nil, err
	}
	for i, p := range numbered {
		numbered[i].document = ix.positions[p.document]
	}
	return slices.DeleteFunc(numbered, func(p posting) bool { return p.document < 0 }), nil
}

// appendPostings numbers the documents across the segments, starting at first.
func appendPostings(postings []posting, segments []segment.Segment, first int, term string) ([]posting, error) {
	for _, seg := range segments {
		dictionary, err := seg.Dictionary(field)
		if err != nil {
			return nil, err
		}
		list, err := dictionary.PostingsList([]byte(term), nil, nil)
		if err != nil {
			return nil, err
		}
		for each := list.Iterator(true, true, false, nil); ; {
			next, err := each.Next()
			if err != nil {
				return nil, err
			}
			p, ok := next.(*zap.Posting)
			if !ok {
				break
			}
			postings = append(postings, posting{int32(first + int(p.Number())), int32(p.Frequency()), int32(p.NormUint64())})
		}
		first += int(seg.Count())
	}
	return postings, nil
}
