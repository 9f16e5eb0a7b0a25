// Package submission reads answers that were made elsewhere, and turns them into episodes.
package submission

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"slices"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/corpus/source"
	"citetrap/internal/records"
	"citetrap/run"
)

// Set is the answers of one file.
type Set struct {
	Corpus    run.Corpus
	Questions []corpus.Question
	// Episodes is in the order of Questions.
	Episodes []*episode.Episode
	Passage  func(id string) (corpus.Passage, bool)
	// Notices says what was left unused, and why.
	Notices []string
	// NoMarkers says that no answer cites anything, and ByDesign that the user said so.
	NoMarkers, ByDesign bool
}

// Options say how a file is read.
type Options struct {
	// OpenCorpus is called only if the answers need a corpus. CorpusName is empty unless the user named one.
	OpenCorpus func() (*corpus.Corpus, error)
	CorpusName string
	// NoMarkers says that the answers cite nothing by design.
	NoMarkers bool
	// Separately takes each answer as it is. That none cites anything, names a passage or has a word is then no fault of the file's.
	Separately bool
	Fields     Fields
}

// Read reads a file of answers: JSON, JSON Lines or CSV.
func Read(path string, file io.Reader, options Options) (*Set, error) {
	lines, notices, err := readLines(path, file, options.Fields)
	var answers []answer
	switch {
	case err != nil:
	case len(lines) == 0:
		err = fmt.Errorf("%s: the file holds no answers", path)
	case lines[0].isTREC():
		answers, err = readTREC(path, lines, options)
	case slices.ContainsFunc(lines, line.bringsPassages):
		answers, err = readOwn(lines, &notices)
	case lines[0].Has(source.QuestionKeys...) && !lines[0].Has("question_id"):
		err = fmt.Errorf(`%s: the answer has no "passages"; %s`, lines[0].place, howToName("passages", lines[0].Value))
	case lines[0].Word("question_id") == "":
		err = fmt.Errorf("%s: %w; %s", lines[0].place, errLayout, howToName("question", lines[0].Value))
	default:
		c, err := options.OpenCorpus()
		if err != nil {
			return nil, err
		}
		return readOnCorpus(c, lines, options.Separately)
	}
	if err != nil {
		return nil, err
	}
	set, err := setOf(path, answers, options)
	if err != nil {
		return nil, err
	}
	set.Notices = append(notices, set.Notices...)
	return set, nil
}

var errLayout = errors.New(`a line needs "question_id", "answer" and "citations", or else "question", "response" and "passages"`)

// DigestIn returns the digest of the answers, for a run in dir. Another release cuts the same replies
// into other claims, so a run that holds these very answers keeps the digest that it has.
func (s *Set) DigestIn(dir string) string {
	own := s.digest()
	if manifest, err := run.ReadManifest(dir); err != nil || manifest.Settings.Submissions == own {
		return own
	}
	if r, err := run.Open(dir); err == nil && s.storedIn(r) {
		return r.Manifest.Settings.Submissions
	}
	return own
}

func (s *Set) storedIn(r *run.Run) bool {
	stored, err := r.Passages()
	if err != nil || len(r.Questions) != len(s.Questions) || r.Manifest.Settings.NoMarkers != s.NoMarkers {
		return false
	}
	return !slices.ContainsFunc(s.Episodes, func(e *episode.Episode) bool {
		held := r.Episode(e.QuestionID)
		return held == nil || digestAsGiven(*held, stored) != digestAsGiven(*e, s.Passage)
	})
}

// digestAsGiven covers an answer and its passages, without what was read out of a reply.
func digestAsGiven(e episode.Episode, passage func(id string) (corpus.Passage, bool)) string {
	e.Reason, e.SourceID = "", ""
	if e.Reply != "" {
		e.Answer, e.Citations, e.Sources = nil, nil, nil
	}
	var shown []corpus.Passage
	for _, id := range e.Shown() {
		p, _ := passage(id)
		shown = append(shown, p)
	}
	return digest([]any{e, shown})
}

// digest covers the answers, however the file spelt them.
func (s *Set) digest() string {
	var cited []corpus.Passage
	for i, e := range s.Episodes {
		for _, id := range run.PassagesOf(s.Questions[i], e) {
			passage, _ := s.Passage(id)
			cited = append(cited, passage)
		}
	}
	return digest([]any{s.Episodes, cited})[:12]
}

func digest(value any) string {
	hash := sha256.New()
	_ = records.PrintLines(hash, []any{value}) // a hash takes every write
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// seen refuses a question that a file names twice.
type seen map[string]string

func (s seen) add(id, place string) error {
	if first, twice := s[id]; twice {
		return fmt.Errorf("question %q is there twice; the first is at %s", id, first)
	}
	s[id] = place
	return nil
}
