package correction

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"citetrap/corpus"
	"citetrap/internal/records"
	"citetrap/score"
)

// Undo takes a correction back, when it is given as the label.
const Undo = "undo"

// Read reads a file of corrections. For the path "" it returns nil.
func Read(path string) (*Set, error) {
	if path == "" {
		return nil, nil
	}
	s := &Set{byQuestion: map[string][]Correction{}}
	return s, records.Each(path, func(_ records.Place, c Correction) (err error) {
		c.Question, c.Claim = corpus.Normalise(c.Question), corpus.Normalise(c.Claim)
		if c.Question == "" || c.Claim == "" || c.Passages == "" {
			return errors.New(`a correction needs "question", "claim" and "passages", as 'citetrap correct' writes them`)
		}
		if c.Label, err = labelNamed(string(c.Label)); err != nil {
			return err
		}
		// A merge of two branches can leave both lines, and neither is known to be the later.
		switch own := s.byQuestion[c.Question]; {
		case !slices.ContainsFunc(own, c.matches):
			s.byQuestion[c.Question] = append(own, c)
		case own[slices.IndexFunc(own, c.matches)].Label != c.Label:
			return fmt.Errorf("this claim is %s here, and has another label further up; delete one of the two", c.Label)
		}
		return nil
	})
}

// ReadIfThere is Read for a file that the first correction will make.
func ReadIfThere(path string) (*Set, error) {
	s, err := Read(path)
	if _, absent := os.Stat(path); errors.Is(absent, fs.ErrNotExist) {
		err = nil
	}
	return s, err
}

func labelNamed(name string) (score.Label, error) {
	label := score.Label(strings.NewReplacer("-", "_", " ", "_").Replace(strings.ToLower(strings.TrimSpace(name))))
	if !slices.Contains(Labels, label) {
		return "", fmt.Errorf("a correction's label is one of %s, and not %q", strings.Trim(fmt.Sprint(Labels), "[]"), name)
	}
	return label, nil
}

// Save records a label, or Undo, for the claim of a verdict that has this number, from 1.
func Save(path string, c score.Case, v *score.Verdict, number int, label, note string) error {
	if number < 1 || number > len(v.Claims) {
		return fmt.Errorf("question %s has no claim %d: it has %d", c.Question.ID, number, len(v.Claims))
	}
	claim := v.Claims[number-1]
	if !Allowed(claim) {
		return fmt.Errorf("claim %d is %s, which no correction can clear: %s", number, claim.Label, claim.Reason)
	}
	// The file is replaced by rename, so its folder takes the lock. Where that cannot be locked, the later of two writers wins.
	if lock := flock.New(filepath.Dir(path), flock.SetFlag(os.O_RDONLY)); lock.Lock() == nil {
		defer lock.Close()
	}
	s, err := ReadIfThere(path)
	if err != nil {
		return err
	}
	made := Correction{Subject: subjectOf(c, claim), Note: corpus.Normalise(note)}
	s.byQuestion[made.Question] = slices.DeleteFunc(s.byQuestion[made.Question], made.matches)
	if !strings.EqualFold(label, Undo) {
		if made.Label, err = labelNamed(label); err != nil {
			return err
		}
		s.byQuestion[made.Question] = append(s.byQuestion[made.Question], made)
	}
	return records.WriteLines(path, s.All())
}
