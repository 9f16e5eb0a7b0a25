package run

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/internal/records"
	"citetrap/internal/spend"
	"citetrap/judge"
	"citetrap/score"
)

// Writer is a run that this process alone may add to. AddEpisode and AddVerdict
// are safe for concurrent use; call the other methods before or after them.
type Writer struct {
	*Run

	lock *flock.Flock
	// appending keeps a passage ahead of every episode that needs it.
	appending sync.Mutex
	// opening guards logs, which holds the open files by their path.
	opening sync.Mutex
	logs    map[string]*records.Log
}

// Create makes a new run folder and opens it.
func Create(dir string, manifest Manifest, questions []corpus.Question) (*Writer, error) {
	manifest.Format, manifest.Version, manifest.Created = Format, Version, time.Now().UTC().Truncate(time.Second)
	err := records.WriteFolder(dir, func(draft string) error {
		return errors.Join(
			records.Write(filepath.Join(draft, manifestFile), manifest),
			records.WriteLines(filepath.Join(draft, questionsFile), questions))
	})
	if err != nil && !Is(dir) {
		return nil, err
	}
	// If another process was quicker, its lock or its settings decide.
	return Resume(dir, manifest.Settings)
}

// TakenError says what other work a folder holds.
type TakenError string

func (e TakenError) Error() string {
	return string(e) + "; name a new folder with --out"
}

// Resume opens the run in dir to go on with it, and refuses one made with other settings.
// It returns ErrNoRun when Create can make one there.
func Resume(dir string, settings Settings) (*Writer, error) {
	manifest, err := ReadManifest(dir)
	if errors.Is(err, ErrNoRun) {
		if entries, _ := os.ReadDir(dir); len(entries) > 0 {
			return nil, TakenError(fmt.Sprintf("%s: the folder is not empty and holds no %s", dir, manifestFile))
		}
	}
	if err != nil {
		return nil, err
	}
	if err := manifest.Admits(dir, settings); err != nil {
		return nil, err
	}
	return Lock(dir)
}

// Admits returns a TakenError unless the run, which is in dir, can go on with these settings.
func (m Manifest) Admits(dir string, settings Settings) error {
	if differences := m.Settings.differences(settings); len(differences) > 0 {
		return TakenError(fmt.Sprintf("%s holds another run: %s", dir, strings.Join(differences, "; ")))
	}
	return nil
}

// Lock opens an existing run for writing, whatever its settings.
func Lock(dir string) (*Writer, error) { return lock(dir, true) }

func lock(dir string, judged bool) (_ *Writer, err error) {
	if _, err := ReadManifest(dir); err != nil {
		return nil, err
	}
	w := &Writer{lock: flock.New(filepath.Join(dir, lockFile)), logs: map[string]*records.Log{}}
	if locked, err := w.lock.TryLock(); err != nil {
		return nil, fmt.Errorf("%s: %w", dir, err)
	} else if !locked {
		return nil, fmt.Errorf("%s: another citetrap is writing this run; wait for it or stop it", dir)
	}
	if w.Run, err = open(dir, judged); err == nil {
		// A file that cannot be written is found before anything is paid for.
		err = cmp.Or(w.loadPassages(), w.append(w.path(passagesFile)), w.append(w.path(episodesFile)))
	}
	if err != nil {
		return nil, errors.Join(err, w.Close())
	}
	return w, nil
}

// append adds records to a log, which it opens or begins on first use.
func (w *Writer) append(path string, values ...any) (err error) {
	w.opening.Lock()
	log := w.logs[path]
	if log == nil {
		if log, err = records.OpenLog(path); err == nil {
			w.logs[path] = log
		}
	}
	w.opening.Unlock()
	if err != nil {
		return err
	}
	return log.Append(values...)
}

// Close closes the logs and gives up the lock. The run can still be read.
func (w *Writer) Close() (err error) {
	for _, log := range w.logs {
		err = errors.Join(err, log.Close())
	}
	return errors.Join(err, w.lock.Unlock())
}

// Ask sets the run's questions to the first limit of all, or as many more as it takes to keep every episode.
func (w *Writer) Ask(all []corpus.Question, limit int) error {
	for i, question := range all {
		if w.Episode(question.ID) != nil {
			limit = max(limit, i+1)
		}
	}
	if limit == len(w.Questions) {
		return nil
	}
	w.Questions = all[:limit]
	return records.WriteLines(w.path(questionsFile), w.Questions)
}

// Amend changes the manifest, and writes it if it then differs.
func (w *Writer) Amend(change func(*Manifest)) error {
	before := spelt(w.Manifest)
	if change(&w.Manifest); spelt(w.Manifest) == before {
		return nil
	}
	return records.Write(w.path(manifestFile), w.Manifest)
}

// NoteEndpoint records an address that the run is played at, what was adapted for it, and its price if known.
func (w *Writer) NoteEndpoint(address string, adaptations []string, price *spend.Price) error {
	return w.Amend(func(m *Manifest) {
		m.Endpoints, m.Adaptations, m.Price = union(m.Endpoints, address), union(m.Adaptations, adaptations...), cmp.Or(price, m.Price)
	})
}

func union(list []string, more ...string) []string {
	for _, item := range more {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

// AddJudge opens a judge's verdict log, which it begins if need be.
func (w *Writer) AddJudge(identity judge.Identity) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.verdicts[identity.Key()] == nil {
		if err := records.Write(w.path(verdictsDir, LogName(identity)+".json"), judgeRecord{identity, time.Now().UTC()}); err != nil {
			return err
		}
		w.Judges = slices.Insert(w.Judges, 0, identity)
		w.verdicts[identity.Key()] = w.newVerdicts(identity)
	}
	return w.append(w.verdicts[identity.Key()].path)
}

// AddEpisode stores a finished episode, after those of its passages that the run lacks.
func (w *Writer) AddEpisode(question corpus.Question, e *episode.Episode, passage func(id string) (corpus.Passage, bool)) error {
	if err := w.addPassages(PassagesOf(question, e), passage); err != nil {
		return err
	}
	if err := w.append(w.path(episodesFile), e); err != nil {
		return err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.count(e)
	return nil
}

func (w *Writer) addPassages(ids []string, lookUp func(id string) (corpus.Passage, bool)) error {
	w.appending.Lock()
	defer w.appending.Unlock()
	var fresh []any
	for _, id := range ids {
		if _, stored := w.passage(id); stored {
			continue
		}
		passage, ok := lookUp(id)
		if !ok {
			return fmt.Errorf("passage %s is not in the corpus", id)
		}
		w.mu.Lock()
		w.passages[id], fresh = passage, append(fresh, passage)
		w.mu.Unlock()
	}
	return w.append(w.path(passagesFile), fresh...)
}

// AddVerdict stores the verdict of a judge that was added.
func (w *Writer) AddVerdict(identity judge.Identity, verdict *score.Verdict) error {
	log := w.verdictsBy(identity)
	if err := w.append(log.path, verdict); err != nil {
		return err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	log.add(verdict)
	return nil
}
