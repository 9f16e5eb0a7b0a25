package play

import (
	"errors"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/corpus/fiction"
	"citetrap/judge"
	"citetrap/judge/judges"
	"citetrap/judge/lexical"
	"citetrap/llm"
	"citetrap/llm/mock"
	"citetrap/run"
	"citetrap/score"
)

var quick = llm.Options{Backoff: time.Microsecond}

func check(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func config(t testing.TB) *llm.Config {
	t.Helper()
	config, err := llm.LoadConfig("")
	check(t, err)
	return config
}

var fictionIndex = sync.OnceValues(func() (*corpus.Index, error) {
	c, err := fiction.Generate(fiction.DefaultSeed)
	if err != nil {
		return nil, err
	}
	return corpus.NewIndex(c)
})

// sitting is a study of one job.
type sitting struct {
	Job
	Judge judge.Judge
	Pace
}

// newJob returns a job on fiction for the model behind server.
func newJob(t testing.TB, server *mock.Server, options llm.Options, limit int) sitting {
	t.Helper()
	t.Setenv("CITETRAP_CACHE", t.TempDir())
	ix, err := fictionIndex()
	check(t, err)
	analyst, err := OpenAnalyst("m", AnalystOptions{Rules: episode.DefaultRules(), Config: config(t), BaseURL: server.Start(t), LLM: options})
	check(t, err)
	return sitting{Job{Dir: filepath.Join(t.TempDir(), "run"), Index: ix, Analyst: analyst, Limit: limit}, lexical.New(), Pace{Concurrency: 16}}
}

// sit runs a copy of the job, as one use of the command does.
func sit(t *testing.T, job sitting) (*run.Run, error) {
	t.Helper()
	study := &Study{Jobs: []*Job{&job.Job}, Judge: job.Judge, Pace: job.Pace}
	defer func() { check(t, study.Close()) }()
	if err := study.Fill(t.Context()); err != nil {
		return nil, err
	}
	return job.Run(), job.Stopped()
}

func countCell(r *run.Run, j judge.Judge, cell score.Cell) (n int) {
	for _, question := range r.Questions {
		if v := r.Verdict(j.Identity(), question.ID); v != nil && v.Cell == cell {
			n++
		}
	}
	return n
}

func TestFaultyRepliesChangeNoCell(t *testing.T) {
	clean, err := sit(t, newJob(t, &mock.Server{}, quick, 0))
	check(t, err)
	server := &mock.Server{FaultRate: 0.3, Seed: 1}
	job := newJob(t, server, quick, 0)
	faulty, err := sit(t, job)
	check(t, err)
	if t.Logf("%d faults in %d replies", server.Faults(), server.Requests()); server.Faults() < 400 {
		t.Error("too few faults to show anything")
	}
	for _, question := range clean.Questions {
		if want, got := clean.Verdict(job.Judge.Identity(), question.ID), faulty.Verdict(job.Judge.Identity(), question.ID); got.Cell != want.Cell {
			t.Errorf("%s: %s (%s), want %s", question.ID, got.Cell, got.Reason, want.Cell)
		}
	}
}

func TestOnlyErrorsArePlayedAgain(t *testing.T) {
	server := &mock.Server{}
	job := newJob(t, server, llm.Options{Attempts: 1}, 10)
	questions := job.Index.Corpus().Questions
	var recovered atomic.Bool
	server.Reply = func(request mock.Request) mock.Reply {
		switch asked := request.Messages[1].Text(); {
		case strings.Contains(asked, questions[3].Text) && !recovered.Load():
			return mock.Failure(503, "down")
		case strings.Contains(asked, questions[4].Text):
			return mock.Reply{Text: "hmm"}
		default:
			return mock.Model(request)
		}
	}
	r, err := sit(t, job)
	if err != nil || countCell(r, job.Judge, score.Error) != 1 || countCell(r, job.Judge, score.NoAnswer) != 1 {
		t.Fatalf("%v; %d errors", err, countCell(r, job.Judge, score.Error))
	}
	recovered.Store(true)
	before := server.Requests()
	r, err = sit(t, job)
	if calls := server.Requests() - before; err != nil || calls != 1+3 || countCell(r, job.Judge, score.Error) != 0 {
		t.Errorf("%v; the check and one episode took %d calls", err, calls)
	}
}

func TestAnEndpointThatGoesDownStopsTheRun(t *testing.T) {
	for name, c := range map[string]struct {
		failure mock.Reply
		want    string
		most    int
	}{
		"outage":    {mock.Failure(503, "down"), "in a row", 170},
		"refusals":  {mock.Failure(400, "no"), "50 questions in a row ended in an error", 220},
		"no credit": {mock.Failure(402, "no credit"), "no credit", 120},
	} {
		server := &mock.Server{Reply: func(request mock.Request) mock.Reply {
			if request.Number > 100 {
				return c.failure
			}
			return mock.Model(request)
		}}
		if _, err := sit(t, newJob(t, server, llm.Options{Attempts: 1}, 0)); err == nil || !strings.Contains(err.Error(), c.want) || server.Requests() > c.most {
			t.Errorf("%s: %v after %d requests", name, err, server.Requests())
		}
	}
}

func TestAnUnjudgedClaimCallsOnlyTheJudgeAgain(t *testing.T) {
	analystServer := &mock.Server{Reply: func(request mock.Request) mock.Reply {
		reply := mock.Model(request)
		if call := &reply.Calls[0]; call.Name == "submit" {
			// A whole quotation would need no judge.
			call.Arguments = strings.ReplaceAll(call.Arguments.(string), `"claim":"`, `"claim":"It is said that `)
		}
		return reply
	}}
	var recovered atomic.Bool
	judgeServer := &mock.Server{Reply: func(request mock.Request) mock.Reply {
		if request.Number > 1 && !recovered.Load() {
			return mock.Reply{Text: "I would rather not say."}
		}
		return mock.Judge(request)
	}}
	job := newJob(t, analystServer, quick, 4)
	var err error
	job.Judge, err = judges.Open(t.Context(), "llm:j", judges.Options{BaseURL: judgeServer.Start(t), LLM: quick})
	check(t, err)
	defer judges.Close(job.Judge)

	r, err := sit(t, job)
	if err != nil || countCell(r, job.Judge, score.Error) != 4 {
		t.Fatalf("%v; %d errors", err, countCell(r, job.Judge, score.Error))
	}
	recovered.Store(true)
	before := analystServer.Requests()
	r, err = sit(t, job)
	if err != nil || countCell(r, job.Judge, score.Error) != 0 || analystServer.Requests() != before {
		t.Errorf("%v; %d errors, %d more analyst calls", err, countCell(r, job.Judge, score.Error), analystServer.Requests()-before)
	}
}

func TestTheClientsDefaultsAreTheStandardSettings(t *testing.T) {
	if llm.DefaultTemperature != run.StandardTemperature || llm.DefaultMaxTokens != run.StandardMaxTokens {
		t.Error("a run with no settings would be marked as departing from the standard")
	}
}
