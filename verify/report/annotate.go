package report

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"citetrap/internal/records"
)

// CanAnnotate refuses a path that Annotate should not write, before any page is fetched for it.
func (in *Input) CanAnnotate(path string) error {
	target, err := os.Stat(path)
	if err != nil {
		return nil //nolint:nilerr // a new file replaces nothing
	}
	if target.IsDir() {
		return fmt.Errorf("%s: this is a folder, not a file", path)
	}
	if source, err := os.Stat(in.path); err == nil && in.draft && os.SameFile(source, target) {
		return fmt.Errorf("%s: annotations are JSON and would replace the draft; name another file", path)
	}
	return nil
}

// Annotate writes the input with each entry's tier, note and time. Other fields keep their order and spelling.
func (in *Input) Annotate(path string, report Report) error {
	entries := make([]jsontext.Value, len(report.Results))
	for i, result := range report.Results {
		entry, err := records.Encode(result.Citation)
		if !in.draft {
			entry = in.entries[i]
		}
		if err == nil {
			entries[i], err = withFields(entry, [][2]string{
				{"verification_tier", string(result.Tier)},
				{"verification_note", result.Note},
				{"verified_at", report.CheckedAt.Format(time.RFC3339)},
			})
		}
		if err != nil {
			return err
		}
	}
	if linked, err := filepath.EvalSymlinks(path); err == nil {
		path = linked
	}
	if in.lined {
		return records.WriteLines(path, entries)
	}
	return records.Write(path, entries)
}

// withFields returns an object with these names and texts last, in place of any that it had.
func withFields(object jsontext.Value, fields [][2]string) (jsontext.Value, error) {
	replaced := map[string]bool{}
	for _, field := range fields {
		replaced[field[0]] = true
	}
	var out bytes.Buffer
	decoder, encoder := jsontext.NewDecoder(bytes.NewReader(object)), jsontext.NewEncoder(&out, jsontext.AllowInvalidUTF8(true))
	_, err := decoder.ReadToken()
	err = cmp.Or(err, encoder.WriteToken(jsontext.BeginObject))
	for err == nil && decoder.PeekKind() == '"' {
		token, _ := decoder.ReadToken() // peeked just above
		name := token.String()
		var value jsontext.Value
		if value, err = decoder.ReadValue(); err == nil && !replaced[name] {
			err = cmp.Or(encoder.WriteToken(jsontext.String(name)), encoder.WriteValue(value))
		}
	}
	for _, field := range fields {
		err = cmp.Or(err, encoder.WriteToken(jsontext.String(field[0])), encoder.WriteToken(jsontext.String(field[1])))
	}
	err = cmp.Or(err, encoder.WriteToken(jsontext.EndObject))
	return out.Bytes(), err
}
