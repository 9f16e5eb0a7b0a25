package play

import (
	"errors"
	"flag"
	"fmt"
	"hash/fnv"
	"io/fs"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"citetrap/internal/spend"
	"citetrap/judge/judges"
	"citetrap/llm"
	"citetrap/llm/mock"
	"citetrap/run"
)

var dear = spend.Price{Input: 3, Output: 15}

// till is a provider's own account of what it charged.
type till struct {
	mu      sync.Mutex
	seed    uint64
	charged float64
}

func (b *till) add(dollars float64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.charged += dollars
}

func (b *till) total() float64 {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.charged
}

// charging makes replies of 80 to 8,000 tokens, as the seed and the request decide.
func (b *till) charging(answer func(mock.Request) mock.Reply) func(mock.Request) mock.Reply {
	return func(request mock.Request) mock.Reply {
		hash := fnv.New64a()
		hash.Write(request.Body)
		reply := answer(request)
		reply.Input, reply.Output = len(request.Body)/4, int(80*math.Pow(100, rand.New(rand.NewPCG(hash.Sum64(), b.seed)).Float64()))
		b.add((3*float64(reply.Input) + 15*float64(reply.Output)) / 1e6)
		time.Sleep(time.Duration(reply.Output) * 200 * time.Nanosecond)
		return reply
	}
}

// paraphrasing is the mock's analyst with claims that need a judge.
func paraphrasing(request mock.Request) mock.Reply {
	reply := mock.Model(request)
	reply.Calls[0].Arguments = strings.ReplaceAll(reply.Calls[0].Arguments.(string), `"claim":"`, `"claim":"It is said that `)
	return reply
}

func judgedBy(t *testing.T, job sitting, server *mock.Server, options llm.Options) sitting {
	t.Helper()
	var err error
	job.Judge, err = judges.Open(t.Context(), "llm:j", judges.Options{BaseURL: server.Start(t), LLM: options})
	check(t, err)
	return job
}

func rejudge(t *testing.T, job sitting) error {
	t.Helper()
	w, err := run.Lock(job.Dir)
	check(t, err)
	defer w.Close()
	return Judge(t.Context(), w, job.Judge, job.Pace)
}

var seeds = flag.Int("seeds", 3, "how many seeded tries the test of the budget makes")

// studyOf returns a sitting of models, each at its own mock, on one corpus and in as many trials.
func studyOf(t testing.TB, base sitting, models, trials int, reply func(mock.Request) mock.Reply) func() *Study {
	t.Helper()
	var addresses []string
	for range models {
		addresses = append(addresses, (&mock.Server{Reply: reply}).Start(t))
	}
	return func() *Study {
		study := &Study{Judge: base.Judge, Pace: base.Pace}
		for m, address := range addresses {
			options := base.Analyst.options
			options.BaseURL = address
			analyst, err := OpenAnalyst(fmt.Sprint("m", m), options)
			check(t, err)
			for trial := range trials {
				dir := run.TrialDir(filepath.Join(base.Dir, analyst.Name()), trial+1)
				study.Jobs = append(study.Jobs, &Job{Dir: dir, Index: base.Index, Analyst: analyst, Limit: base.Limit, Trials: trials})
			}
		}
		return study
	}
}

// filled fills and closes a study, and returns all that stopped it.
func filled(t testing.TB, study *Study) error {
	t.Helper()
	defer func() { check(t, study.Close()) }()
	err := study.Fill(t.Context())
	for i := 0; i < len(study.Jobs) && err == nil; i++ {
		err = study.Jobs[i].Stopped()
	}
	return err
}

// paidFor returns how many questions each run has finished, and what they all cost.
func paidFor(study *Study) (counts []int, dollars float64) {
	for _, job := range study.Jobs {
		r, n := job.Run(), 0
		for _, question := range r.Questions {
			if v := r.Verdict(study.Judge.Identity(), question.ID); v.Final() {
				n, dollars = n+1, dollars+v.Usage.Dollars()+r.Episode(question.ID).Usage.Dollars()
			}
		}
		counts = append(counts, n)
	}
	return counts, dollars
}

