package source

import (
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// titled is a value for each title. The official files write it as a list of
// [title, value] pairs, and Hugging Face as an object of two columns.
type titled[T any] struct {
	titles []string
	values []T
}

func newTitled[T any](titles []string, values []T) (titled[T], error) {
	if len(titles) != len(values) {
		return titled[T]{}, fmt.Errorf("it has %d titles but %d entries", len(titles), len(values))
	}
	return titled[T]{append([]string{}, titles...), values}, nil
}

// UnmarshalJSONFrom implements json.UnmarshalerFrom.
func (t *titled[T]) UnmarshalJSONFrom(decoder *jsontext.Decoder) (err error) {
	switch decoder.PeekKind() {
	case '{':
		var columns struct {
			Title     []string `json:"title"`
			Sentences []T      `json:"sentences"`
			Content   []T      `json:"content"`
			SentID    []T      `json:"sent_id"`
		}
		if err := json.UnmarshalDecode(decoder, &columns); err != nil {
			return err
		}
		*t, err = newTitled(columns.Title, append(append(columns.Sentences, columns.Content...), columns.SentID...))
		return err
	case '[':
		var pairs []pair[T]
		if err := json.UnmarshalDecode(decoder, &pairs); err != nil {
			return err
		}
		t.titles = []string{}
		for _, p := range pairs {
			t.titles, t.values = append(t.titles, p.title), append(t.values, p.value)
		}
		return nil
	default:
		return refuse(decoder)
	}
}

type pair[T any] struct {
	title string
	value T
}

// UnmarshalJSONFrom implements json.UnmarshalerFrom.
func (p *pair[T]) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if decoder.PeekKind() != '[' {
		return refuse(decoder)
	}
	_, _ = decoder.ReadToken() // peeked just above
	for _, part := range []any{&p.title, &p.value} {
		if decoder.PeekKind() == ']' {
			return errNotPairs
		}
		if err := json.UnmarshalDecode(decoder, part); err != nil {
			return err
		}
	}
	if end, err := decoder.ReadToken(); err != nil || end.Kind() == ']' {
		return err
	}
	return errNotPairs
}

var errNotPairs = errors.New("must be a list of [title, value] pairs, as in HotpotQA")

// refuse prefers a fault in the JSON itself, which is the truer cause.
func refuse(decoder *jsontext.Decoder) error {
	if err := decoder.SkipValue(); err != nil {
		return err
	}
	return errNotPairs
}
