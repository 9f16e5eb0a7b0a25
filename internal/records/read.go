// Package records holds every JSON and CSV reader and writer, so that all
// files fail with the same kind of message and appear whole or not at all.
package records

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxRecordBytes bounds one JSON value, and so the memory that reading needs.
const MaxRecordBytes = 64 << 20

var errTooLarge = fmt.Errorf("one record is larger than the limit of %d MiB", MaxRecordBytes>>20)

var errNotUTF8 = errors.New("the text is not UTF-8; save the file as UTF-8")

// People spell keys in any letter case.
var readOptions = json.MatchCaseInsensitiveNames(true)

// Place says where in a file a record starts.
type Place struct {
	Path string
	Line int
	// Record counts from 1 in a JSON array, which may be one long line. It is 0 elsewhere.
	Record int
}

func (p Place) String() string {
	if p.Record > 0 {
		return fmt.Sprintf("%s: line %d, record %d", p.Path, p.Line, p.Record)
	}
	return fmt.Sprintf("%s: line %d", p.Path, p.Line)
}

// Text returns r as UTF-8, as its byte-order mark says it was saved.
func Text(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(encoding.Nop.NewDecoder()))
}

// Each calls visit for every record of a JSON array or a JSON Lines file,
// holding one record at a time. Every error, visit's too, names the place.
func Each[T any](path string, visit func(Place, T) error) error {
	file, err := open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return EachIn(path, file, visit)
}

// EachIn is Each for a file that is open already, such as standard input.
func EachIn[T any](path string, file io.Reader, visit func(Place, T) error) error {
	stream := newStream(path, file)
	// JSON Lines may have an array on each line.
	for more := true; more; more = stream.decoder.PeekKind() == '[' {
		if err := eachIn(stream, visit); err != nil {
			return err
		}
	}
	return stream.expectEnd()
}

func eachIn[T any](stream *stream, visit func(Place, T) error) error {
	inArray := stream.decoder.PeekKind() == '['
	if inArray {
		_, _ = stream.decoder.ReadToken() // peeked just above
	}
	for count := 1; !inArray || stream.decoder.PeekKind() != ']'; count++ {
		place := stream.nextPlace()
		if inArray {
			place.Record = count
		}
		var record T
		err := json.UnmarshalDecode(stream.decoder, &record)
		if err == io.EOF && !inArray { //nolint:errorlint // a wrapped EOF is a cut-off record
			return nil
		}
		if err != nil {
			return stream.locate(place, err)
		}
		if err := visit(place, record); err != nil {
			return fmt.Errorf("%s: %w", place, err)
		}
	}
	_, _ = stream.decoder.ReadToken() // the closing bracket, peeked by the loop
	return nil
}

// All returns every record that Each would visit.
func All[T any](path string) ([]T, error) {
	var all []T
	err := Each(path, func(_ Place, record T) error {
		all = append(all, record)
		return nil
	})
	return all, err
}

// Read returns the one JSON value that a file holds.
func Read[T any](path string) (T, error) {
	var value T
	file, err := open(path)
	if err != nil {
		return value, err
	}
	defer file.Close()

	stream := newStream(path, file)
	place := stream.nextPlace()
	if err := json.UnmarshalDecode(stream.decoder, &value); err != nil {
		return value, stream.locate(place, err)
	}
	return value, stream.expectEnd()
}

// Decode reads one JSON value that is already in memory, with an error in plain words.
func Decode(raw []byte, into any) error {
	if slices.ContainsFunc(notNumbers, func(word []byte) bool { return bytes.Contains(raw, word) }) {
		raw, _, _ = transform.Bytes(&nanAsNull{}, raw) // it fails on nothing
	}
	return explain(json.Unmarshal(raw, into, readOptions, storedOptions), 0)
}

func open(path string) (*os.File, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, fmt.Errorf("%s: this is a folder, not a file", path)
	}
	file, err := os.Open(path)
	return file, named(path, err)
}

// ReadText returns a text file with plain line breaks and no space around it.
// One that is empty, larger than limit bytes or not UTF-8 is an error.
func ReadText(path string, limit int64) (string, error) {
	file, err := open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()

	text, err := TextIn(path, file, limit)
	return strings.TrimSpace(text), err
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// TextIn is ReadText for a file that is open already. It leaves every line in its place.
func TextIn(path string, file io.Reader, limit int64) (string, error) {
	content, err := io.ReadAll(io.LimitReader(Text(file), limit+1))
	text := lineEnds.Replace(string(content))
	switch {
	case err != nil:
	case int64(len(content)) > limit:
		err = fmt.Errorf("the file is larger than the limit of %d KiB", limit>>10)
	case !utf8.ValidString(text) || strings.ContainsRune(text, 0):
		err = errNotUTF8
	case strings.TrimSpace(text) == "":
		err = errors.New("the file is empty")
	}
	return text, named(path, err)
}

// OpenOr opens a file, or returns stdin for "-".
func OpenOr(path string, stdin io.Reader) (io.ReadCloser, error) {
	if path == "-" {
		return io.NopCloser(stdin), nil
	}
	return open(path)
}

// EachValue calls visit for every record of a file that is JSON, JSON Lines or CSV.
func EachValue(path string, file io.Reader, columns Columns, visit func(Place, Value) error) error {
	buffered := bufio.NewReader(file)
	head, _ := buffered.Peek(512) // a reader's error comes again
	start, _ := io.ReadAll(Text(bytes.NewReader(head)))
	start = bytes.TrimSpace(start)
	extension := strings.ToLower(filepath.Ext(path))
	if len(start) == 0 || strings.HasPrefix(extension, ".json") || extension != ".csv" && (start[0] == '{' || start[0] == '[') {
		return EachIn(path, buffered, visit)
	}
	return eachRow(path, buffered, columns, visit)
}