func TestTheBudgetIsABoundAndMostOfItFinishesEpisodes(t *testing.T) {
	const limit = 5
	priced, least := llm.Options{Price: &dear}, 1.0
	for seed := range *seeds {
		// The shapes and concurrencies are 4 and 3, so that every pair comes up.
		shape, concurrency := [][2]int{{5, 1}, {1, 1}, {2, 3}, {1, 4}}[seed%4], []int{1, 256, 256}[seed%3]
		bill := &till{seed: uint64(seed)}
		base := judgedBy(t, newJob(t, &mock.Server{}, priced, 100), &mock.Server{Reply: bill.charging(mock.Judge)}, priced)
		base.Concurrency, base.MaxCost = concurrency, limit
		sitting := studyOf(t, base, shape[0], shape[1], bill.charging(paraphrasing))
		study := sitting()
		err := filled(t, study)
		counts, finished := paidFor(study)
		if least = min(least, finished/limit); !errors.Is(err, spend.ErrBudget) || bill.total() > limit || finished < 0.8*limit ||
			slices.Max(counts)-slices.Min(counts) > 1 {
			t.Errorf("seed %d: $%.2f charged, $%.2f of it for %v finished episodes (%v)", seed, bill.total(), finished, counts, err)
		}
		for range 3 {
			err = filled(t, sitting())
		}
		recorded := 0.0
		for _, job := range study.Jobs {
			charged, err := run.Charged(job.Dir)
			check(t, err)
			recorded += charged[run.AnalystPayer] + charged[run.LogName(base.Judge.Identity())]
		}
		if !errors.Is(err, spend.ErrBudget) || bill.total() > limit || math.Abs(recorded-bill.total()) > 1e-6 {
			t.Errorf("seed %d: after three more sittings $%f is charged and $%f recorded (%v)", seed, bill.total(), recorded, err)
		}
	}
	t.Logf("in %d tries, at least %.1f%% of the budget finished episodes", *seeds, 100*least)
}

func TestSpoiledRepliesCannotPassTheBudget(t *testing.T) {
	const search = `"choices":[{"message":{"tool_calls":[{"id":"a","function":{"name":"search","arguments":"{\"query\":\"mill\"}"}}]}}]`
	for name, c := range map[string]struct {
		reply mock.Reply
		times float64
	}{
		"cut short":  {mock.Reply{Body: `{"choices":[{"mess`}, 1},
		"cut off":    {mock.Reply{Text: "Hm", Cut: true}, 1},
		"a 504":      {mock.Failure(504, "Timed out."), 1},
		"no usage":   {mock.Reply{Body: "{" + search + "}"}, 1},
		"a priority": {mock.Reply{Body: `{"service_tier":"priority","usage":{"prompt_tokens":1,"completion_tokens":1000},` + search + "}"}, 2},
	} {
		for _, concurrency := range []int{1, 256} {
			// Every reply costs its worst case, of ten cents.
			bill := &till{}
			base := newJob(t, &mock.Server{}, llm.Options{Price: &spend.Price{Output: 100}, MaxTokens: 1000, Backoff: quick.Backoff}, 30)
			base.Concurrency, base.MaxCost = concurrency, 4
			sitting := studyOf(t, base, 2, 1, func(request mock.Request) mock.Reply {
				if request.Number%2 == 0 || c.times > 1 {
					bill.add(0.1 * c.times)
					return c.reply
				}
				bill.add(0.1)
				reply := mock.Model(request)
				reply.Output = 1000
				return reply
			})
			for range 3 {
				if err := filled(t, sitting()); !errors.Is(err, spend.ErrBudget) || bill.total() > 4+1e-9 || bill.total() < 3.5 {
					t.Errorf("%s at concurrency %d: $%.2f is charged (%v)", name, concurrency, bill.total(), err)
				}
			}
		}
	}
}

func TestChecksCountThoughNoRunBegins(t *testing.T) {
	bill := &till{}
	base := newJob(t, &mock.Server{}, llm.Options{Price: &spend.Price{Output: 100}, MaxTokens: 1000}, 5)
	base.MaxCost = 0.35
	sitting := studyOf(t, base, 5, 1, func(request mock.Request) mock.Reply {
		bill.add(0.1)
		return mock.Reply{Calls: mock.Model(request).Calls, Output: 1000}
	})
	for range 4 {
		if err := filled(t, sitting()); !errors.Is(err, spend.ErrBudget) || bill.total() > 0.35 || bill.total() == 0 {
			t.Errorf("$%.2f is charged (%v)", bill.total(), err)
		}
	}
}

