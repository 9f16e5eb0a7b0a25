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
	"citetrap/score/correction"
	"citetrap/web/page"
)

// runsKept is how many runs stay in memory, so that moving between traces reads no file.
const runsKept = 10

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

// find returns the runs as they are now. judgeName is the judge that a request asks for, if any.
func (s *shelf) find(judgeName string) (leaderboard.Folders, error) {
	// Stamps are taken first, so that what is written while we read makes a copy stale.
	stamp := s.correctionsStamp()
	corrections, unread := s.corrections()
	folders, err := leaderboard.Find(leaderboard.Verdicts{Judge: judgeName, Corrections: corrections}, s.dir)
	folders.Open = func(dir string) (*run.Run, error) { return s.open(dir, run.Stamp(dir)+stamp, corrections) }
	return folders, cmp.Or(unread, err)
}

// named returns the folder of a run or of trials. The name is only compared with those that were found, so it cannot lead elsewhere.
func named(folders leaderboard.Folders, name string) (string, error) {
	for dir, own := range folders.Names {
		if own == name {
			return dir, nil
		}
	}
	return "", withStatus(http.StatusNotFound, fmt.Errorf("%s holds no run named %q", folders.Paths[0], name))
}

// open is run.OpenCorrected, from memory unless the folder or the corrections have changed.
func (s *shelf) open(dir, stamp string, corrections *correction.Set) (r *run.Run, err error) {
	if r = s.keptAt(dir, stamp); r == nil {
		if r, err = run.OpenCorrected(dir, corrections); err != nil {
			return nil, err
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.kept = append(slices.DeleteFunc(s.kept, func(k keptRun) bool { return k.run.Dir == dir }), keptRun{stamp, r})
	s.kept = slices.Delete(s.kept, 0, max(0, len(s.kept)-runsKept))
	return r, nil
}

// keptAt returns the copy of a run that has this stamp, or nil.
func (s *shelf) keptAt(dir, stamp string) *run.Run {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, k := range s.kept {
		if k.run.Dir == dir && k.stamp == stamp {
			return k.run
		}
	}
	return nil
}

// judged opens a run or a row of trials, and chooses among its verdicts.
func (s *shelf) judged(name, judgeName string) (*leaderboard.Judged, error) {
	folders, err := s.find(judgeName)
	dir, unknown := named(folders, name)
	if err = cmp.Or(unknown, err); err != nil {
		return nil, err
	}
	return folders.Judged(dir, s.judgeFor(judgeName, dir))
}

// judgeFor returns the judge that a request asks for, or else the viewer's own if a run in these folders has its verdicts.
func (s *shelf) judgeFor(asked string, dirs ...string) string {
	if _, err := run.JudgesNamed(judgesBelow(dirs...), s.judge); err != nil {
		return asked
	}
	return cmp.Or(asked, s.judge)
}

// judgesBelow returns the judges of each run. The board names a run whose judges cannot be read.
func judgesBelow(paths ...string) (available [][]judge.Identity) {
	dirs, _ := run.FindBelow(paths...)
	for _, dir := range dirs {
		identities, _ := run.Judges(dir)
		available = append(available, identities)
	}
	return available
}

func (s *shelf) board(judgeName, metricName string) (*leaderboard.Board, error) {
	folders, err := s.find(s.judgeFor(judgeName, s.dir))
	if err != nil {
		return nil, err
	}
	return folders.Rank(metricName)
}

// watch describes one run or row of trials, or all runs for an empty name.
func (s *shelf) watch(name string) *page.Watch {
	folders, _ := s.find("") // the page itself says what is wrong
	hash := sha256.New()
	fmt.Fprintln(hash, s.correctionsStamp())
	for _, dir := range folders.Dirs {
		if name == "" || name == folders.Names[dir] || name == folders.Names[run.TrialOf(dir)] {
			fmt.Fprintln(hash, dir, run.Stamp(dir))
		}
	}
	return &page.Watch{URL: "/api/stamp?run=" + url.QueryEscape(name), Stamp: fmt.Sprintf("%.8x", hash.Sum(nil))}
}
