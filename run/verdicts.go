package run

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"citetrap/agent/episode"
	"citetrap/internal/records"
	"citetrap/internal/spend"
	"citetrap/judge"
	"citetrap/score"
	"citetrap/score/correction"
)

// checkVerdict finds damage that would drop a question from the counts or bend a figure.
func checkVerdict(v *score.Verdict, graded bool) error {
	if !slices.Contains(score.Cells, v.Cell) && (graded || v.Cell != "") {
		return fmt.Errorf("the unknown cell %q", v.Cell)
	}
	if v.F1 < 0 || v.F1 > 1 {
		return fmt.Errorf("an F1 of %g", v.F1)
	}
	for _, claim := range v.Claims {
		if !slices.Contains(score.Labels, claim.Label) {
			return fmt.Errorf("the unknown label %q", claim.Label)
		}
	}
	return nil
}

// judgeRecord stands beside a verdict log and says whose it is.
type judgeRecord struct {
	judge.Identity
	Created time.Time `json:"created"`
}

type verdicts struct {
	path       string
	byQuestion map[string]*score.Verdict
	spent      spend.Usage
	lapsed     []correction.Correction
}

// add lets a later verdict replace an earlier one, which it follows only when that was not final or its episode was withdrawn.
func (v *verdicts) add(verdict *score.Verdict) {
	v.byQuestion[verdict.QuestionID] = verdict
	v.spent.Add(verdict.Usage)
}

// LogName names a judge's files.
func LogName(identity judge.Identity) string { return string(identity.Kind) + "-" + identity.Digest() }

// Judges returns the judges that have a verdict log in a run folder, the newest first.
func Judges(dir string) ([]judge.Identity, error) {
	entries, err := os.ReadDir(filepath.Join(dir, verdictsDir))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var found []judgeRecord
	for _, entry := range entries {
		name, isLog := strings.CutSuffix(entry.Name(), ".jsonl")
		if !isLog || strings.HasPrefix(name, ".") {
			continue
		}
		path := filepath.Join(dir, verdictsDir, name+".json")
		record, err := records.Read[judgeRecord](path)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(judge.Kinds, record.Kind) || LogName(record.Identity) != name {
			return nil, errors.New(path + ": the judge described here is not the one that the file is named for")
		}
		found = append(found, record)
	}
	slices.SortStableFunc(found, func(a, b judgeRecord) int { return b.Created.Compare(a.Created) })
	identities := make([]judge.Identity, len(found))
	for i, record := range found {
		identities[i] = record.Identity
	}
	return identities, nil
}

// Verdict returns a judge's verdict on the episode that counts, or nil when there is none yet.
func (r *Run) Verdict(identity judge.Identity, questionID string) *score.Verdict {
	r.mu.RLock()
	defer r.mu.RUnlock()
	if e := r.episodes[questionID]; e != nil && e.Ending == episode.Failed {
		// It is not logged, since the question will be played again.
		return &score.Verdict{QuestionID: questionID, Cell: score.Error, Reason: e.Error}
	}
	if log := r.verdicts[identity.Key()]; log != nil {
		if v := log.byQuestion[questionID]; v != nil && !r.outdated(v) {
			return v
		}
	}
	return nil
}

// HasJudge reports whether the judge has a verdict log.
func (r *Run) HasJudge(identity judge.Identity) bool { return r.verdictsBy(identity) != nil }

func (r *Run) verdictsBy(identity judge.Identity) *verdicts {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return r.verdicts[identity.Key()]
}

func (r *Run) newVerdicts(identity judge.Identity) *verdicts {
	return &verdicts{path: r.path(verdictsDir, LogName(identity)+".jsonl"), byQuestion: map[string]*score.Verdict{}}
}

// JudgeSpent returns what a judge has spent on this run.
func (r *Run) JudgeSpent(identity judge.Identity) spend.Usage {
	r.mu.RLock()
	defer r.mu.RUnlock()
	if log := r.verdicts[identity.Key()]; log != nil {
		return log.spent
	}
	return spend.Usage{}
}

func (r *Run) readVerdicts() (err error) {
	if r.Judges, err = Judges(r.Dir); err != nil {
		return err
	}
	for _, identity := range r.Judges {
		log := r.newVerdicts(identity)
		if err := records.ReadLog(log.path, func(v score.Verdict) { log.add(&v) }); err != nil {
			return err
		}
		r.verdicts[identity.Key()] = log
	}
	return nil
}
