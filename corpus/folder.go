package corpus

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"citetrap/internal/records"
)

const (
	infoFile      = "corpus.json"
	passagesFile  = "passages.jsonl"
	questionsFile = "questions.jsonl"
)

// IsFolder reports whether dir is a corpus folder, sound or not.
func IsFolder(dir string) bool {
	info, err := records.Read[Info](records.Current(dir, infoFile))
	return err == nil && info.Format > 0 && len(info.Digest) == 2*sha256.Size
}

// Open reads a corpus folder and checks it against its digest.
func Open(dir string) (*Corpus, error) {
	info, err := records.Read[Info](records.Current(dir, infoFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s is not a corpus folder: it has no %s; make one with 'citetrap corpus build'", dir, infoFile)
	}
	if err != nil {
		return nil, err
	}
	if info.Format != Format {
		return nil, fmt.Errorf("%s has format %d and this citetrap reads format %d; build the corpus again", dir, info.Format, Format)
	}
	passages, err := records.All[Passage](records.Current(dir, passagesFile))
	if err != nil {
		return nil, err
	}
	questions, err := records.All[Question](records.Current(dir, questionsFile))
	if err != nil {
		return nil, err
	}
	c, err := New(info, passages, questions)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", dir, err)
	}
	if c.Info.Digest != info.Digest {
		return nil, fmt.Errorf("%s: %s or %s was changed or cut off, and no longer matches the digest in %s; build the corpus again",
			dir, passagesFile, questionsFile, infoFile)
	}
	return c, nil
}

// Files returns the paths that Write replaces in dir.
func Files(dir string) []string {
	return []string{filepath.Join(dir, infoFile), filepath.Join(dir, passagesFile), filepath.Join(dir, questionsFile)}
}

// CheckTarget fails unless dir is absent, empty or a corpus folder.
func CheckTarget(dir string) error {
	if records.Vacant(dir) || IsFolder(dir) {
		return nil
	}
	return fmt.Errorf("%s exists and is not a corpus folder; name a new or empty folder", dir)
}

// Write stores the corpus in a folder that CheckTarget accepts. Of an older
// corpus there it replaces the three files, all or none, and touches nothing else.
func (c *Corpus) Write(dir string) error {
	if err := CheckTarget(dir); err != nil {
		return err
	}
	return records.ReplaceFiles(dir, func(draft string) error {
		return cmp.Or(
			records.Write(filepath.Join(draft, infoFile), c.Info),
			records.WriteLines(filepath.Join(draft, passagesFile), c.Passages),
			records.WriteLines(filepath.Join(draft, questionsFile), c.Questions))
	})
}
