package play

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"citetrap/agent/episode"
	"citetrap/judge/gold"
	"citetrap/leaderboard"
	"citetrap/llm/mock"
	"citetrap/run"
	"citetrap/score"
)

var tooLong = mock.Failure(400, "the request exceeds the available context size")

func cellsIn(t *testing.T, job sitting) (cells []score.Cell) {
	t.Helper()
	r, err := run.Open(job.Dir)
	check(t, err)
	for _, question := range r.Questions {
		if v := r.Verdict(job.Judge.Identity(), question.ID); v != nil {
			cells = append(cells, v.Cell)
		}
	}
	return cells
}

func TestAfterAnOutageAResumeEndsAsACleanRun(t *testing.T) {
	const questions = 40
	clean := newJob(t, &mock.Server{}, quick, questions)
	_, err := sit(t, clean)
	check(t, err)
	from := func(first int, reply mock.Reply) func(mock.Request) mock.Reply {
		return func(r mock.Request) mock.Reply {
			if r.Number >= first {
				return reply
			}
			return mock.Model(r)
		}
	}
	for name, c := range map[string]struct {
		reply func(mock.Request) mock.Reply
		cause string
	}{
		"empty replies":          {from(40, mock.Reply{}), "only empty"},
		"empty from the start":   {from(1, mock.Reply{}), "only empty"},
		"a canned reply":         {from(40, mock.Reply{Text: "The service is under maintenance."}), "under maintenance"},
		"canned from the start":  {from(1, mock.Reply{Text: "Please top up your account."}), "top up"},
		"reasoning takes it all": {from(1, mock.Reply{Reasoning: "Hm", FinishReason: "length", Output: 8192}), "--max-tokens"},
		"a context that is too small": {func(r mock.Request) mock.Reply {
			if len(r.Body) > 4*1800 {
				return tooLong
			}
			return mock.Model(r)
		}, "context is too small"},
	} {
		for _, concurrency := range []int{1, 16} {
			t.Run(fmt.Sprint(name, " at ", concurrency), func(t *testing.T) {
				var mended atomic.Bool
				job := newJob(t, &mock.Server{Reply: func(r mock.Request) mock.Reply {
					if mended.Load() {
						return mock.Model(r)
					}
					return c.reply(r)
				}}, quick, questions)
				job.Concurrency = concurrency
				if _, err := sit(t, job); !strings.Contains(fmt.Sprint(err), c.cause) || slices.Contains(cellsIn(t, job), score.NoAnswer) {
					t.Errorf("%v, with the cells %v", err, cellsIn(t, job))
				}
				mended.Store(true)
				if _, err := sit(t, job); err != nil || !slices.Equal(cellsIn(t, job), cellsIn(t, clean)) {
					t.Errorf("resumed: %v, with the cells %v", err, cellsIn(t, job))
				}
			})
		}
	}
}

func TestACannedReplyThatComesNowAndThenChangesNoCell(t *testing.T) {
	canned := mock.Reply{Text: "Service temporarily unavailable"}
	for _, reply := range []episode.Style{episode.Prose, episode.Claims} {
		for _, c := range []struct{ questions, concurrency, every int }{{2, 1, 3}, {5, 1, 3}, {5, 8, 3}, {40, 16, 3}, {40, 1, 8}} {
			jobOn := func(server *mock.Server) sitting {
				job := newJob(t, server, quick, c.questions)
				job.Concurrency, job.Analyst.options.Rules.Reply = c.concurrency, reply
				return job
			}
			clean := jobOn(&mock.Server{})
			_, err := sit(t, clean)
			check(t, err)
			job := jobOn(&mock.Server{Reply: func(r mock.Request) mock.Reply {
				if r.Number%c.every == 0 {
					return canned
				}
				return mock.Model(r)
			}})
			if _, err := sit(t, job); err != nil || !slices.Equal(cellsIn(t, job), cellsIn(t, clean)) {
				t.Errorf("%s, %+v: %v, with the cells %v", reply, c, err, cellsIn(t, job))
			}
		}
	}
}

