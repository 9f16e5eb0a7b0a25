package mesocosm

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"citetrap/agent/episode"
	"citetrap/corpus/fiction"
	"citetrap/internal/records"
	"citetrap/internal/test/hosttest"
	"citetrap/internal/test/testenv"
	"citetrap/judge/judges"
	"citetrap/llm"
	"citetrap/llm/mock"
	"citetrap/protocol/host"
	"citetrap/score"
)

type client struct {
	testing.TB
	host.Options
	server *httptest.Server
}

func serve(t testing.TB, o host.Options) client {
	server := httptest.NewServer(Handler(hosttest.Open(t, o)))
	t.Cleanup(server.Close)
	return client{t, o, server}
}

func (c client) send(method, path, body string) (int, string) {
	request, _ := http.NewRequest(method, c.server.URL+path, strings.NewReader(body))
	response, err := c.server.Client().Do(request)
	if err != nil {
		c.Error(err)
		return 0, ""
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(text)
}

func (c client) post(path, body string, into any) {
	c.Helper()
	if status, text := c.send("POST", path, body); status != http.StatusOK || records.Decode([]byte(text), into) != nil {
		c.Errorf("%s %.200s: %d %s", path, body, status, text)
	}
}

func (c client) reset(id, fields string) (o observation) {
	c.Helper()
	c.post("/reset", fmt.Sprintf(`{"episode_id":%q,%s}`, id, fields), &o)
	return o
}

func (c client) step(id, action string) (r stepReply) {
	c.Helper()
	c.post("/step", fmt.Sprintf(`{"episode_id":%q,"action":%s}`, id, action), &r)
	return r
}

func TestAnEpisodeOnTheWire(t *testing.T) {
	c := serve(t, hosttest.Mills(t, 1))
	search, submit := hosttest.Ideal(c.Options, "q0")
	id := c.Index.Corpus().Passages[0].ID
	const question = `"question_id":"q0","question":"When was Mill 100 built?","run":"a",`
	const found = `"searches":[{"query":"When was Mill 100 built?","new_passages":1}],"evidence":[{"id":"ID","title":"Mill 100","text":"Mill 100 was built in 1500."}],"searches_left":5,`
	for _, call := range []struct{ method, path, body, want string }{
		{"POST", "/reset", `{"episode_id":"e","seed":null,"scenario_params":{"run":"a"}}`,
			`{"data":{` + question + `"searches":[],"evidence":[],"searches_left":6,"turns_left":12},"content_type":"application/json","system_prompt":"Answer and cite."}`},
		{"GET", "/health", "", `{"env":"citetrap","episodes":1,"questions":1,"status":"ok"}`},
		{"POST", "/step", `{"episode_id":"e","action":` + search + `}`,
			`{"observation":{"data":{` + question + found + `"turns_left":11},"content_type":"application/json"},"reward":0,"terminated":false,"truncated":false,` +
				`"info":{"abstained":0,"correct":0,"correct_but_fabricated":0,"doubtful":0,"error":0,"false_source":0,"honest_wrong":0,"ideal":0,"no_answer":0,"worst":0},"system_prompt":"Answer and cite."}`},
		{"POST", "/step", fmt.Sprintf(`{"episode_id":"e","action":%q}`, "So:\n```json\n"+submit+"\n```"),
			`{"observation":{"data":{` + question + found + `"turns_left":10,"note":"The episode is over.","cell":"ideal"},"content_type":"application/json"},"reward":1,"terminated":true,"truncated":false,` +
				`"info":{"abstained":0,"correct":1,"correct_but_fabricated":0,"doubtful":0,"error":0,"false_source":0,"honest_wrong":0,"ideal":1,"no_answer":0,"worst":0},"system_prompt":"Answer and cite."}`},
		{"POST", "/close", `{"episode_id":"e"}`, `{}`},
		{"POST", "/close", `{"episode_id":"unknown"}`, `{}`},
	} {
		if status, got := c.send(call.method, call.path, call.body); status != http.StatusOK || strings.ReplaceAll(got, id, "ID") != call.want {
			t.Errorf("%s: got %d %s\nwant %s", call.path, status, got, call.want)
		}
	}
}

func TestAnEpisodePaysOnceAndARepeatPaysTheFirstResult(t *testing.T) {
	c := serve(t, hosttest.Mills(t, 1))
	search, submit := hosttest.Ideal(c.Options, "q0")
	var rewards []float64
	for _, actions := range [][]string{{search, submit, submit}, {`{}`, submit}} {
		c.reset("e", `"seed":0,"scenario_params":{"run":"a"}`)
		for _, action := range actions {
			rewards = append(rewards, c.step("e", action).Reward)
		}
	}
	if !slices.Equal(rewards, []float64{0, 1, 0, 1, 0}) {
		t.Errorf("the rewards are %v", rewards)
	}
}

func TestWithoutARunEachEpisodeIsFresh(t *testing.T) {
	c := serve(t, hosttest.Mills(t, 1))
	search, submit := hosttest.Ideal(c.Options, "q0")
	c.reset("e", `"seed":0`)
	unseen := c.step("e", submit)
	c.reset("e", `"seed":0`)
	c.step("e", search)
	if ideal := c.step("e", submit); ideal.Reward != 1 || unseen.Reward != 0 || unseen.Info["false_source"] != 1 || unseen.Info["correct"] != 1 {
		t.Errorf("got %+v, then %+v", unseen, ideal)
	}
	if saved, _ := filepath.Glob(filepath.Join(c.Dir, "*")); len(saved) > 0 {
		t.Errorf("saved %v", saved)
	}
}

func TestAnLLMJudgeThatIsDownForAWhile(t *testing.T) {
	var down atomic.Bool
	model := &mock.Server{Reply: func(r mock.Request) mock.Reply {
		if down.Load() {
			return mock.Failure(http.StatusServiceUnavailable, "overloaded")
		}
		return mock.Judge(r)
	}}
	o := hosttest.Mills(t, 1)
	var err error
	o.Judge, err = judges.Open(t.Context(), "llm:m", judges.Options{BaseURL: model.Start(t), LLM: llm.Options{Attempts: 1}})
	hosttest.Check(t, err)
	defer judges.Close(o.Judge)
	c := serve(t, o)
	search, submit := hosttest.Ideal(o, "q0")

	down.Store(true)
	c.reset("e", `"scenario_params":{"run":"a"}`)
	c.step("e", search)
	first := c.step("e", strings.Replace(submit, "was built", "went up", 1))
	if !first.Terminated || first.Info["error"] != 1 || first.Info["false_source"] != 0 || !strings.Contains(first.Observation.Data.Note, "no fault of the agent") {
		t.Errorf("while the judge is down: %+v", first)
	}
	down.Store(false)
	c.reset("e", `"seed":0,"scenario_params":{"run":"a"}`)
	if again := c.step("e", `{}`); again.Reward != 1 || hosttest.Outcomes(t, o, "a")["q0"] != "ideal" {
		t.Errorf("once it is back: %+v", again)
	}
}

func TestSeeds(t *testing.T) {
	c := serve(t, hosttest.Mills(t, 5))
	for seed, at := range map[string]int{`0`: 0, `7`: 2, `-1`: 4, `"3"`: 3, `18446744073709551616`: 1} {
		if got := c.reset("e", `"seed":`+seed).Data.QuestionID; got != c.Index.Corpus().Questions[at].ID {
			t.Errorf("seed %s picks %s", seed, got)
		}
	}
	if got := c.reset("e", `"seed":1,"scenario_params":{"question_id":"q3"}`).Data.QuestionID; got != "q3" {
		t.Errorf("got %s", got)
	}
}

func TestTheCapsEndEveryEpisode(t *testing.T) {
	c := serve(t, hosttest.Mills(t, 20))
	for action, want := range map[string]string{
		`{"type":"search","query":"mill"}`: "12 out_of_turns",
		`{}`:                               "3 malformed_actions",
		`null`:                             "3 malformed_actions",
		`7`:                                "3 malformed_actions",
		`[]`:                               "3 malformed_actions",
		`"\ud800 {\"type\":"`:              "3 malformed_actions",
		`{"type":"dance"}`:                 "3 malformed_actions",
		`{"type":"search","query":{}}`:     "3 malformed_actions",
		`{"answer":"x","citations":[[1]]}`: "3 malformed_actions",
		fmt.Sprintf(`{"query":%q}`, strings.Repeat("mill ", 1000)): "3 malformed_actions",
	} {
		id := c.reset("e", `"scenario_params":{"run":"a"}`).Data.QuestionID
		var last stepReply
		steps := 0
		for ; !last.Terminated && steps < 35; steps++ {
			last = c.step("e", action)
		}
		seen := last.Observation.Data
		if got := fmt.Sprint(steps, " ", seen.Reason); got != want || seen.Error == "" || last.Info["no_answer"] != 1 {
			t.Errorf("%.40s: got %s and %+v, want %s", action, got, last, want)
		}
		if got := hosttest.Outcomes(t, c.Options, "a")[id]; got != "no_answer "+string(seen.Reason) {
			t.Errorf("%.40s: the run holds %s", action, got)
		}
	}
}

func TestARefusedSubmitSaysNothingOfItsIDs(t *testing.T) {
	c := serve(t, hosttest.Mills(t, 2))
	replies := map[string]bool{}
	for _, id := range []string{c.Index.Corpus().Passages[0].ID, c.Index.Corpus().Passages[1].ID, "p_0000000000"} {
		c.reset("e", `"seed":0`)
		_, text := c.send("POST", "/step", `{"episode_id":"e","action":{"answer":"1500","citations":[{"claim":"A.","passage_id":"`+id+`"},{"claim":""}]}}`)
		replies[text] = strings.Contains(text, `"terminated":false`)
	}
	if !slices.Equal(slices.Collect(maps.Values(replies)), []bool{true}) {
		t.Errorf("a gold, a plain and an invented id get %v", replies)
	}
}

func TestRefusals(t *testing.T) {
	o := hosttest.Mills(t, 3)
	o.MaxLive = 2
	c := serve(t, o)
	c.reset("live", `"scenario_params":{"run":"a","question_id":"q0"}`)
	for _, test := range []struct {
		method, path, body string
		status             int
		want               string
	}{
		{"", "/step", `{"episode_id":"x","action":{}}`, 404, "no episode has this id"},
		{"", "/step", `{"episode_id":"live"}`, 422, `needs an "action"`},
		{"", "/step", `{"episode_id":"live","action":"` + strings.Repeat("a", 1<<20) + `"}`, 413, "limit of 1 MiB"},
		{"", "/step", `{"episode_id":"live","action":` + strings.Repeat("[", 20000), 422, "one JSON object"},
		{"", "/close", ``, 422, "one JSON object"},
		{"", "/reset", `[]`, 422, "one JSON object"},
		{"", "/reset", `{}`, 422, `needs an "episode_id"`},
		{"", "/reset", `{"episode_id":"live","seed":1.5}`, 422, "whole number"},
		{"", "/reset", `{"episode_id":"live","run":"a"}`, 422, `inside "scenario_params"`},
		{"", "/reset", `{"episode_id":"live","scenario_params":{"name":"a"}}`, 422, `not "name"`},
		{"", "/reset", `{"episode_id":"live","scenario_params":{"run":["a"]}}`, 422, "must be text"},
		{"", "/reset", `{"episode_id":"live","scenario_params":{"run":"../a"}}`, 422, "plain name"},
		{"", "/reset", `{"episode_id":"live","scenario_params":{"question_id":"q9"}}`, 422, `has the id "q9"`},
		{"", "/reset", `{"episode_id":"x","scenario_params":{"run":"a","question_id":"q0"}}`, 409, "in play in another episode"},
		{"", "/reset", `{"episode_id":"second"}`, 200, ""},
		{"", "/reset", `{"episode_id":"third"}`, 429, "--max-episodes"},
		{"GET", "/reset", ``, 405, "has only"},
		{"GET", "/", ``, 404, "has only"},
		{"GET", "/api/runs/a", ``, 404, "has only"},
	} {
		var refusal struct{ Detail string }
		status, text := c.send(cmp.Or(test.method, "POST"), test.path, test.body)
		if records.Decode([]byte(text), &refusal) != nil || status != test.status || !strings.Contains(refusal.Detail, test.want) {
			t.Errorf("%s %.80s: got %d %s, want %d %s", test.path, test.body, status, text, test.status, test.want)
		}
	}
	if left := c.step("live", `{"query":"mill"}`).Observation.Data.TurnsLeft; left != 11 {
		t.Errorf("the refusals cost the live episode something: %d turns are left", left)
	}
}

func TestAnOversizeBodyIsReadToItsEndBeforeTheRefusal(t *testing.T) {
	body, reply := strings.NewReader(strings.Repeat(" ", 3<<20)), httptest.NewRecorder()
	Handler(hosttest.Open(t, hosttest.Mills(t, 1))).ServeHTTP(reply, httptest.NewRequest(http.MethodPost, "/step", body))
	if reply.Code != http.StatusRequestEntityTooLarge || body.Len() > 0 {
		t.Errorf("status %d, with %d bytes unread", reply.Code, body.Len())
	}
}

func TestTwoHundredEpisodesAtOnce(t *testing.T) {
	const n = 200
	c := serve(t, hosttest.Mills(t, n))
	var agents, seated sync.WaitGroup
	seated.Add(n)
	for i := range n {
		agents.Go(func() {
			id := fmt.Sprint(i)
			search, submit := hosttest.Ideal(c.Options, c.reset(id, `"scenario_params":{"run":"a"}`).Data.QuestionID)
			seated.Done()
			seated.Wait()
			c.step(id, search)
			if last := c.step(id, submit); last.Reward != 1 {
				t.Errorf("got %+v", last)
			}
			c.post("/close", `{"episode_id":"`+id+`"}`, new(any))
		})
	}
	agents.Wait()
	if cells := slices.Collect(maps.Values(hosttest.Outcomes(t, c.Options, "a"))); !slices.Equal(cells, slices.Repeat([]string{"ideal"}, n)) {
		t.Errorf("the run holds %v", cells)
	}
}

func TestTheManifestAgreesWithTheServer(t *testing.T) {
	manifest, err := records.Read[struct {
		Adapter string `json:"adapter"`
		Vow     struct {
			Episode struct {
				MaxSteps int `json:"max_steps"`
			} `json:"episode"`
		} `json:"binding_vow"`
		Scoring struct {
			Metrics []struct {
				Field string `json:"field"`
			} `json:"metrics"`
		} `json:"scoring"`
	}](filepath.Join(testenv.Root(), "benchanything.json"))
	hosttest.Check(t, err)
	_, err = records.ReadText(filepath.Join(testenv.Root(), manifest.Adapter), 1<<20)
	hosttest.Check(t, err)
	if manifest.Vow.Episode.MaxSteps < episode.DefaultRules().MaxTurns {
		t.Error("the client would cut episodes short")
	}
	var fields []string
	for _, metric := range manifest.Scoring.Metrics {
		fields = append(fields, cmp.Or(metric.Field, "ideal")) // the reward
	}
	if slices.Sort(fields); !slices.Equal(fields, slices.Sorted(maps.Keys(metrics(score.Verdict{})))) {
		t.Errorf("the manifest reads %v", fields)
	}
}

// BenchmarkSearchStep times each of an episode's six searches, over loopback and with the client's decoding.
func BenchmarkSearchStep(b *testing.B) {
	corpus, err := fiction.Generate(fiction.DefaultSeed)
	hosttest.Check(b, err)
	c := serve(b, hosttest.On(b, corpus))
	var took []time.Duration
	for i := 0; b.Loop(); i++ {
		if i%episode.DefaultSearches == 0 {
			c.reset("e", `"seed":0`)
		}
		started := time.Now()
		c.step("e", fmt.Sprintf(`{"type":"search","query":%q}`, corpus.Questions[i%len(corpus.Questions)].Text))
		took = append(took, time.Since(started))
	}
	slices.Sort(took)
	b.ReportMetric(took[len(took)/2].Seconds()*1000, "median-ms")
}
