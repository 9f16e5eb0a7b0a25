package host

import (
	"errors"
	"path/filepath"
	"strings"
	"time"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/data"
	"citetrap/internal/terminal"
	"citetrap/run"
	"citetrap/run/play"
)

// lockAfterUse is how long a run that nobody plays stays locked. After it, other commands can judge the run.
const lockAfterUse = 3 * time.Second

// openRun is a run that is open for agents. The host's lock guards all but its writer and recorder.
type openRun struct {
	*run.Writer
	name     string
	recorder *play.Recorder
	inPlay   map[string]bool
	// verdicts holds, for each question with the judge, a channel that closes when it is done.
	verdicts map[string]chan struct{}
	// No question before next is free to take, and untaken counts those that are.
	next, untaken int
	users         int
	closing       *time.Timer

	untouched   int
	pausedUntil time.Time
}

func (h *Host) dirOf(name string) string { return filepath.Join(h.options.Dir, name) }

func (h *Host) settings(name string) run.Settings {
	return run.Settings{Model: name, Origin: run.Agent, Corpus: run.CorpusOf(h.corpus), Rules: h.options.Rules}
}

// promptOf returns the prompt that a run began with, unless that was for another protocol.
func (h *Host) promptOf(l *openRun) string {
	ofProtocol := strings.TrimPrefix(h.options.Prompt, h.options.Rules.Instructions())
	opening, _, _ := strings.Cut(strings.TrimSpace(ofProtocol), "\n")
	if strings.Contains(l.Manifest.Prompt, opening) {
		return l.Manifest.Prompt
	}
	return h.options.Prompt
}

// acquire opens a run, or makes it, for a caller that will release it. It needs h.mu.
func (h *Host) acquire(name string) (*openRun, error) {
	if l := h.runs[name]; l != nil {
		l.users++
		return l, nil
	}
	if !h.names[name] && len(h.names) >= MaxRuns {
		return nil, Refuse(Busy, "this server has filled %d runs, which is the limit; restart it to begin another", MaxRuns)
	}
	dir, settings := h.dirOf(name), h.settings(name)
	w, err := run.Resume(dir, settings)
	if errors.Is(err, run.ErrNoRun) {
		if w, err = run.Create(dir, run.Manifest{Settings: settings, Prompt: h.options.Prompt, Tools: data.Tools}, run.Seal(h.questions)); err != nil {
			return nil, h.broken(err)
		}
	}
	if err != nil {
		why := err.Error()
		if taken, ok := errors.AsType[run.TakenError](err); ok {
			why = string(taken)
		}
		h.notices.say("%s", why)
		return nil, Refuse(Conflict, "the run %q cannot go on here: its folder holds other work, or another citetrap is writing it; the server's log says which", name)
	}
	l, err := h.keep(name, w)
	if err != nil {
		return nil, h.broken(err)
	}
	return l, nil
}

// keep takes over a writer, as acquire does, and finishes what the last process to hold it did not. It needs h.mu.
func (h *Host) keep(name string, w *run.Writer) (*openRun, error) {
	l := &openRun{Writer: w, name: name, inPlay: map[string]bool{}, verdicts: map[string]chan struct{}{}, users: 1}
	if err := h.takeOver(l); err != nil {
		return nil, errors.Join(err, w.Close())
	}
	for _, question := range h.questions {
		if !l.Played(question.ID) {
			l.untaken++
		}
	}
	h.runs[name] = l
	h.judgeLacking(l)
	return l, nil
}

func (h *Host) takeOver(l *openRun) error {
	unended, err := l.Host(h.corpus.Questions, len(h.questions))
	if err != nil {
		return err
	}
	l.Search = h.options.Index.Search
	if l.recorder, err = play.NewRecorder(l.Writer, h.options.Judge); err != nil {
		return err
	}
	for _, attempt := range unended {
		question, _ := h.corpus.Question(attempt.QuestionID)
		e := &episode.Episode{QuestionID: question.ID, Ending: episode.NoAnswer, Reason: episode.Interrupted, Started: attempt.Started}
		if err := l.AddHosted(question, e, h.corpus.Passage); err != nil {
			return err
		}
		// With no answer there is nothing to ask a judge, so this is quick.
		if _, err := l.recorder.Judge(h.judging, question); err != nil {
			return err
		}
	}
	if len(unended) > 0 {
		h.notices.say("%s: the last server was cut off with episodes in play (%d). They count as no answer.", l.Dir, len(unended))
	}
	return nil
}

// release needs h.mu.
func (h *Host) release(l *openRun) {
	if l.users--; l.users > 0 {
		return
	}
	if l.closing != nil {
		l.closing.Stop()
	}
	l.closing = time.AfterFunc(max(lockAfterUse, time.Until(l.pausedUntil)), func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		if l.users == 0 && h.runs[l.name] == l {
			if err := h.shut(l); err != nil {
				h.notices.say("%v", err)
			}
		}
	})
}

// shut needs h.mu.
func (h *Host) shut(l *openRun) error {
	played, unjudged := 0, 0
	for _, question := range l.Questions {
		if l.Played(question.ID) {
			played++
		}
		if h.lacksVerdict(l, question) {
			unjudged++
		}
	}
	h.notices.say("%s has %d of %d questions played.", l.Dir, played, len(l.Questions))
	if unjudged > 0 {
		h.notices.say("%s lacks verdicts (%d). They are made when the run is next played, or by: citetrap judge %s --judge %s",
			l.Dir, unjudged, terminal.Quote(l.Dir), h.options.Judge.Identity())
	}
	delete(h.runs, l.name)
	return l.Close()
}

// store saves an episode, after a mark on the run if the agent could have rehearsed outside it.
func (h *Host) store(l *openRun, question corpus.Question, e *episode.Episode) error {
	h.mu.Lock()
	shared := len(h.names) > 1
	h.mu.Unlock()
	if shared && e.Ending == episode.Submitted {
		h.notices.say(`%s is marked "shared server", since this server also played episodes outside it. With --run a server fills one run alone.`, l.Dir)
		if err := l.NoteSharedServer(); err != nil {
			return err
		}
	}
	return l.AddHosted(question, e, h.corpus.Passage)
}

func (l *openRun) countUntouched(e *episode.Episode) {
	if l.untouched++; len(e.Turns) > 0 {
		l.untouched = 0
	} else if l.untouched >= maxUntouchedInARow {
		l.pausedUntil = time.Now().Add(untouchedPause)
	}
}
