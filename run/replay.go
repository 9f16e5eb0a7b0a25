package run

import (
	"maps"
	"slices"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/score"
)

// withdrawal names an episode that was taken back. A submitted one has no reason.
type withdrawal struct {
	questionID string
	reason     episode.Reason
}

// outdated reports a verdict on a withdrawn no_answer. Such a verdict holds only the reason, so it is
// right again if the replay ends alike.
func (r *Run) outdated(v *score.Verdict) bool {
	reason := episode.Reason(v.Reason)
	return reason != "" && r.withdrawn[withdrawal{v.QuestionID, reason}] && r.episodes[v.QuestionID].Reason != reason
}

// Answered reports whether the analyst has submitted in any episode.
func (r *Run) Answered() bool {
	return slices.ContainsFunc(r.Questions, func(q corpus.Question) bool {
		e := r.Episode(q.ID)
		return e != nil && e.Ending == episode.Submitted
	})
}

// Blank reports whether no episode counts yet.
func (r *Run) Blank() bool {
	return !slices.ContainsFunc(r.Questions, func(q corpus.Question) bool { return r.Played(q.ID) })
}

// Unanswered returns the episodes that ended with no answer for one of the reasons.
func (r *Run) Unanswered(reasons ...episode.Reason) []*episode.Episode {
	var found []*episode.Episode
	for _, question := range r.Questions {
		if e := r.Episode(question.ID); e != nil && e.Ending == episode.NoAnswer && slices.Contains(reasons, e.Reason) {
			found = append(found, e)
		}
	}
	return found
}

// Withdraw turns episodes into errors, which are played again. They stay in the log. None may be with a judge meanwhile.
func (w *Writer) Withdraw(why string, episodes ...*episode.Episode) error {
	for _, e := range episodes {
		if err := w.takeBackVerdicts(e, why); err != nil {
			return err
		}
		failed := &episode.Episode{QuestionID: e.QuestionID, Ending: episode.Failed, Error: why, Withdraws: true}
		if err := w.AddEpisode(corpus.Question{}, failed, nil); err != nil {
			return err
		}
	}
	return nil
}

// takeBackVerdicts follows every judge's verdict on a submission with an error, since nothing else tells it from one on the replay.
func (w *Writer) takeBackVerdicts(e *episode.Episode, why string) error {
	for _, identity := range w.Judges {
		if e.Ending != episode.Submitted || w.Verdict(identity, e.QuestionID) == nil {
			continue
		}
		if err := w.AddVerdict(identity, &score.Verdict{QuestionID: e.QuestionID, Cell: score.Error, Reason: why}); err != nil {
			return err
		}
	}
	return nil
}

// Retry is Withdraw at the user's wish. It first marks the run, since a second try flatters a model.
func (w *Writer) Retry(reasons ...episode.Reason) error {
	unanswered, retried := w.Unanswered(reasons...), map[episode.Reason]int{}
	maps.Copy(retried, w.Manifest.Retried)
	for _, e := range unanswered {
		retried[e.Reason]++
	}
	if err := w.Amend(func(m *Manifest) { m.Retried = retried }); err != nil {
		return err
	}
	return w.Withdraw("it had no answer, and is to be played again", unanswered...)
}

// Restart gives a Blank run another manifest, so that a faulty set-up can be mended in place.
func (w *Writer) Restart(manifest Manifest) error {
	manifest.Format, manifest.Version, manifest.Created, manifest.Retried = Format, Version, w.Manifest.Created, w.Manifest.Retried
	return w.Amend(func(m *Manifest) { *m = manifest })
}

// Restartable reports whether dir holds a Blank run of the same model on the same corpus.
func Restartable(dir string, wanted Settings) bool {
	r, err := Open(dir)
	if err != nil {
		return false
	}
	have := r.Manifest.Settings
	// A pipeline is named after its address, which may be what was wrong.
	return r.Blank() && (have.Model == wanted.Model || have.Origin == Pipeline) && have.Origin == wanted.Origin && have.Corpus.Digest == wanted.Corpus.Digest
}
