package play

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"citetrap/corpus"
	"citetrap/internal/spend"
	"citetrap/run"
	"citetrap/score"
)

// maxErrorsInARow stops a run whose endpoint answers but never usably. The client notices one that is down.
const maxErrorsInARow = 50

// scheduled is what a schedule keeps for each job.
type scheduled struct {
	queue chan task
	// A failure of the analyst ends only playing, so that the episodes that are paid for still get their verdicts.
	playing, judging  context.Context
	stopPlaying, stop context.CancelCauseFunc

	// The rest belongs to the schedule's goroutine. open holds the questions that wait for a worker, or have one.
	open     map[string]bool
	finished int
	streak   errorStreak
	// cannedKnown is how many canned replies all the stored episodes have been searched for.
	cannedKnown int
}

// task is one question of one run. Tasks are numbered in the order in which they are queued.
type task struct {
	*Job
	question corpus.Question
	number   int

	// The worker fills in the rest, and leaves verdict nil if the work was stopped.
	verdict *score.Verdict
	// spent is the analyst's usage and the judge's together.
	spent spend.Usage
	// took is the longer of playing and judging, since the two overlap across questions.
	took time.Duration
}

// play stores one attempt, unless the question has one. An error stops the run.
func (t *task) play() error {
	if !t.toPlay(t.question) {
		return nil
	}
	started := time.Now()
	played, stop := t.Analyst.Attempt(t.playing, t.Index, t.question, nil)
	if played == nil {
		return stop
	}
	t.spent, t.took = played.Usage, time.Since(started)
	return cmp.Or(t.writer.AddEpisode(t.question, played, played.PassagesWith(t.Index.Corpus())), stop)
}

func (t *task) judge() (err error) {
	started := time.Now()
	if t.verdict, err = t.recorder.Judge(t.judging, t.question); err == nil {
		t.spent.Add(t.verdict.Usage)
		t.took = max(t.took, time.Since(started))
	}
	return err
}

// errorStreak counts errors in a row by the order in which their questions began,
// since a failure is known at once and a verdict may come much later.
type errorStreak struct {
	// lastGood is the number of the latest task that ended well, and failed holds the later ones that did not.
	lastGood   int
	failed     []int
	lastReason string
}

func (s *errorStreak) note(number int, verdict *score.Verdict) {
	if verdict.Cell == score.Error && verdict.Reason != score.TextAbsent {
		s.failed, s.lastReason = append(s.failed, number), verdict.Reason
	} else {
		s.lastGood = max(s.lastGood, number)
	}
	s.failed = slices.DeleteFunc(s.failed, func(failed int) bool { return failed < s.lastGood })
}

// tooLong reports errors enough to stop the run, unless a question that is still open ends well.
func (s *errorStreak) tooLong() bool { return len(s.failed) >= maxErrorsInARow }

// withdrawCanned takes back the episodes that hold a canned reply: among those that just ended or, if one was found since, among all.
func (j *Job) withdrawCanned(ended ...corpus.Question) {
	if j.Analyst == nil || j.Analyst.canned == nil {
		return
	}
	w, canned := j.writer, j.Analyst.canned
	if known := canned.Known(); len(known) > j.cannedKnown {
		j.cannedKnown, ended = len(known), w.Questions
		if err := w.Amend(func(m *run.Manifest) { m.CannedReplies = known }); err != nil {
			j.stop(err)
		}
	}
	for _, question := range ended {
		if j.cannedKnown == 0 || j.open[question.ID] || !w.Played(question.ID) {
			continue
		}
		if said := canned.In(w.Episode(question.ID)); said != "" {
			why := fmt.Sprintf("the endpoint gives one reply to different questions: %.200q", said)
			if err := w.Withdraw(why, w.Episode(question.ID)); err != nil {
				j.stop(err)
			}
		}
	}
}
