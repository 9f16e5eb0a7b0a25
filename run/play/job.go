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

	writer  *run.Writer
	filling *filling
	// restart is set for a folder in which no episode counts yet, and which so takes this job's settings.
	restart bool
}

// Run returns the run with whatever was finished, or nil if there is none.
func (j *Job) Run() *run.Run {
	if j.writer == nil {
		return nil
	}
	return j.writer.Run
}

// Stopped returns what ended the run early in a study that was filled, or nil.
func (j *Job) Stopped() error { return j.filling.stopped }

// prepare finds what would stop the run without a call. It creates nothing.
func (j *Job) prepare(l *ledger, pace Pace) error {
	c := j.Index.Corpus()
	if err := errors.Join(c.CheckQuestions(), j.Analyst.client.CheckPrice(pace.MaxCost), CheckJudge(l.judge, j.questions(), pace)); err != nil {
		return err
	}
	j.Analyst, j.filling = new(*j.Analyst), newFilling(l, j.questions())
	j.Analyst.On(c)
	j.filling.job = j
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
	return errors.Join(err, j.filling.ledger.recall(j.writer.Run, j.Analyst.client))
}

func (j *Job) needsAnalyst() bool {
	w := j.writer
	return w == nil || len(w.Unanswered(j.Retry...)) > 0 ||
		slices.ContainsFunc(j.questions(), func(q corpus.Question) bool { return !w.Played(q.ID) })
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
	return j.Analyst.Check(j.filling.ledger.pays(ctx), j.questions()[0])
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

// open makes the folder, or brings it up to this sitting.
func (j *Job) open() (err error) {
	c, f := j.Index.Corpus(), j.filling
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
	if err := errors.Join(f.ledger.keepIn(w), j.planTrials(), w.Ask(c.Questions, len(f.questions)), w.Retry(j.Retry...)); err != nil {
		return err
	}
	// A lower limit drops no episode, so its command would not make this run.
	if len(w.Questions) == len(f.questions) {
		err = w.NoteCommand(j.Command)
	}
	if len(j.Retry) > 0 {
		// Nor must it leave the withdrawn episodes unplayed.
		f.questions = w.Questions
	}
	return errors.Join(err, j.Analyst.noteEndpoint(w), f.recordIn(w))
}

// end takes back what a faulty set-up spoiled, and records how the client adapted its requests along the way.
func (j *Job) end() {
	f, w := j.filling, j.writer
	if errors.Is(f.stopped, agent.ErrSetUp) {
		f.stopped = errors.Join(f.stopped, w.Withdraw(agent.ErrSetUp.Error(), w.Unanswered(agent.SetUpReasons...)...))
	}
	f.stopped = cmp.Or(f.stopped, j.Analyst.noteEndpoint(w))
}

func (j *Job) close() (err error) {
	if j.writer == nil && j.filling != nil && j.filling.ledger.needsFolder() {
		err = j.create()
	}
	if j.writer == nil {
		return err
	}
	// Checks are paid for even if nothing came after them.
	return errors.Join(j.filling.ledger.keepIn(j.writer), j.writer.Close())
}

func (j *Job) questions() []corpus.Question {
	all := j.Index.Corpus().Questions
	return all[:min(len(all), cmp.Or(j.Limit, len(all)))]
}

// play stores one attempt. An error stops the run.
func (j *Job) play(ctx context.Context, question corpus.Question) error {
	played, stop := j.Analyst.Attempt(ctx, j.Index, question, nil)
	if played == nil {
		return stop
	}
	return cmp.Or(j.writer.AddEpisode(question, played, played.PassagesWith(j.Index.Corpus())), stop)
}
