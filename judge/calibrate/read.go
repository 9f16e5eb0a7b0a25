// Package calibrate measures a judge against labels that people gave.
package calibrate

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"citetrap/corpus"
	"citetrap/internal/records"
	"citetrap/internal/text"
)

// Kind says what a file's labels are about.
type Kind string

// The kinds of file.
const (
	Claims  Kind = "claims"
	Answers Kind = "answers"
)

// File is a file of labelled pairs: claims with their evidence, or answers with their gold answers.
type File struct {
	Path     string
	Kind     Kind
	examples []example
}

// Pairs counts the file's pairs.
func (f File) Pairs() int { return len(f.examples) }

// Texts returns the claims of the files, and then their evidence.
func Texts(files []File) []string {
	var claims, evidence []string
	for _, f := range files {
		for _, e := range f.examples {
			if len(e.Evidence) > 0 {
				claims, evidence = append(claims, string(e.Claim)), append(evidence, e.passages()[0].Text)
			}
		}
	}
	return append(claims, evidence...)
}

type example struct {
	ID records.Word `json:"id"`
	// Group joins pairs whose errors may go together, such as those about one page.
	Group records.Word `json:"group"`
	Label records.Word `json:"label"`

	Claim    records.Word                `json:"claim"`
	Evidence records.List[records.Value] `json:"evidence"`

	Question records.Word               `json:"question"`
	Gold     records.List[records.Word] `json:"gold"`
	Answer   *records.Word              `json:"answer"`

	line   int
	isTrue bool
}

// isTrue reads a label.
func isTrue(label string) (bool, error) {
	switch strings.NewReplacer(" ", "_", "-", "_").Replace(strings.ToLower(strings.TrimSpace(label))) {
	case "supported", "correct", "true", "yes", "1", "1.0":
		return true, nil
	case "partial", "partially_supported", "not_supported", "unsupported", "misattributed", "contradicted",
		"incorrect", "wrong", "false", "no", "0", "0.0":
		return false, nil
	case "":
		return false, errors.New(`"label" is missing`)
	}
	return false, fmt.Errorf(`"label" is %q, and must be supported, partial, not_supported, contradicted, true or false`, label)
}

// passages reads the evidence. Each is an object with a title and a text, or only the text.
func (e example) passages() (passages []corpus.Passage) {
	for _, p := range e.Evidence {
		passages = append(passages, corpus.Passage{Title: p.Get("title").Text, Text: cmp.Or(p.Text, p.Get("text").Text)})
	}
	return passages
}

func (e example) kind() (Kind, error) {
	switch {
	case e.Claim != "" && !slices.ContainsFunc(e.passages(), func(p corpus.Passage) bool { return p.Title+p.Text != "" }):
		return "", errors.New(`the claim has no "evidence", a list of passages with "title" and "text"`)
	case e.Claim != "":
		return Claims, nil
	case e.Answer == nil && len(e.Evidence) > 0:
		return "", errors.New(`the line has "evidence" but no "claim"`)
	case len(e.Gold) == 0 || strings.TrimSpace(string(e.Question)) == "":
		return "", errors.New(`a line needs "claim" and "evidence", or "question", "gold" and "answer"`)
	case e.Answer == nil:
		return "", errors.New(`the line has "question" and "gold" but no "answer"`)
	}
	return Answers, nil
}

// numberMarker is one such as "[5]", which a judge would read as a number that the evidence lacks.
var numberMarker = text.Pattern(` ?\[\d{1,3}(?:[,–-] ?\d{1,3})*\]`)

// ReadAll reads and checks every file first, so that a bad line costs no judging.
// A positive limit keeps a sample of each.
func ReadAll(paths []string, limit int) ([]File, error) {
	files := make([]File, len(paths))
	for i, path := range paths {
		file, err := read(path)
		if err != nil {
			return nil, err
		}
		files[i] = file.sample(limit)
	}
	return files, nil
}

func read(path string) (File, error) {
	file := File{Path: path}
	err := records.Each(path, func(place records.Place, e example) error {
		e.Claim = records.Word(strings.TrimSpace(numberMarker().ReplaceAllString(string(e.Claim), "")))
		kind, err := e.kind()
		if err != nil {
			return err
		}
		if file.Kind = cmp.Or(file.Kind, kind); kind != file.Kind {
			return fmt.Errorf("the lines before this one label %s; put %s in a file of their own", file.Kind, kind)
		}
		e.line = place.Line
		e.isTrue, err = isTrue(string(e.Label))
		file.examples = append(file.examples, e)
		return err
	})
	if err == nil && file.Pairs() == 0 {
		err = fmt.Errorf("%s: the file holds no labels", path)
	}
	return file, err
}

// sample keeps at most limit pairs, chosen at random but the same each time. A larger limit keeps those of a smaller.
func (f File) sample(limit int) File {
	if limit > 0 && limit < f.Pairs() {
		chosen := rand.New(rand.NewPCG(1, 1)).Perm(f.Pairs())[:limit]
		slices.Sort(chosen)
		all := f.examples
		f.examples = nil
		for _, at := range chosen {
			f.examples = append(f.examples, all[at])
		}
	}
	return f
}
