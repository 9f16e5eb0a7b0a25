package source

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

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
		*t, err = newTitled(columns.Title, slices.Concat(columns.Sentences, columns.Content, columns.SentID))
		return err
	case '[':
		var pairs [][]jsontext.Value
		if err := json.UnmarshalDecode(decoder, &pairs); err != nil {
			return err
		}
		t.titles, t.values = make([]string, len(pairs)), make([]T, len(pairs))
		for i, pair := range pairs {
			if len(pair) != 2 || json.Unmarshal(pair[0], &t.titles[i]) != nil || json.Unmarshal(pair[1], &t.values[i]) != nil {
				return errNotPairs
			}
		}
		return nil
	default:
		// A fault in the JSON itself is the truer cause.
		return cmp.Or(decoder.SkipValue(), errNotPairs)
	}
}

var errNotPairs = errors.New("must be a list of [title, value] pairs, as in HotpotQA")
