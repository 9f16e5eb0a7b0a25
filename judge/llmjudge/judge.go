// Package llmjudge is the llm judge: it puts the questions of package judge to any chat model.
package llmjudge

import (
	"context"
	"fmt"
	"strings"
	"sync"

	"citetrap/data"
	"citetrap/internal/cache"
	"citetrap/internal/records"
	"citetrap/judge"
	"citetrap/llm"
)

// samplingTemperature lets samples differ. At zero they would be one opinion, paid for several times.
const samplingTemperature = 0.7

type chatJudge struct {
	client   *llm.Client
	identity judge.Identity
	samples  int
	// settings digests what, beside the question, shapes a reply.
	settings string
	replies  cache.Store[string]
	// inFlight holds, by key, a lock for each question that is being asked.
	inFlight sync.Map
	cutOffs  cutOffs
}

// New makes a judge that takes the majority of samples. It sends nothing.
func New(endpoint llm.Endpoint, options llm.Options, samples int) (judge.Judge, error) {
	options.ForJudge = true
	if samples > 1 && endpoint.Greedy() {
		options.Temperature = new(samplingTemperature)
	}
	j := &chatJudge{
		client:   llm.New(endpoint, options),
		identity: judge.Identity{Revision: judge.Revision, Kind: judge.LLM, Model: endpoint.Name, Endpoint: endpoint.URL},
		samples:  max(samples, 1),
		replies:  cache.Open[string]("llm"),
		cutOffs:  cutOffs{wary: make(chan struct{}, waryCalls)},
	}
	options = j.client.Options()
	settings, err := records.Encode([]any{
		endpoint.URL, endpoint.Model, endpoint.Body, j.client.API(), options.Temperature, options.ReasoningEffort,
	})
	if err != nil {
		return nil, fmt.Errorf("the judge's body fields: %w", err)
	}
	j.settings = cache.Key(string(settings))
	j.identity.Prompt = cache.Key(j.settings,
		data.JudgeClaim, data.JudgeReply, data.JudgeBacking, data.JudgeAnswer, data.JudgeAgain, data.JudgeMiniCheck)[:12]
	if samples > 1 {
		j.identity.Samples = samples
	}
	if strings.Contains(strings.ToLower(endpoint.Model), "minicheck") {
		return miniCheck{j}, nil
	}
	return j, nil
}

func (j *chatJudge) Identity() judge.Identity { return j.identity }

// Client returns the client, which knows the endpoint, the price and what has been spent.
func (j *chatJudge) Client() *llm.Client { return j.client }

func (j *chatJudge) Answers(ctx context.Context, question, reply string, gold []string) (judge.Ruling, error) {
	return j.rule(ctx, data.JudgeAnswer, material{Question: question, Gold: gold, Answer: reply})
}

func (j *chatJudge) Backs(ctx context.Context, question, answer string, claims []string) (judge.Ruling, error) {
	return j.rule(ctx, data.JudgeBacking, material{Claims: claims, Question: question, Answer: answer})
}

// rule votes on a yes or a no as on a statement: yes is support, and a reply that declines states no fact.
func (j *chatJudge) rule(ctx context.Context, instructions string, m material) (judge.Ruling, error) {
	findings, err := j.poll(ctx, single(instructions, m.encoded(), func(o opinion) judge.Finding { return o.Finding }))
	if err != nil {
		return judge.Ruling{}, err
	}
	f := findings[0]
	return judge.Ruling{
		Holds: f.Support == judge.Supports, Declines: f.Stance == judge.NoFact, Unsure: f.Unsure, Failed: failed(f),
		Reason: f.Reason, Usage: f.Usage,
	}, nil
}
