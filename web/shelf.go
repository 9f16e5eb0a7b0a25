package web

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"sync"

	"citetrap/judge"
	"citetrap/leaderboard"
	"citetrap/run"
	"citetrap/web/page"
)

// runsKept is how many runs stay in memory, so that moving between traces reads no file.
const runsKept = 6

// shelf finds the runs of a folder as it is now.
type shelf struct {
	dir, judge, correctionsPath string

	mu sync.Mutex
	// kept holds the most recently used last.
	kept []keptRun
}

type keptRun struct {
	stamp string
	run   *run.Run
}

// dirs is empty when the folder is missing or cannot be read, which the board reports.
func (s *shelf) dirs() []string {
	dirs, _ := run.Find(s.dir)
	return dirs
}

// named opens a run. The name is only compared with those in the folder, so it cannot lead out of it.
func (s *shelf) named(name string) (*run.Run, error) {
	for _, dir := range s.dirs() {
		if run.Name(dir) == name {
			return s.open(dir)
		}
	}
	return nil, withStatus(http.StatusNotFound, fmt.Errorf("%s holds no run named %q", s.dir, name))
}

// open is run.OpenCorrected, from memory unless the folder or the corrections have changed.
func (s *shelf) open(dir string) (*run.Run, error) {
	// Taken first, so that what is written while we read makes the copy stale.
	fresh := keptRun{stamp: run.Stamp(dir) + s.correctionsStamp()}
	if old := s.take(dir); old.stamp == fresh.stamp {
		return old.run, nil
	}
	corrections, err := s.corrections()
	if err != nil {
		return nil, err
	}
	if fresh.run, err = run.OpenCorrected(dir, corrections); err != nil {
		return nil, err
	}
	if _, err := fresh.run.Passages(); err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.kept = append(slices.DeleteFunc(s.kept, func(k keptRun) bool { return k.run.Dir == dir }), fresh)
	s.kept = slices.Delete(s.kept, 0, max(0, len(s.kept)-runsKept))
	return fresh.run, nil
}

// take returns the copy of a run that is kept, if any, and notes that it was used.
func (s *shelf) take(dir string) keptRun {
	s.mu.Lock()
	defer s.mu.Unlock()
	at := slices.IndexFunc(s.kept, func(k keptRun) bool { return k.run.Dir == dir })
	if at < 0 {
		return keptRun{}
	}
	found := s.kept[at]
	s.kept = append(slices.Delete(s.kept, at, at+1), found)
	return found
}

// judged opens a run and chooses among its verdicts.
func (s *shelf) judged(name, judgeName string) (*run.Run, judge.Identity, error) {
	r, err := s.named(name)
	if err != nil {
		return nil, judge.Identity{}, err
	}
	identity, err := r.ChooseJudge(s.judgeFor(judgeName, r.Judges))
	return r, identity, err
}

// judgeFor returns the judge that a request asks for, or else the viewer's own if these runs have its verdicts.
func (s *shelf) judgeFor(asked string, available ...[]judge.Identity) string {
	if _, err := run.JudgesNamed(available, s.judge); err != nil {
		return asked
	}
	return cmp.Or(asked, s.judge)
}

// judges returns the judges of each run. The board names a run whose judges cannot be read.
func (s *shelf) judges() [][]judge.Identity {
	var available [][]judge.Identity
	for _, dir := range s.dirs() {
		identities, _ := run.Judges(dir)
		available = append(available, identities)
	}
	return available
}

func (s *shelf) board(judgeName, metricName string) (*leaderboard.Board, error) {
	corrections, err := s.corrections()
	if err != nil {
		return nil, err
	}
	return leaderboard.LoadBy(s.dir, leaderboard.Verdicts{Judge: s.judgeFor(judgeName, s.judges()...), Corrections: corrections}, metricName)
}

// watch describes one run, or all of them for an empty name.
func (s *shelf) watch(name string) *page.Watch {
	hash := sha256.New()
	fmt.Fprintln(hash, s.correctionsStamp())
	for _, dir := range s.dirs() {
		if name == "" || name == run.Name(dir) {
			fmt.Fprintln(hash, dir, run.Stamp(dir))
		}
	}
	return &page.Watch{URL: "/api/stamp?run=" + url.QueryEscape(name), Stamp: fmt.Sprintf("%.8x", hash.Sum(nil))}
}
