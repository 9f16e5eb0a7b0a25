package play

import (
	"path/filepath"
	"strings"
	"testing"

	"citetrap/agent"
	"citetrap/internal/records"
	"citetrap/llm"
	"citetrap/llm/mock"
)

func TestEachAPIPlaysTheSameEpisodes(t *testing.T) {
	var want string
	for _, api := range []llm.API{llm.ChatAPI, llm.ResponsesAPI, llm.MessagesAPI} {
		for _, protocol := range []agent.Protocol{agent.Tools, agent.Text} {
			job := newJob(t, &mock.Server{Strict: true, FaultRate: 0.2}, llm.Options{API: api, Backoff: quick.Backoff}, 20)
			job.Analyst.options.Protocol = protocol
			r, err := sit(t, job)
			check(t, err)
			got := ""
			for _, question := range r.Questions {
				got += string(r.Verdict(job.Judge.Identity(), question.ID).Cell) + " "
			}
			if want == "" {
				want = got
			}
			if got != want || strings.Contains(got, "error") || strings.Contains(got, "no_answer") || r.Manifest.API != string(api) || len(r.Manifest.Adaptations) > 0 {
				t.Errorf("%s, %s: %s%q", r.Manifest.API, protocol, got, r.Manifest.Adaptations)
			}
		}
	}
}

func TestARunOfTheFirstReleaseGoesOnAsItBegan(t *testing.T) {
	var sent mock.Request
	address := (&mock.Server{Reply: func(r mock.Request) mock.Reply { sent = r; return mock.Analyst(r) }}).Start(t)
	job := newJob(t, &mock.Server{}, quick, 1)
	job.Concurrency = 1
	open := func(options llm.Options) {
		var err error
		job.Analyst, err = OpenAnalyst("lab/claude", AnalystOptions{Rules: job.Analyst.options.Rules, LLM: options,
			Config: &llm.Config{Providers: map[string]llm.Provider{"lab": {BaseURL: address, API: llm.MessagesAPI}}}})
		check(t, err)
	}
	open(llm.Options{API: llm.ChatAPI, Temperature: new(0.0)})
	r, err := sit(t, job)
	check(t, err)
	r.Manifest.API = ""
	check(t, records.Write(filepath.Join(job.Dir, "run.json"), r.Manifest))

	job.Limit, sent = 2, mock.Request{}
	open(llm.Options{})
	_, err = sit(t, job)
	check(t, err)
	if sent.Path != "/v1/chat/completions" || !strings.Contains(string(sent.Body), `"temperature":0`) {
		t.Errorf("sent to %s: %.200s", sent.Path, sent.Body)
	}
	open(llm.Options{API: llm.MessagesAPI})
	if _, err := sit(t, job); err == nil || !strings.Contains(err.Error(), "is chat, not messages") {
		t.Errorf("got %v", err)
	}
}

func TestAFallBackToTextSaysWhy(t *testing.T) {
	var shown strings.Builder
	job := newJob(t, &mock.Server{NoTools: true}, quick, 1)
	job.Progress = &shown
	r, err := sit(t, job)
	check(t, err)
	for _, said := range []string{shown.String(), strings.Join(r.Manifest.Adaptations, "")} {
		if !strings.Contains(said, "sent as text") || !strings.Contains(said, "m does not support tools") {
			t.Errorf("got %q", said)
		}
	}
}
