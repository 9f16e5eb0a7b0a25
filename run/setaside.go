package run

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"citetrap/judge"
	"citetrap/score"
)

// setAsideDir holds verdicts that no report reads any more.
const setAsideDir = "set-aside"

// LockUnjudged is Lock without reading the verdicts, which may be anything. Call SetVerdictsAside before adding any.
func LockUnjudged(dir string) (*Writer, error) { return lock(dir, false) }

// SetVerdictsAside moves every judge's log out of the reports' sight, since one that stayed could still be the one that ranks.
// It returns their new folder, or "" if there were none.
func (w *Writer) SetVerdictsAside() (string, error) {
	if _, err := os.Lstat(w.path(verdictsDir)); errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	if err := os.MkdirAll(w.path(setAsideDir), 0o777); err != nil {
		return "", err
	}
	for n := 1; ; n++ {
		dir := w.path(setAsideDir, fmt.Sprint(n))
		if err := os.Mkdir(dir, 0o777); !errors.Is(err, fs.ErrExist) {
			return dir, errors.Join(err, os.Rename(w.path(verdictsDir), filepath.Join(dir, verdictsDir)))
		}
	}
}

// VerdictsSetAside reads a folder of SetVerdictsAside: each judge's verdicts, by question.
func VerdictsSetAside(dir string) (map[judge.Identity]map[string]*score.Verdict, error) {
	r := &Run{Dir: dir, verdicts: map[judge.Identity]*verdicts{}}
	err := r.readVerdicts()
	all := map[judge.Identity]map[string]*score.Verdict{}
	for identity, log := range r.verdicts {
		all[identity] = log.byQuestion
	}
	return all, err
}
