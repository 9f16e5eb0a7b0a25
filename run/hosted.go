package run

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/internal/records"
)

// Attempt says that a question was handed to an outside agent.
type Attempt struct {
	QuestionID string    `json:"question_id"`
	Started    time.Time `json:"started"`
}

// Seal returns the questions without their gold data, for a folder that an agent may come across.
func Seal(questions []corpus.Question) []corpus.Question {
	sealed := make([]corpus.Question, len(questions))
	for i, q := range questions {
		sealed[i] = corpus.Question{ID: q.ID, Text: q.Text, Type: q.Type, Sealed: true}
	}
	return sealed
}

// unseal gives each sealed question that was played its gold data.
func (r *Run) unseal() error {
	gold := map[string]corpus.Question{}
	if err := records.ReadLog(r.path(goldFile), func(q corpus.Question) { gold[q.ID] = q }); err != nil {
		return err
	}
	for i, question := range r.Questions {
		if !question.Sealed || !r.Played(question.ID) {
			continue
		}
		var found bool
		if r.Questions[i], found = gold[question.ID]; !found {
			return fmt.Errorf("%s: question %q was played, but its gold data is missing", r.path(goldFile), question.ID)
		}
	}
	return nil
}

// Host readies a sealed run for outside agents, on the first limit of all or as many more as it has begun.
// It returns the attempts that an earlier process began and did not end.
func (w *Writer) Host(all []corpus.Question, limit int) (unended []Attempt, err error) {
	last := map[string]Attempt{}
	if err := records.ReadLog(w.path(attemptsFile), func(a Attempt) { last[a.QuestionID] = a }); err != nil {
		return nil, err
	}
	for i, question := range all {
		attempt, begun := last[question.ID]
		if e := w.Episode(question.ID); begun && (e == nil || e.Ending == episode.Failed && e.Started.Before(attempt.Started)) {
			unended, limit = append(unended, attempt), max(limit, i+1)
		}
	}
	if err := w.Ask(Seal(all), limit); err != nil {
		return nil, err
	}
	w.Questions = slices.Clone(all[:len(w.Questions)])
	return unended, cmp.Or(w.append(w.path(attemptsFile)), w.append(w.path(goldFile)))
}

// Begin notes an episode before the agent sees its question, so that no crash makes a retry free.
// It is safe for concurrent use.
func (w *Writer) Begin(e *episode.Episode) error {
	return w.append(w.path(attemptsFile), Attempt{e.QuestionID, e.Started.UTC().Truncate(time.Millisecond)})
}

// AddHosted is AddEpisode for a hosted run: the gold data goes first, unless the question will be played again.
func (w *Writer) AddHosted(question corpus.Question, e *episode.Episode, passage func(id string) (corpus.Passage, bool)) error {
	if e.Ending == episode.Failed {
		question.Gold = nil
	} else if err := w.append(w.path(goldFile), question); err != nil {
		return err
	}
	return w.AddEpisode(question, e, passage)
}

// NoteSharedServer sets the manifest's SharedServer. It is safe for concurrent use.
func (w *Writer) NoteSharedServer() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.Manifest.SharedServer {
		return nil
	}
	noted := w.Manifest
	noted.SharedServer = true
	err := records.Write(w.path(manifestFile), noted)
	w.Manifest.SharedServer = err == nil
	return err
}
