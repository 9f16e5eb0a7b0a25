package records

import (
	"regexp"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/kaptinlin/jsonrepair"
)

// maxRepairBytes bounds the repair, whose time grows faster than its input.
const maxRepairBytes = 32 << 10

// A brace counts as the start of an object only before a key, so "{x}" in prose does not.
var objectStart = regexp.MustCompile(`\{\s*(?:["'}]|\w+\s*:)`)

// ObjectsIn returns the outermost JSON objects in a model's text, in order: bare, fenced or
// inside prose or tags. Slips such as a trailing comma or single quotes are repaired.
// An object that never closes is not returned, nor anything inside it: it may be cut off.
func ObjectsIn(text string) [][]byte {
	var objects [][]byte
	for {
		at := objectStart.FindStringIndex(text)
		if at == nil {
			return objects
		}
		text = text[at[0]:]
		length := balancedLength(text)
		if length == 0 {
			return objects
		}
		if object := repaired(text[:length]); object != nil {
			objects = append(objects, object)
		}
		text = text[length:]
	}
}

// balancedLength returns the length of the braces that text starts with, or 0 if they never close.
func balancedLength(text string) int {
	depth, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case quoted && c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case !quoted && c == '{':
			depth++
		case !quoted && c == '}':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return 0
}

func repaired(object string) []byte {
	if raw := jsontext.Value(object); raw.IsValid(storedOptions) {
		return raw
	}
	if len(object) > maxRepairBytes {
		return nil
	}
	fixed, err := jsonrepair.Repair(object)
	if err != nil || !strings.HasPrefix(fixed, "{") || !jsontext.Value(fixed).IsValid(storedOptions) {
		return nil
	}
	return []byte(fixed)
}
