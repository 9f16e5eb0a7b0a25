package records

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"reflect"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// explain rewords a decoder's error for someone who knows the file but not our Go types.
// The first skip steps of the path to the value are already named by the place.
func explain(err error, skip int) error {
	var syntax *jsontext.SyntacticError
	var shape *json.SemanticError
	switch {
	case errors.Is(err, errTooLarge):
		return errTooLarge
	case errors.Is(err, errTooManyLines):
		return errTooManyLines
	case errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("the JSON is cut off before this record ends")
	case errors.Is(err, io.EOF):
		return errors.New("the file is empty")
	case errors.As(err, &syntax) && strings.Contains(syntax.Err.Error(), "UTF-8"):
		return errNotUTF8
	case errors.As(err, &syntax):
		return fmt.Errorf("not valid JSON: %w", syntax.Err)
	case errors.As(err, &shape):
		where := "the record"
		if steps := slices.Collect(shape.JSONPointer.Tokens()); len(steps) > skip {
			where = fmt.Sprintf("%q", strings.Join(steps[skip:], "."))
		}
		if shape.Err != nil {
			return fmt.Errorf("%s: %w", where, shape.Err)
		}
		return fmt.Errorf("%s must be %s, not %s", where, wanted(shape.GoType), found[shape.JSONKind])
	default:
		return err
	}
}

var found = map[jsontext.Kind]string{
	'"': "text", '0': "a number", '[': "a list", '{': "an object", 't': "true", 'f': "false", 'n': "null",
}

func wanted(t reflect.Type) string {
	switch t.Kind() {
	case reflect.String:
		return "text"
	case reflect.Bool:
		return "true or false"
	case reflect.Slice, reflect.Array:
		return "a list"
	case reflect.Struct, reflect.Map:
		return "an object"
	default:
		return "a number"
	}
}

// named puts the path that the user knows first, in place of the system call and any temporary name.
func named(path string, err error) error {
	if err == nil {
		return nil
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}
