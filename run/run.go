// Package run is the run folder: the only thing between playing episodes and
// every kind of reporting. docs/formats.md describes its files.
package run

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/internal/records"
	"citetrap/internal/spend"
	"citetrap/judge"
	"citetrap/score"
)

const (
	manifestFile  = "run.json"
	questionsFile = "questions.jsonl"
	passagesFile  = "passages.jsonl"
	episodesFile  = "episodes.jsonl"
	attemptsFile  = "attempts.jsonl"
	goldFile      = "gold.jsonl"
	spendingFile  = "spending.jsonl"
	verdictsDir   = "verdicts"
	lockFile      = ".lock"
)

// Reserves reports whether a run keeps, or may come to keep, something under this name in its folder.
func Reserves(name string) bool {
	return slices.Contains([]string{manifestFile, questionsFile, passagesFile, episodesFile, attemptsFile, goldFile, spendingFile, verdictsDir, setAsideDir, lockFile}, strings.ToLower(name))
}

// Run is a run folder in memory. Its methods are safe for concurrent use.
type Run struct {
	Dir       string
	Manifest  Manifest
	Questions []corpus.Question
	// Judges lists the judges that have a verdict log, the newest first.
	Judges []judge.Identity
	// Search lets a diagnosis look in the corpus. Whoever has that at hand sets it before judging.
	Search score.Search

	// asJudged is set in a run that Corrected made.
	asJudged  *Run
	mu        sync.RWMutex
	episodes  map[string]*episode.Episode
	withdrawn map[withdrawal]bool
	spent     spend.Usage
	verdicts  map[judge.Identity]*verdicts
	// Most reports need no passages, and they are most of the folder.
	loadPassages func() error
	passages     map[string]corpus.Passage
}

// Open reads a run. It takes no lock, so the run may be one that is being written.
func Open(dir string) (*Run, error) { return open(dir, true) }

func open(dir string, judged bool) (*Run, error) {
	manifest, err := ReadManifest(dir)
	if err == nil {
		err = checkPlan(dir)
	}
	if err != nil {
		return nil, err
	}
	r := &Run{
		Dir: dir, Manifest: manifest, withdrawn: map[withdrawal]bool{},
		episodes: map[string]*episode.Episode{}, verdicts: map[judge.Identity]*verdicts{}, passages: map[string]corpus.Passage{},
	}
	r.loadPassages = sync.OnceValue(r.readPassages)
	// Reading in the reverse of the order of writing finds all that each record refers to.
	if judged {
		if err := r.readVerdicts(); err != nil {
			return nil, err
		}
	}
	if err := records.ReadLog(r.path(episodesFile), func(e episode.Episode) { r.count(&e) }); err != nil {
		return nil, err
	}
	if r.Questions, err = records.All[corpus.Question](r.path(questionsFile)); err != nil {
		return nil, err
	}
	if err := r.unseal(); err != nil {
		return nil, err
	}
	return r, r.checkReferences()
}

// Episode returns the attempt that counts for a question: the first that is neither
// an error nor withdrawn, or else the last. It is nil for a question not yet played.
func (r *Run) Episode(questionID string) *episode.Episode {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return r.episodes[questionID]
}

// Played reports whether a question has an attempt that is not waiting to be replaced.
func (r *Run) Played(questionID string) bool {
	e := r.Episode(questionID)
	return e != nil && e.Ending != episode.Failed
}

// Spent returns the analyst's usage over all attempts, failed ones too.
func (r *Run) Spent() spend.Usage {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return r.spent.Priced(r.Manifest.Price)
}

// KeepOnly narrows the run in memory to some questions, and what it spent to their cost. Nobody else may be using it.
func (r *Run) KeepOnly(keeps func(questionID string) bool) {
	r.Questions = slices.DeleteFunc(slices.Clone(r.Questions), func(q corpus.Question) bool { return !keeps(q.ID) })
	r.spent = spend.Usage{}
	for _, log := range r.verdicts {
		log.spent = spend.Usage{}
	}
	for _, question := range r.Questions {
		r.spent.Add(cmp.Or(r.episodes[question.ID], &episode.Episode{}).Usage)
		for _, log := range r.verdicts {
			log.spent.Add(cmp.Or(log.byQuestion[question.ID], &score.Verdict{}).Usage)
		}
	}
}

