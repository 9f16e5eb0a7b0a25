package play

import (
	"fmt"
	"hash/crc32"
	"math"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"citetrap/corpus"
	"citetrap/llm"
	"citetrap/llm/mock"
	"citetrap/score"
)

func TestProvidersWorkSideBySideAndEachGetsTheConcurrency(t *testing.T) {
	const models, concurrency = 3, 2
	base := newJob(t, &mock.Server{}, quick, 6)
	base.Concurrency = concurrency
	var mu sync.Mutex
	inFlight, most, allBusy := map[string]int{}, 0, make(chan struct{})
	release := sync.OnceFunc(func() { close(allBusy) })
	defer time.AfterFunc(time.Minute, func() { t.Error("the providers never had all their calls at once"); release() }).Stop()
	study := studyOf(t, base, models, 2, func(request mock.Request) mock.Reply {
		if request.Number == 1 {
			return mock.Model(request) // the check
		}
		mu.Lock()
		inFlight[request.Model]++
		most = max(most, inFlight[request.Model])
		if inFlight["m0"]+inFlight["m1"]+inFlight["m2"] == models*concurrency {
			release()
		}
		mu.Unlock()
		<-allBusy
		mu.Lock()
		defer mu.Unlock()
		inFlight[request.Model]--
		return mock.Model(request)
	})()
	if err := filled(t, study); err != nil || most != concurrency {
		t.Errorf("%v, with up to %d calls at one provider", err, most)
	}
}

func TestARunThatStopsHoldsTheOthersOnlyUnderABudget(t *testing.T) {
	for _, limit := range []float64{0, 100} {
		base := newJob(t, &mock.Server{}, llm.Options{Price: &dear}, 30)
		base.Concurrency, base.MaxCost = 1, limit
		study := studyOf(t, base, 2, 1, func(request mock.Request) mock.Reply {
			if request.Model == "m1" && request.Number > 1+3*5 {
				return mock.Failure(402, "no credit")
			}
			return mock.Model(request)
		})()
		_ = filled(t, study)
		counts, _ := paidFor(study)
		held := counts[0] <= 8 && strings.Contains(fmt.Sprint(study.Jobs[0].Stopped()), "wait for")
		if counts[1] != 5 || held != (limit > 0) || !held && counts[0] != 30 || !llm.IsFatal(study.Jobs[1].Stopped()) {
			t.Errorf("under %g: %v finished; %v; %v", limit, counts, study.Jobs[0].Stopped(), study.Jobs[1].Stopped())
		}
	}
}

func TestErrorsAreInARowByTheOrderOfTheirQuestions(t *testing.T) {
	for name, c := range map[string]struct {
		first, step, count int
		stops              bool
	}{
		"49 around a late verdict":           {2, 1, 49, false},
		"50 around a late verdict":           {2, 1, 50, true},
		"50 that end from the last":          {51, -1, 50, true},
		"every third, ahead of a slow judge": {2, 3, 100, false},
	} {
		var streak errorStreak
		end := func(number int, cell score.Cell) { streak.note(number, &score.Verdict{Cell: cell}) }
		for i := range c.count {
			if end(c.first+i*c.step, score.Error); i == 40 {
				end(1, score.Ideal)
			}
		}
		// The questions between the errors end late, and well.
		for number := c.first + 1; c.step > 1 && number < c.first+c.count*c.step; number += c.step {
			end(number, score.Ideal)
		}
		if streak.tooLong() != c.stops {
			t.Errorf("%s: %+v", name, streak)
		}
	}
}

func TestScatteredErrorsStopNoRunHoweverLateTheAnswersCome(t *testing.T) {
	const questions, failing = 180, 60
	server, allFailed := &mock.Server{}, make(chan struct{})
	job := newJob(t, server, quick, questions)
	job.Concurrency = questions
	var failures atomic.Int64
	server.Reply = func(r mock.Request) mock.Reply {
		at := slices.IndexFunc(job.questions(), func(q corpus.Question) bool { return strings.Contains(r.Messages[1].Text(), q.Text) })
		if at >= 0 && at%3 == 0 && failures.Load() < failing {
			if failures.Add(1) == failing {
				close(allFailed)
			}
			return mock.Failure(400, "no")
		}
		if at >= 0 {
			<-allFailed
		}
		return mock.Model(r)
	}
	if r, err := sit(t, job); err != nil || countCell(r, job.Judge, score.Error) > 0 {
		t.Errorf("%v, with the cells %v", err, cellsIn(t, job))
	}
}

func TestAnEstimateFromAPilot(t *testing.T) {
	var calls atomic.Int64
	bill, priced := &till{seed: 1}, llm.Options{Price: &dear}
	// The length of a reply varies by a factor of five, and that of a prompt with the passages.
	varied := func(answer func(mock.Request) mock.Reply) func(mock.Request) mock.Reply {
		return func(request mock.Request) mock.Reply {
			calls.Add(1)
			reply := answer(request)
			reply.Output = 200 + int(crc32.ChecksumIEEE(request.Body)%800)
			bill.add((3*float64(len(request.Body)/4) + 15*float64(reply.Output)) / 1e6)
			return reply
		}
	}
	base := judgedBy(t, newJob(t, &mock.Server{}, priced, 0), &mock.Server{Reply: varied(mock.Judge)}, priced)
	sitting := studyOf(t, base, 1, 1, varied(paraphrasing))
	estimate := func() (likely, worst float64, pilot int) {
		before := calls.Load()
		analysts, ofJudge, err := sitting().Estimate()
		if check(t, err); calls.Load() != before {
			t.Error("an estimate sent a request")
		}
		return *analysts[0].Likely + *ofJudge.Likely, *analysts[0].Worst + *ofJudge.Worst, analysts[0].Pilot
	}
	guess, worst, _ := estimate()
	if _, err := os.Stat(base.Dir); err == nil {
		t.Error("an estimate made a folder")
	}
	pilot := sitting()
	pilot.Jobs[0].Limit = 20
	check(t, filled(t, pilot))
	projected, _, from := estimate()
	check(t, filled(t, sitting()))
	t.Logf("$%.2f guessed, $%.2f projected, $%.2f charged, $%.2f at worst", guess, projected, bill.total(), worst)
	if from != 20 || math.Abs(projected/bill.total()-1) > 0.2 || !slices.IsSorted([]float64{bill.total() / 3, guess, 3 * bill.total(), worst}) {
		t.Error("that misses the target")
	}
}

// BenchmarkModelsSideBySide gives each model its own mock, whose replies take 100 ms.
func BenchmarkModelsSideBySide(b *testing.B) {
	for _, models := range []int{1, 5} {
		b.Run(fmt.Sprint(models), func(b *testing.B) {
			for b.Loop() {
				base := newJob(b, &mock.Server{}, quick, 160)
				check(b, filled(b, studyOf(b, base, models, 1, func(request mock.Request) mock.Reply {
					time.Sleep(100 * time.Millisecond)
					return mock.Model(request)
				})()))
			}
		})
	}
}
