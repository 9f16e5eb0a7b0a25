package claims

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"citetrap/internal/document"
	"citetrap/internal/records"
	"citetrap/internal/verify"
)

// The limits of one input.
const (
	maxClaims     = 100_000
	maxClaimBytes = 5000
	maxDraftBytes = 4 << 20
	// mostProblems is how many bad entries one error lists.
	mostProblems = 10
)

// Input is a file of citations.
type Input struct {
	Citations []Citation
	Skipped   []Skipped

	path string
	// entries are the JSON objects as they were written. A draft has none.
	entries      []jsontext.Value
	draft, lined bool
}

// Read reads a JSON array of citations, JSON Lines of them, or a Markdown draft. "-" is JSON on standard input.
func Read(path string) (*Input, error) {
	in := &Input{path: verify.InputPath(path)}
	if kind := document.TypeOf(path); kind == "text/markdown" || kind == "text/plain" {
		markdown, err := verify.ReadText(path, maxDraftBytes)
		if err != nil {
			return nil, err
		}
		in.draft = true
		in.Citations, in.Skipped = citationsIn(markdown)
		return in, nil
	}
	var problems []error
	err := records.Each(in.path, func(place records.Place, entry jsontext.Value) error {
		if len(in.entries) == maxClaims {
			return fmt.Errorf("there are more than the limit of %d claims", maxClaims)
		}
		citation, err := readEntry(entry)
		if err != nil && citation.ID != "" {
			err = fmt.Errorf("id %q: %w", citation.ID, err)
		}
		if err != nil {
			problems = append(problems, fmt.Errorf("%s: %w", place, err))
		}
		citation.ID = cmp.Or(citation.ID, fmt.Sprint("#", len(in.entries)))
		in.Citations, in.entries, in.lined = append(in.Citations, citation), append(in.entries, entry), place.Record == 0
		return nil
	})
	if len(problems) > mostProblems {
		problems = append(problems[:mostProblems], fmt.Errorf("and %d more entries", len(problems)-mostProblems))
	}
	if info, unknown := os.Stat(in.path); err == nil && unknown == nil && info.Mode().IsRegular() && info.Size() == 0 {
		err = fmt.Errorf("%s: the file is empty", in.path)
	}
	return in, errors.Join(append(problems, err)...)
}

func readEntry(entry jsontext.Value) (Citation, error) {
	var fields struct {
		ID        records.Word `json:"id"`
		Claim     string       `json:"claim"`
		SourceURL string       `json:"source_url"`
	}
	err := records.Decode(entry, &fields)
	citation := Citation{ID: string(fields.ID), Claim: fields.Claim, SourceURL: fields.SourceURL}
	switch {
	case err != nil:
	case strings.TrimSpace(fields.Claim) == "":
		err = errors.New(`"claim" is missing or empty; an entry is {"id":…,"claim":…,"source_url":…}`)
	case strings.TrimSpace(fields.SourceURL) == "":
		err = errors.New(`"source_url" is missing or empty`)
	case len(fields.Claim) > maxClaimBytes:
		err = fmt.Errorf(`"claim" has %d bytes; the limit is %d`, len(fields.Claim), maxClaimBytes)
	}
	return citation, err
}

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
				{"verification_tier", string(result.Tier)}, {"verification_note", result.Note}, {"verified_at", report.CheckedAt.Format(time.RFC3339)},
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