func TestJudgingSeveralRunsKeepsToOneBudget(t *testing.T) {
	for _, concurrency := range []int{1, 256} {
		base := newJob(t, &mock.Server{}, quick, 60)
		// Each run has claims of its own, or the judge's cache would answer for all.
		study := studyOf(t, base, 4, 1, func(request mock.Request) mock.Reply {
			reply := paraphrasing(request)
			reply.Calls[0].Arguments = strings.ReplaceAll(reply.Calls[0].Arguments.(string), "is said", "is said by "+request.Model)
			return reply
		})()
		check(t, filled(t, study))
		bill := &till{}
		study.Judge = judgedBy(t, base, &mock.Server{Reply: bill.charging(mock.Judge)}, llm.Options{Price: &dear}).Judge
		for range 3 {
			var runs []*run.Writer
			for _, job := range study.Jobs {
				var err error
				job.writer, err = run.Lock(job.Dir)
				check(t, err)
				runs = append(runs, job.writer)
			}
			stopped := JudgeTogether(t.Context(), runs, study.Judge, Pace{Concurrency: concurrency, MaxCost: 2}, nil)
			check(t, study.Close())
			counts, _ := paidFor(study)
			if !errors.Is(stopped[0], spend.ErrBudget) || bill.total() > 2 || bill.total() < 1.6 || slices.Max(counts)-slices.Min(counts) > 1 {
				t.Errorf("$%.2f is charged for %v verdicts: %v", bill.total(), counts, stopped)
			}
		}
	}
}

func TestACallIsOnRecordBeforeItIsSent(t *testing.T) {
	server := &mock.Server{}
	job := newJob(t, server, llm.Options{Price: &spend.Price{Output: 1000}, MaxTokens: 1000}, 1)
	job.MaxCost = 10
	server.Reply = func(request mock.Request) mock.Reply {
		// This is what a kill would leave.
		if charged, err := run.Charged(job.Dir); request.Number > 1 && (err != nil || charged[run.AnalystPayer] < 1) {
			t.Errorf("during call %d the record holds %v (%v)", request.Number, charged, err)
		}
		return mock.Model(request)
	}
	_, err := sit(t, job)
	check(t, err)
}

func TestAJudgeThatIsAlwaysCutOffStopsEarly(t *testing.T) {
	for _, concurrency := range []int{1, 8, 256} {
		for _, text := range []string{"", `{"reason":"The passage`} {
			server := &mock.Server{Reply: mock.Sequence(mock.Reply{Text: text, FinishReason: "length"})}
			job := judgedBy(t, newJob(t, &mock.Server{Reply: paraphrasing}, quick, 0), server, quick)
			job.Concurrency = concurrency
			if _, err := sit(t, job); !strings.Contains(fmt.Sprint(err), "--judge-max-tokens") || server.Requests() > 15 {
				t.Errorf("at concurrency %d, after %d calls: %v", concurrency, server.Requests(), err)
			}
		}
	}
}

func TestAJudgeThatCannotWorkChangesNothing(t *testing.T) {
	job := newJob(t, &mock.Server{Reply: paraphrasing}, llm.Options{Price: &spend.Price{}}, 20)
	_, err := sit(t, job)
	check(t, err)
	files := func() map[string]string {
		found, dir := map[string]string{}, os.DirFS(job.Dir)
		check(t, fs.WalkDir(dir, ".", func(path string, _ fs.DirEntry, err error) error {
			content, _ := fs.ReadFile(dir, path)
			found[path] = string(content)
			return err
		}))
		return found
	}
	before := files()
	for name, reply := range map[string]mock.Reply{
		"a wrong key": mock.Failure(401, "Incorrect API key."), "a refusal": mock.Failure(400, "No."), "cut off": {FinishReason: "length"},
	} {
		options := llm.Options{Price: &dear}
		if reply.Status == 0 {
			// These calls would be charged, and rightly recorded.
			options.Price = &spend.Price{}
		}
		again := judgedBy(t, job, &mock.Server{Reply: mock.Sequence(reply)}, options)
		again.MaxCost = 5
		_, byRun := sit(t, again)
		if byJudge := rejudge(t, again); byRun == nil || byJudge == nil || !maps.Equal(files(), before) {
			t.Errorf("%s: the folder changed, or an error is missing: %v; %v", name, byRun, byJudge)
		}
	}
}
