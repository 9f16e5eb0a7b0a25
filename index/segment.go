package index

import (
	"context"
	"runtime"
	"slices"

	"github.com/RoaringBitmap/roaring/v2"
	"github.com/blevesearch/bleve/v2/document"
	api "github.com/blevesearch/bleve_index_api"
	segment "github.com/blevesearch/scorch_segment_api/v2"
	zap "github.com/blevesearch/zapx/v17"

	"citetrap/internal/parallel"
)

const (
	field = "text"
	// Every document holds this term, so its postings list every length.
	everyDocument = "\x00"
	// Building a segment takes about 10 KB of memory for each document.
	batchSize = 1000
)

// termsField hands bleve a document that is already analysed.
type termsField struct {
	*document.TextField
	frequencies api.TokenFrequencies
	length      int
}

func (f termsField) AnalyzedLength() int                            { return f.length }
func (f termsField) AnalyzedTokenFrequencies() api.TokenFrequencies { return f.frequencies }

func newDocument(p Document, known vocabulary) api.Document {
	// The title is repeated, so that a page is found by its name.
	terms, length := known.terms(p.Title, p.Title, p.Text)
	terms = append(terms, everyDocument)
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
	return doc.AddField(termsField{document.NewTextFieldWithIndexingOptions(field, nil, nil, api.IndexField), frequencies, max(length, 1)})
}

// buildSegments indexes the documents in memory, in order.
func buildSegments(documents []Document) ([]segment.Segment, error) {
	batches := slices.Collect(slices.Chunk(documents, batchSize))
	segments := make([]segment.Segment, len(batches))
	return segments, parallel.Each(context.Background(), len(batches), min(runtime.GOMAXPROCS(0), 4), func(_ context.Context, i int) (err error) {
		docs, known := make([]api.Document, len(batches[i])), vocabulary{}
		for j, p := range batches[i] {
			docs[j] = newDocument(p, known)
		}
		segments[i], _, err = new(zap.ZapPlugin).New(docs)
		return err
	})
}

func (ix *Index) write(path string) error {
	_, _, err := new(zap.ZapPlugin).Merge(ix.segments, make([]*roaring.Bitmap, len(ix.segments)), path, nil, nil)
	return err
}
