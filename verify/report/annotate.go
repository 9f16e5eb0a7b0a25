package report

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"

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
			entries[i], err = annotated(entry, annotation{result.Tier, result.Note, report.CheckedAt})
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

// annotation is what Annotate adds to an entry. One that is there already may hold anything.
type annotation struct {
	Tier any `json:"verification_tier"`
	Note any `json:"verification_note"`
	At   any `json:"verified_at"`
}

// annotated returns an entry with an annotation at its end, in place of any that it had.
func annotated(entry jsontext.Value, a annotation) (jsontext.Value, error) {
	var old struct {
		annotation
		Others jsontext.Value `json:",embed"`
	}
	if err := records.Decode(entry, &old); err != nil {
		return nil, err
	}
	added, err := records.Encode(a)
	return slices.Concat(old.Others[:len(old.Others)-1], []byte(","), bytes.TrimPrefix(added, []byte("{"))), err
}
