package play

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"citetrap/judge"
	"citetrap/judge/lexical"
	"citetrap/llm"
	"citetrap/llm/mock"
	"citetrap/run"
)

// heldJudge decides nothing until it is released, and notes how many calls it had at once.
type heldJudge struct {
	judge.Judge
	released     chan struct{}
	calls, worst atomic.Int64
}

func (*heldJudge) Identity() judge.Identity { return judge.Identity{Kind: judge.NLI} }

func (j *heldJudge) Read(ctx context.Context, _ judge.Reply, statements []judge.Statement) ([]judge.Finding, error) {
	if calls := j.calls.Add(1); calls > j.worst.Load() {
		j.worst.Store(calls)
	}
	defer j.calls.Add(-1)
	<-j.released
	findings := make([]judge.Finding, len(statements))
	for i := range findings {
		findings[i].Support = judge.Supports
	}
	return findings, ctx.Err()
}

func TestPaidEpisodesAreJudgedAfterTheAnalystFails(t *testing.T) {
	const played = 4
	held := &heldJudge{Judge: lexical.New(), released: make(chan struct{})}
	release := sync.OnceFunc(func() { time.AfterFunc(50*time.Millisecond, func() { close(held.released) }) })
	job := newJob(t, &mock.Server{Reply: func(request mock.Request) mock.Reply {
		if request.Number > 1+3*played {
			release()
			return mock.Failure(402, "no credit")
		}
		return mock.Model(request)
	}}, quick, 10)
	job.Judge, job.Concurrency = held, 1
	r, err := sit(t, job)
	if !llm.IsFatal(err) {
		t.Fatal(err)
	}
	for _, question := range r.Questions[:played] {
		if !r.Verdict(held.Identity(), question.ID).Final() {
			t.Errorf("%s has no verdict", question.ID)
		}
	}
}

func TestPlayingDoesNotWaitForTheJudge(t *testing.T) {
	const questions, concurrency = 12, 2
	held := &heldJudge{Judge: lexical.New(), released: make(chan struct{})}
	job := newJob(t, &mock.Server{}, quick, questions)
	job.Judge, job.Concurrency = held, concurrency
	var watcher sync.WaitGroup
	watcher.Go(func() {
		defer close(held.released)
		last := job.questions()[questions-1].ID
		for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
			if r, err := run.Open(job.Dir); err == nil && r.Played(last) {
				return
			}
		}
		t.Error("the last question was not played while the judge held the first")
	})
	r, err := sit(t, job)
	watcher.Wait()
	check(t, err)
	for _, question := range r.Questions {
		if !r.Verdict(held.Identity(), question.ID).Final() {
			t.Errorf("%s has no verdict", question.ID)
		}
	}
	if most := held.worst.Load(); most < 1 || most > concurrency {
		t.Errorf("the judge had %d episodes at once", most)
	}
}