// Passages returns a look-up for the passages that were shown, cited or gold.
func (r *Run) Passages() (func(id string) (corpus.Passage, bool), error) {
	return r.passage, r.loadPassages()
}

// Case returns what it takes to score a question's episode.
func (r *Run) Case(question corpus.Question) (score.Case, error) {
	c := score.Case{Question: question, Episode: r.Episode(question.ID), Passage: r.passage, NoMarkers: r.Manifest.Settings.NoMarkers}
	c.Search = r.Search
	return c, r.loadPassages()
}

func (r *Run) passage(id string) (corpus.Passage, bool) {
	r.mu.RLock()
	defer r.mu.RUnlock()
	passage, ok := r.passages[id]
	return passage, ok
}

func (r *Run) path(name ...string) string { return filepath.Join(r.Dir, filepath.Join(name...)) }

func (r *Run) count(e *episode.Episode) {
	r.spent.Add(e.Usage)
	switch earlier := r.episodes[e.QuestionID]; {
	case earlier == nil || earlier.Ending == episode.Failed:
		r.episodes[e.QuestionID] = e
	case e.Withdraws:
		r.episodes[e.QuestionID], r.withdrawn[withdrawal{e.QuestionID, earlier.Reason}] = e, true
	}
}

func (r *Run) readPassages() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := records.ReadLog(r.path(passagesFile), func(p corpus.Passage) { r.passages[p.ID] = p }); err != nil {
		return err
	}
	for _, question := range r.Questions {
		for _, id := range PassagesOf(question, r.episodes[question.ID]) {
			if _, ok := r.passages[id]; !ok {
				return fmt.Errorf("%s: passage %s, which question %s needs, is missing", r.path(passagesFile), id, question.ID)
			}
		}
	}
	return nil
}

// PassagesOf returns the ids of the passages that a run keeps for an episode.
func PassagesOf(question corpus.Question, e *episode.Episode) []string {
	if e == nil {
		return nil
	}
	ids := slices.Concat(e.Shown(), question.Gold, e.Told)
	for _, citation := range e.Citations {
		for _, given := range citation.PassageIDs {
			source := e.Sources[given]
			if source.Exists {
				ids = append(ids, source.ID)
			} else if source.Meant != "" {
				ids = append(ids, source.Meant)
			}
		}
	}
	return ids
}

// checkReferences finds lines that were lost or belong to another run.
func (r *Run) checkReferences() error {
	if len(r.Questions) == 0 {
		return fmt.Errorf("%s: the file holds no questions", r.path(questionsFile))
	}
	asked, graded := make(map[string]bool, len(r.Questions)), make(map[string]bool, len(r.Questions))
	for _, question := range r.Questions {
		if asked[question.ID] {
			return fmt.Errorf("%s: question %q is there twice", r.path(questionsFile), question.ID)
		}
		asked[question.ID], graded[question.ID] = true, question.Answer != ""
	}
	for id, e := range r.episodes {
		if !asked[id] {
			return fmt.Errorf("%s: an episode is for question %q, which %s lacks", r.path(episodesFile), id, questionsFile)
		}
		if e.Ending != episode.Submitted && e.Ending != episode.NoAnswer && e.Ending != episode.Failed {
			return fmt.Errorf("%s: the episode for question %q has the unknown ending %q", r.path(episodesFile), id, e.Ending)
		}
	}
	for _, log := range r.verdicts {
		for id, verdict := range log.byQuestion {
			if !r.Played(id) && !r.outdated(verdict) && !r.withdrawn[withdrawal{questionID: id}] {
				return fmt.Errorf("%s: a verdict is for question %q, which %s lacks", log.path, id, episodesFile)
			}
			if err := checkVerdict(verdict, graded[id]); err != nil {
				return fmt.Errorf("%s: the verdict for question %q has %w", log.path, id, err)
			}
		}
	}
	return nil
}
