package records

import (
	"errors"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Word is text that may have been written without quotes, as ids, years and yes/no answers are.
// A number keeps its spelling, true and false become yes and no, and null is empty.
type Word string

// UnmarshalJSONFrom implements json.UnmarshalerFrom.
func (w *Word) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	token, err := decoder.ReadToken()
	if err != nil {
		return err
	}
	switch kind := token.Kind(); kind {
	case '"', '0':
		*w = Word(token.String())
	case 't':
		*w = "yes"
	case 'f':
		*w = "no"
	case 'n':
		*w = ""
	default:
		return errors.New("must be text, not " + found[kind])
	}
	return nil
}

// List is a list whose only item may have been written without brackets.
type List[T any] []T

// UnmarshalJSONFrom implements json.UnmarshalerFrom.
func (l *List[T]) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if kind := decoder.PeekKind(); kind == '[' || kind == 'n' {
		return json.UnmarshalDecode(decoder, (*[]T)(l))
	}
	*l = make(List[T], 1)
	return json.UnmarshalDecode(decoder, &(*l)[0])
}