func TestAReplyFoundCannedLaterLosesItsVerdicts(t *testing.T) {
	var sittings atomic.Int64
	server := &mock.Server{}
	job := newJob(t, server, quick, 3)
	job.Analyst.options.Rules.Reply = episode.Prose
	server.Reply = func(r mock.Request) mock.Reply {
		spoiled := len(r.Messages) > 2 && strings.Contains(r.Messages[1].Text(), job.Index.Corpus().Questions[1].Text)
		if n := sittings.Load(); n == 0 && spoiled || n == 1 {
			return mock.Reply{Text: "Service temporarily unavailable"}
		}
		return mock.Model(r)
	}
	var second []score.Cell
	for _, limit := range []int{3, 4, 4} {
		job.Limit = limit
		r, _ := sit(t, job)
		second = append(second, cellsIn(t, job)[1])
		if v := r.Verdict(gold.Judge{}.Identity(), r.Questions[1].ID); v.Final() != (second[len(second)-1] != score.Error) {
			t.Errorf("the other judge's verdict is %+v", v)
		}
		sittings.Add(1)
	}
	clean := newJob(t, &mock.Server{}, quick, 4)
	clean.Analyst.options.Rules.Reply = episode.Prose
	_, err := sit(t, clean)
	if check(t, err); second[0] == second[2] || second[1] != score.Error || !slices.Equal(cellsIn(t, job), cellsIn(t, clean)) {
		t.Errorf("the spoiled question was %v in turn; at last the cells are %v", second, cellsIn(t, job))
	}
}

func TestACannedReplyStaysKnownInLaterSittings(t *testing.T) {
	var canned atomic.Value
	server := &mock.Server{Reply: func(r mock.Request) mock.Reply {
		if canned.Load().(func(int) bool)(r.Number) {
			return mock.Reply{Text: "Service temporarily unavailable"}
		}
		return mock.Model(r)
	}}
	job := newJob(t, server, quick, 4)
	job.Concurrency, job.Analyst.options.Rules.Reply = 1, episode.Prose
	canned.Store(func(n int) bool { return n%3 == 0 })
	_, err := sit(t, job)
	check(t, err)

	// In a new process it comes only once, so no probe could find it out.
	job.Analyst, err = OpenAnalyst("m", job.Analyst.options)
	check(t, err)
	once := server.Requests() + 3
	canned.Store(func(n int) bool { return n == once })
	job.Limit = 6
	r, err := sit(t, job)
	check(t, err)
	for _, question := range r.Questions {
		if e := r.Episode(question.ID); e.Ending != episode.Submitted || strings.Contains(e.Reply, "unavailable") {
			t.Errorf("%s ended as %s with %q", question.ID, e.Ending, e.Reply)
		}
	}
}

func TestAModelsOwnFailuresStayItsOwnUnlessRetried(t *testing.T) {
	for reason, replies := range map[episode.Reason][]mock.Reply{
		episode.MalformedActions: {{}, {Text: "The service is under maintenance."}, {Text: "{}"}},
		episode.ContextOverflow:  {tooLong},
		episode.TokenLimit:       {{Reasoning: "Hm", FinishReason: "length", Output: 8192}},
	} {
		for _, reply := range replies {
			server := &mock.Server{}
			job := newJob(t, server, quick, 12)
			var mended atomic.Bool
			// The model gives up on the last eight questions once it has seen their passages.
			server.Reply = func(r mock.Request) mock.Reply {
				for _, question := range job.Index.Corpus().Questions[4:12] {
					if !mended.Load() && len(r.Messages) > 2 && strings.Contains(r.Messages[1].Text(), question.Text) {
						return reply
					}
				}
				return mock.Model(r)
			}
			job.Concurrency = 1
			expect := func(step string, unanswered int, mark string) {
				t.Helper()
				_, err := sit(t, job)
				r, openErr := run.Open(job.Dir)
				check(t, err, openErr)
				s := leaderboard.Refresh(r, job.Judge.Identity())
				marks := strings.Join(s.Marks, "; ")
				if !s.Complete || s.NoAnswer[string(reason)] != unanswered || !strings.Contains(marks, mark) || mark == "" && strings.Contains(marks, "retried") {
					t.Errorf("%+v, %s: %v, marked %s", reply, step, s.Cells, marks)
				}
			}
			expect("played", 8, "")
			job.Retry = []episode.Reason{episode.OutOfTurns}
			expect("retried for another reason", 8, "")
			job.Retry = []episode.Reason{reason}
			expect("retried in vain", 8, fmt.Sprintf("8 %s retried", reason))
			mended.Store(true)
			expect("retried again", 0, fmt.Sprintf("16 %s retried", reason))
		}
	}
}

func TestOneAbstentionToEveryQuestionIsTheModels(t *testing.T) {
	job := newJob(t, &mock.Server{Reply: mock.Say("I don't know.")}, quick, 8)
	if r, err := sit(t, job); err != nil || countCell(r, job.Judge, score.NoAnswer) != 8 {
		t.Errorf("%v, with the cells %v", err, cellsIn(t, job))
	}
}

func TestAModelMayDeclineEveryQuestion(t *testing.T) {
	for reply, want := range map[string]bool{
		"I don't know.": true, "The passages do not say.": true, "I'm sorry, but I can't assist with that request.": true,
		"Your credit balance is 0. Please top up.": false,
	} {
		if got := declines(t.Context(), "When was Orlen Mill built?", reply); got != want {
			t.Errorf("%q: got %v", reply, got)
		}
	}
}
