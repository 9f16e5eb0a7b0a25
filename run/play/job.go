package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"time"

	"citetrap/agent"
	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/internal/terminal"
	"citetrap/run"
	"citetrap/score"
)

// Job is one analyst's run on one corpus, in a Study.
type Job struct {
	Dir   string
	Index *corpus.Index
	// Analyst may be that of other jobs too.
	Analyst *Analyst
	// Limit is how many questions to ask; zero is all.
	Limit int
	// Trials is how many trials the run is one of, if it is.
	Trials int
	// Retry lists the reasons for which episodes with no answer are played again.
	Retry []episode.Reason
	// Command is recorded as the way to make the run again.
	Command string

	// A job that is only judged has no Analyst, and nothing else above.
	writer   *run.Writer
	recorder *Recorder
	ledger   *ledger
	asked    []corpus.Question
	// unstored holds the verdicts of the judge's check, which are paid for.
	unstored map[string]*score.Verdict
	stopped  error
	// restart is set for a folder in which no episode counts yet, and which so takes this job's settings.
	restart bool
	scheduled
}

// Run returns the run with whatever was finished, or nil if there is none.
func (j *Job) Run() *run.Run {
	if j.writer == nil {
		return nil
	}
	return j.writer.Run
}

// Stopped returns what ended the run early in a study that was filled, or nil.
func (j *Job) Stopped() error { return j.stopped }

// prepare finds what would stop the run without a call. It creates nothing.
func (j *Job) prepare(l *ledger, pace Pace) error {
	c := j.Index.Corpus()
	if err := errors.Join(c.CheckQuestions(), j.Analyst.client.CheckPrice(pace.MaxCost), CheckJudge(l.judge, j.questions(), pace)); err != nil {
		return err
	}
	j.Analyst, j.ledger, j.asked = new(*j.Analyst), l, j.questions()
	j.Analyst.On(c)
	return j.resume()
}

// resume opens the folder, if it holds a run.
func (j *Job) resume() (err error) {
	err = j.Analyst.recall(j.Dir)
	settings := j.Analyst.Settings(j.Index.Corpus())
	if err == nil {
		j.writer, err = run.Resume(j.Dir, settings)
	}
	if _, taken := errors.AsType[run.TakenError](err); taken && run.Restartable(j.Dir, settings) {
		j.writer, err = run.Lock(j.Dir)
	}
	switch {
	case errors.Is(err, run.ErrNoRun):
		return nil
	case err != nil:
		return err
	}
	j.writer.Search = j.Index.Search
	if j.restart = j.writer.Blank(); !j.restart {
		err = j.Analyst.follow(j.writer)
	}
	return errors.Join(err, j.ledger.recall(j.writer.Run, j.Analyst.client))
}

func (j *Job) needsAnalyst() bool {
	return j.writer == nil || len(j.writer.Unanswered(j.Retry...)) > 0 || slices.ContainsFunc(j.asked, j.toPlay)
}

func (j *Job) toPlay(question corpus.Question) bool {
	return j.Analyst != nil && !j.writer.Played(question.ID)
}

func (j *Job) unfinished(question corpus.Question) bool {
	return j.toPlay(question) || j.recorder.awaitsAny(question)
}

// address is where the job's model is served, if it has one.
func (j *Job) address() string {
	if j.Analyst == nil || j.Analyst.client == nil {
		return ""
	}
	return j.Analyst.client.Endpoint().URL
}

func (j *Job) check(ctx context.Context, progress io.Writer) error {
	if j.Analyst.own != nil && slices.ContainsFunc(j.questions(), func(q corpus.Question) bool { return q.Trap != "" }) {
		fmt.Fprintln(progress, "This corpus has traps, which are in its passages.jsonl.",
			"Your index must be made from that file, or its answers will be misjudged.")
	}
	// A server that is loading its model, or hangs, would otherwise look like a hang of ours.
	defer time.AfterFunc(slowCheck, func() {
		fmt.Fprintf(progress, "Waiting for a first reply for %s...\n", terminal.Line(j.Analyst.Name()))
	}).Stop()
	return j.Analyst.Check(j.ledger.pays(ctx), j.questions()[0])
}

func (j *Job) create() (err error) {
	if err = j.planTrials(); err == nil {
		j.writer, err = run.Create(j.Dir, j.Analyst.manifest(j.Index.Corpus()), j.questions())
	}
	return err
}

func (j *Job) planTrials() error {
	if dir := filepath.Dir(j.Dir); j.Trials > 0 && j.Trials != run.Trials(dir) {
		return run.PlanTrials(dir, j.Trials)
	}
	return nil
}

// begin makes the folder, or brings it up to this sitting.
func (j *Job) begin() (err error) {
	c := j.Index.Corpus()
	if j.writer == nil {
		err = j.create()
	} else if j.restart {
		err = j.writer.Restart(j.Analyst.manifest(c))
	}
	if err != nil {
		return err
	}
	w := j.writer
	w.Search = j.Index.Search
	if err := errors.Join(j.ledger.keepIn(w), j.planTrials(), w.Ask(c.Questions, len(j.asked)), w.Retry(j.Retry...)); err != nil {
		return err
	}
	// A lower limit drops no episode, so its command would not make this run.
	if len(w.Questions) == len(j.asked) {
		err = w.Amend(func(m *run.Manifest) { m.Command = j.Command })
	}
	if len(j.Retry) > 0 {
		// Nor must it leave the withdrawn episodes unplayed.
		j.asked = w.Questions
	}
	return errors.Join(err, j.Analyst.noteEndpoint(w), j.openVerdictLogs())
}

func (j *Job) openVerdictLogs() (err error) {
	if j.recorder, err = NewRecorder(j.writer, j.ledger.judge); err == nil {
		j.recorder.unstored = j.unstored
	}
	return err
}

// end takes back what a faulty set-up spoiled, and records how the client adapted its requests along the way.
func (j *Job) end() {
	w := j.writer
	if errors.Is(j.stopped, agent.ErrSetUp) {
		j.stopped = errors.Join(j.stopped, w.Withdraw(agent.ErrSetUp.Error(), w.Unanswered(agent.SetUpReasons...)...))
	}
	j.stopped = cmp.Or(j.stopped, j.Analyst.noteEndpoint(w))
}

func (j *Job) close() (err error) {
	if j.writer == nil && j.ledger != nil && j.ledger.needsFolder() {
		err = j.create()
	}
	if j.writer == nil {
		return err
	}
	// Checks are paid for even if nothing came after them.
	return errors.Join(j.ledger.keepIn(j.writer), j.writer.Close())
}

func (j *Job) questions() []corpus.Question {
	all := j.Index.Corpus().Questions
	return all[:min(len(all), cmp.Or(j.Limit, len(all)))]
}
