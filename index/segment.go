package index

import (
	"runtime"
	"slices"

	"github.com/RoaringBitmap/roaring/v2"
	"github.com/blevesearch/bleve/v2/document"
	api "github.com/blevesearch/bleve_index_api"
	segment "github.com/blevesearch/scorch_segment_api/v2"
	zap "github.com/blevesearch/zapx/v17"
	"golang.org/x/sync/errgroup"

	"citetrap/corpus"
)

const (
	field = "text"
	// Every passage holds this term, so its postings list every length.
	everyPassage = "\x00"
	// Building a segment takes about 10 KB of memory for each passage.
	batchSize = 1000
)

// termsField hands bleve a passage that is already analysed.
type termsField struct {
	*document.TextField
	frequencies api.TokenFrequencies
	length      int
}

func (f termsField) AnalyzedLength() int                            { return f.length }
func (f termsField) AnalyzedTokenFrequencies() api.TokenFrequencies { return f.frequencies }

func newDocument(p corpus.Passage) api.Document {
	stems, stops := analyse(searchable(p.Title, p.Text))
	terms := slices.Concat(stems, stops, []string{everyPassage})
	frequencies := make(api.TokenFrequencies, len(terms))
	counts := make([]api.TokenFreq, len(terms))
	for i, term := range terms {
		count, ok := frequencies[term]
		if !ok {
			count = &counts[i]
			frequencies[term] = count
		}
		count.SetFrequency(count.Frequency() + 1)
	}
	doc := document.NewDocument(p.ID)
	doc.AddIDField()
	// To bleve a length of zero means that a posting is absent.
	return doc.AddField(termsField{document.NewTextFieldWithIndexingOptions(field, nil, nil, api.IndexField), frequencies, max(len(stems), 1)})
}

// buildSegments indexes the passages in memory, in order.
func buildSegments(passages []corpus.Passage) ([]segment.Segment, error) {
	batches := slices.Collect(slices.Chunk(passages, batchSize))
	segments := make([]segment.Segment, len(batches))
	var group errgroup.Group
	group.SetLimit(min(runtime.GOMAXPROCS(0), 4))
	for i, batch := range batches {
		group.Go(func() (err error) {
			docs := make([]api.Document, len(batch))
			for j, p := range batch {
				docs[j] = newDocument(p)
			}
			segments[i], _, err = new(zap.ZapPlugin).New(docs)
			return err
		})
	}
	return segments, group.Wait()
}

func writeSegments(segments []segment.Segment, path string) error {
	_, _, err := new(zap.ZapPlugin).Merge(segments, make([]*roaring.Bitmap, len(segments)), path, nil, nil)
	return err
}

// eachPosting visits the passages that hold the term, numbered across segments.
func eachPosting(segments []segment.Segment, term string, visit func(passage int, frequency, length float64)) error {
	base := uint64(0)
	for _, seg := range segments {
		dictionary, err := seg.Dictionary(field)
		if err != nil {
			return err
		}
		list, err := dictionary.PostingsList([]byte(term), nil, nil)
		if err != nil {
			return err
		}
		postings := list.Iterator(true, true, false, nil)
		for {
			next, err := postings.Next()
			if err != nil {
				return err
			}
			posting, ok := next.(*zap.Posting)
			if !ok {
				break
			}
			visit(int(base+posting.Number()), float64(posting.Frequency()), float64(posting.NormUint64()))
		}
		base += seg.Count()
	}
	return nil
}
