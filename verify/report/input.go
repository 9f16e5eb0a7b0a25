package report

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"citetrap/internal/document"
	"citetrap/internal/records"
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
	// chatToken is the first that a draft has in place of a link.
	chatToken string
	// entries are the JSON objects as they were written. A draft has none.
	entries      []jsontext.Value
	draft, lined bool
}

// Read reads a JSON array of citations, JSON Lines of them, or a Markdown draft. "-" is JSON on stdin.
func Read(path string, stdin io.Reader) (*Input, error) {
	file, err := records.OpenOr(path, stdin)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	in := &Input{path: path}
	if kind := document.TypeOf(path); kind == "text/markdown" || kind == "text/plain" || kind == "text/x-rst" {
		markdown, err := records.TextIn(path, file, maxDraftBytes)
		if err != nil {
			return nil, err
		}
		in.draft, in.chatToken = true, chatToken().FindString(markdown)
		in.Citations, in.Skipped = citationsIn(markdown)
		return in, nil
	}
	// An empty pipe is a step that failed, and must not pass for a report without claims.
	buffered := bufio.NewReader(file)
	if _, err := buffered.Peek(1); errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%s: the file is empty", path)
	}
	var problems []error
	err = records.EachIn(path, buffered, func(place records.Place, entry jsontext.Value) error {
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
