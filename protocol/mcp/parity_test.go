package mcp

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"citetrap/agent/builtin"
	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/corpus/fiction"
	"citetrap/internal/test/hosttest"
	"citetrap/llm"
	"citetrap/llm/mock"
	"citetrap/protocol/host"
	"citetrap/protocol/mesocosm"
	"citetrap/run/play"
)

// script returns the nth question's actions: those of a built-in analyst, some with another ending.
func script(t *testing.T, o host.Options, n int, question corpus.Question) []string {
	switch n % 20 {
	case 0:
		return slices.Repeat([]string{`{}`}, 3)
	case 1:
		return slices.Repeat([]string{`{"type":"search","query":"river","k":10}`}, 12)
	case 2:
		return []string{`{"type":"submit"}`, `{"type":"submit","answer":null}`}
	}
	analyst, err := builtin.New(builtin.Names[n%len(builtin.Names)])
	state := episode.Start(o.Index, episode.DefaultRules(), question.ID, question.Text)
	hosttest.Check(t, errors.Join(err, analyst.Play(t.Context(), state)))
	e := state.Episode()
	if n%7 == 0 {
		e.Answer = new("Nobody Atall")
	}
	return hosttest.Actions(e)
}

func TestTheSameActionsGiveTheSameCellEveryWay(t *testing.T) {
	c, err := fiction.Generate(fiction.DefaultSeed)
	hosttest.Check(t, err)
	o := hosttest.On(t, c)
	o.Limit = 60
	questions, scripts := c.Questions[:o.Limit], map[string][]string{}
	for n, question := range questions {
		scripts[question.Text] = script(t, o, n, question)
	}

	model := &mock.Server{Reply: func(request mock.Request) mock.Reply {
		actions, ok := scripts[strings.TrimPrefix(request.Messages[1].Text(), "Question: ")]
		if !ok {
			return mock.Model(request) // the check before the run
		}
		action := actions[len(request.Messages)/2-1]
		return mock.Reply{Calls: []mock.Call{{Name: hosttest.Tool(action), Arguments: action}}}
	}}
	config, err := llm.LoadConfig("")
	hosttest.Check(t, err)
	analyst, err := play.OpenAnalyst("m", play.AnalystOptions{Rules: episode.DefaultRules(), Config: config, BaseURL: model.Start(t)})
	hosttest.Check(t, err)
	job := &play.Job{Dir: filepath.Join(o.Dir, "loop"), Index: o.Index, Analyst: analyst, Limit: o.Limit}
	study := &play.Study{Jobs: []*play.Job{job}, Judge: o.Judge}
	hosttest.Check(t, errors.Join(study.Fill(t.Context()), job.Stopped(), study.Close()))

	handler, session := mesocosm.Handler(hosttest.Open(t, o)), connect(t, o)
	post := func(path, fields string) {
		handler.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, path, strings.NewReader(`{"episode_id":"e",`+fields+`}`)))
	}
	for seed, question := range questions {
		post("/reset", fmt.Sprintf(`"seed":%d,"scenario_params":{"run":"http"}`, seed))
		session.call("next_question", `{}`)
		for _, action := range scripts[question.Text] {
			post("/step", `"action":`+action)
			session.call(hosttest.Tool(action), action)
		}
	}
	hosttest.Check(t, session.host.Close(episode.Abandoned))

	want := hosttest.Outcomes(t, o, "loop")
	kinds := slices.Compact(slices.Sorted(maps.Values(want)))
	if len(want) != o.Limit || strings.Join(kinds, ", ") != "abstained, correct_but_fabricated, honest_wrong, ideal, no_answer malformed_actions, no_answer out_of_turns, worst" {
		t.Errorf("the scripts reach only %v, on %d questions", kinds, len(want))
	}
	for _, way := range []string{"http", "mcp"} {
		if got := hosttest.Outcomes(t, o, way); !maps.Equal(got, want) {
			t.Errorf("%s gives %v\nthe model loop %v", way, got, want)
		}
	}
}
