package records

import (
	"bytes"

	"golang.org/x/text/transform"
)

// notNumbers are what Python's json module writes for the floats that JSON lacks.
var notNumbers = [][]byte{[]byte("NaN"), []byte("Infinity"), []byte("-Infinity")}

// nanAsNull spells those as null.
type nanAsNull struct{ quoted, escaped bool }

func (t *nanAsNull) Reset() { *t = nanAsNull{} }

func (t *nanAsNull) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	for read < len(src) {
		if len(dst)-written < len("null") {
			return written, read, transform.ErrShortDst
		}
		c, length := src[read], 0
		for i := 0; !t.quoted && i < len(notNumbers) && (c == 'N' || c == 'I' || c == '-'); i++ {
			if bytes.HasPrefix(src[read:], notNumbers[i]) {
				length = len(notNumbers[i])
			} else if !atEOF && bytes.HasPrefix(notNumbers[i], src[read:]) {
				return written, read, transform.ErrShortSrc
			}
		}
		if length > 0 {
			written, read = written+copy(dst[written:], "null"), read+length
			continue
		}
		t.quoted, t.escaped = t.quoted != (c == '"' && !t.escaped), c == '\\' && !t.escaped
		dst[written], written, read = c, written+1, read+1
	}
	return written, read, nil
}
