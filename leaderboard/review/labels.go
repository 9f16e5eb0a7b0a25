package review

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/gofrs/flock"

	"citetrap/internal/records"
)

// Label is what a person says of a claim and its passages.
type Label string

// Supported is the one label that counts for a claim.
const Supported Label = "supported"

// Labels lists the labels, as calibrate spells them.
var Labels = []Label{Supported, "partial", "not_supported", "contradicted"}

// Path returns the file of a run's labels.
func Path(dir string) string { return filepath.Join(dir, "labels.jsonl") }

// line is a labelled claim in calibrate's format.
type line struct {
	ID       string     `json:"id"`
	Claim    string     `json:"claim"`
	Evidence []evidence `json:"evidence"`
	Label    Label      `json:"label"`
	Group    string     `json:"group"`
	// Rest keeps whatever its owner added to the line.
	Rest jsontext.Value `json:",embed"`
}

type evidence struct {
	Title  string `json:"title"`
	Text   string `json:"text"`
	Edited bool   `json:"edited,omitempty"`
}

func checkLabel(label Label) error {
	if !slices.Contains(Labels, label) {
		return fmt.Errorf("the label %q is not one of %q", label, Labels)
	}
	return nil
}

func readLines(dir string) ([]line, error) {
	var lines []line
	err := records.Each(Path(dir), func(_ records.Place, l line) error {
		l.Label = Label(strings.ReplaceAll(strings.ToLower(strings.TrimSpace(string(l.Label))), " ", "_"))
		lines = append(lines, l)
		return checkLabel(l.Label)
	})
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return lines, err
}

// store adds a line, or changes the label of the one with its id. It takes a lock
// of its own, since the run's may be held for hours by the command that fills it.
func store(dir string, labelled line) error {
	lock := flock.New(filepath.Join(dir, ".labels.lock"))
	if err := lock.Lock(); err != nil {
		return fmt.Errorf("the label cannot be saved: %w", err)
	}
	defer lock.Close()
	lines, err := readLines(dir)
	if err != nil {
		return err
	}
	known := false
	for i := range lines {
		if lines[i].ID == labelled.ID {
			lines[i].Label, known = labelled.Label, true
		}
	}
	if !known {
		lines = append(lines, labelled)
	}
	return records.WriteLines(Path(dir), lines)
}
