package records

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Value is JSON of any shape, for records whose keys vary with the tool that wrote them.
// The zero value is null.
type Value struct {
	// Kind is '{', '[', '"', or '0' for a number, true or false.
	Kind byte
	// Text is as for Word.
	Text string
	// Items are those of a list or an object, and Key is what an object calls this one.
	Items []Value
	Key   string
}

// String makes a Value of a text.
func String(text string) Value { return Value{Kind: '"', Text: text} }

// UnmarshalJSONFrom implements json.UnmarshalerFrom.
func (v *Value) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	kind := decoder.PeekKind()
	if kind != '{' && kind != '[' {
		if kind == '"' {
			v.Kind = '"'
		} else if kind != 'n' {
			v.Kind = '0'
		}
		return (*Word)(&v.Text).UnmarshalJSONFrom(decoder)
	}
	v.Kind = byte(kind)
	_, err := decoder.ReadToken()
	for err == nil && decoder.PeekKind() != '}' && decoder.PeekKind() != ']' {
		var item Value
		if kind == '{' {
			err = json.UnmarshalDecode(decoder, &item.Key)
		}
		if err == nil {
			err = item.UnmarshalJSONFrom(decoder)
		}
		v.Items = append(v.Items, item)
	}
	if err == nil {
		_, err = decoder.ReadToken()
	}
	return err
}

// Get returns the first value that is not null at any of the paths, such as "metadata.source".
// A key matches in any letter case and however its words are joined: actualOutput is actual_output.
func (v Value) Get(paths ...string) Value {
	for _, path := range paths {
		at := v
		for key := range strings.SplitSeq(path, ".") {
			at = at.member(key)
		}
		if at.Kind != 0 {
			return at
		}
	}
	return Value{}
}

// Has reports whether an object has any of the keys, even as null.
func (v Value) Has(keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return v.member(key).Key != "" })
}

func (v Value) member(key string) (found Value) {
	for _, item := range v.Items {
		if item.Key == key {
			return item
		}
		if found.Kind == 0 && sameKey(item.Key, key) {
			found = item
		}
	}
	return found
}

func sameKey(a, b string) bool {
	for {
		a, b = strings.TrimLeft(a, "_- "), strings.TrimLeft(b, "_- ")
		if a == "" || b == "" {
			return a == b
		}
		if unicode.ToLower(rune(a[0])) != unicode.ToLower(rune(b[0])) {
			return false
		}
		a, b = a[1:], b[1:]
	}
}

// Word returns the first text at any of the paths that is not blank, trimmed.
func (v Value) Word(paths ...string) string {
	for _, path := range paths {
		if word := strings.TrimSpace(v.Get(path).Text); word != "" {
			return word
		}
	}
	return ""
}

// List returns a list's items. Anything else but null is a list of one.
func (v Value) List() []Value {
	if v.Kind == '[' || v.Kind == 0 {
		return v.Items
	}
	return []Value{v}
}

// Int returns a whole number that is not negative.
func (v Value) Int() (int, bool) {
	n, err := strconv.Atoi(v.Text)
	return n, err == nil && n >= 0
}

// JSON returns an object's member as JSON, or nil if it has none.
func (v Value) JSON(key string) []byte {
	if !v.Has(key) {
		return nil
	}
	encoded, _ := Encode(v.member(key).plain()) // it was read from JSON
	return encoded
}

// Spelled returns a text as it is, and a list or an object as JSON.
func (v Value) Spelled() string {
	if v.Items == nil {
		return v.Text
	}
	encoded, _ := Encode(v.plain()) // it was read from JSON
	return string(encoded)
}

// With returns an object with one more member, which comes before any other of that key.
func (v Value) With(key string, member Value) Value {
	member.Key = key
	v.Kind, v.Items = '{', append([]Value{member}, v.Items...)
	return v
}

// Without returns an object without the members that have any of the keys.
func (v Value) Without(keys ...string) Value {
	v.Items = slices.DeleteFunc(slices.Clone(v.Items), func(item Value) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return sameKey(item.Key, key) })
	})
	return v
}

func (v Value) plain() any {
	list, object := []any{}, map[string]any{}
	for _, item := range v.Items {
		list = append(list, item.plain())
		object[item.Key] = list[len(list)-1]
	}
	switch v.Kind {
	case 0:
		return nil
	case '{':
		return object
	case '[':
		return list
	default:
		return v.Text
	}
}
