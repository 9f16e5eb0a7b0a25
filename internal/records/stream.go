package records

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/transform"
)

// maxRecordLines bounds the memory that stream.breaks takes.
const maxRecordLines = 4_000_000

var errTooManyLines = fmt.Errorf("one record, with the blank lines before it, has more than %d lines", maxRecordLines)

// stream is a JSON decoder that can turn its offsets into lines.
type stream struct {
	path    string
	source  io.Reader
	decoder *jsontext.Decoder
	// read counts the bytes taken from source, and limit is where the current record must end.
	read, limit int64
	// breaks holds the offsets of the line breaks since the last record, which starts on line passed+1.
	breaks []int64
	passed int
}

func newStream(path string, file io.Reader) *stream {
	s := &stream{path: path, source: transform.NewReader(Text(file), &nanAsNull{}), limit: MaxRecordBytes}
	s.decoder = jsontext.NewDecoder(s, readOptions)
	return s
}

func (s *stream) Read(buffer []byte) (int, error) {
	if s.read > s.limit {
		return 0, errTooLarge
	}
	if len(s.breaks) > maxRecordLines {
		return 0, errTooManyLines
	}
	n, err := s.source.Read(buffer)
	for i, b := range buffer[:n] {
		if b == '\n' {
			s.breaks = append(s.breaks, s.read+int64(i))
		}
	}
	s.read += int64(n)
	return n, err
}

// nextPlace returns where the next value starts.
func (s *stream) nextPlace() Place {
	s.limit = s.decoder.InputOffset() + MaxRecordBytes
	s.decoder.PeekKind()
	unread := s.decoder.UnreadBuffer()
	start := s.decoder.InputOffset() + int64(len(unread)-len(bytes.TrimLeft(unread, ", \t\r\n")))
	line := s.lineAt(start)
	s.breaks, s.passed = s.breaks[line-1-s.passed:], line-1
	return Place{Path: s.path, Line: line}
}

func (s *stream) lineAt(offset int64) int {
	before, _ := slices.BinarySearch(s.breaks, offset)
	return s.passed + before + 1
}

func (s *stream) locate(place Place, err error) error {
	var syntax *jsontext.SyntacticError
	var shape *json.SemanticError
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
	case errors.As(err, &syntax):
		place.Line = s.lineAt(syntax.ByteOffset)
	case errors.As(err, &shape):
		place.Line = max(place.Line, s.lineAt(shape.ByteOffset))
	}
	return fmt.Errorf("%s: %w", place, explain(err, min(place.Record, 1)))
}

func (s *stream) expectEnd() error {
	place := s.nextPlace()
	if _, err := s.decoder.ReadToken(); !errors.Is(err, io.EOF) {
		return fmt.Errorf("%s: more text follows the end of the JSON value", place)
	}
	return nil
}
