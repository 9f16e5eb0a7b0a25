package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"citetrap/agent"
	"citetrap/agent/episode"
	"citetrap/internal/records"
	"citetrap/llm"
	"citetrap/run"
	"citetrap/run/play"
)

const (
	maxSearches    = 100
	maxPromptBytes = 1 << 20
)

// modelOnlyFlags would be ignored by a built-in analyst.
var modelOnlyFlags = []string{"api", "base-url", "api-key-env", "prompt", "temperature", "max-tokens", "reasoning-effort", "protocol", "price"}

type analystFlags struct {
	cmd         *cobra.Command
	models      []string
	options     play.AnalystOptions
	searches    int
	retrieve    int
	reply       episode.Style
	temperature float64
	promptPath  string
	own         *ownFlags
}

func addAnalystFlags(cmd *cobra.Command) *analystFlags {
	a := &analystFlags{cmd: cmd, options: play.AnalystOptions{Protocol: agent.Auto}, own: addOwnFlags(cmd)}
	f, o := cmd.Flags(), &a.options
	f.StringArrayVar(&a.models, "model", nil, "provider/model, builtin/NAME, or any `MODEL` with --base-url; may be repeated")
	f.StringVar(&o.BaseURL, "base-url", "", "`URL` of the model's server, such as http://localhost:8080/v1")
	f.StringVar(&o.APIKeyEnv, "api-key-env", "", "`NAME` of the environment variable that holds the key for --base-url")
	f.Var(&o.LLM.API, "api", "`API`: chat, responses or messages (default: as the model needs)")
	f.StringVar(&a.promptPath, "prompt", "", "`FILE` that replaces the model's instructions")
	f.IntVar(&a.searches, "max-searches", episode.DefaultSearches, "searches allowed for each question; with 0 the model answers from memory")
	choiceFlag(cmd, &a.reply, []episode.Style{episode.Claims, episode.Prose}, "reply",
		"the model lists its claims or writes an ordinary reply with [ids] in it: `claims|prose` (default: as the corpus says, mostly claims)")
	f.IntVar(&a.retrieve, "retrieve", 0, "give the model the `K` best passages for each question and no search tool, as in plain RAG")
	f.Float64Var(&a.temperature, "temperature", run.StandardTemperature, "sampling temperature (default: 0, or as the model's maker advises)")
	f.IntVar(&o.LLM.MaxTokens, "max-tokens", run.StandardMaxTokens, "most tokens in one reply, reasoning included")
	f.StringVar(&o.LLM.ReasoningEffort, "reasoning-effort", "", "`EFFORT` as the provider spells it, such as low or high")
	choiceFlag(cmd, &o.Protocol, []agent.Protocol{agent.Auto, agent.Tools, agent.Text}, "protocol",
		"how the model searches and answers, by tools or as JSON in text: `auto|tools|text`")
	priceFlag(cmd, &o.LLM.Price, "price", "the model's price in dollars for a million tokens, as `IN,OUT` or IN,OUT,CACHED")
	return a
}

// open returns an analyst for each --model. It sends nothing.
func (a *analystFlags) open(s *judging) ([]*play.Analyst, error) {
	o := a.options
	if err := a.own.open(&o, s.requests); err != nil {
		return nil, err
	}
	if o.Pipeline != nil && len(a.models) == 0 {
		// Two pipelines must not resume each other's run.
		a.models = []string{"pipeline-" + o.Pipeline.Digest}
	}
	if err := a.check(); err != nil {
		return nil, err
	}
	o.Config, o.Rules = s.config, a.rules()
	if a.cmd.Flags().Changed("temperature") {
		o.LLM.Temperature = &a.temperature
	}
	o.LLM.RPM, o.LLM.Timeout, o.LLM.Attempts = s.requests.RPM, s.requests.Timeout, s.requests.Attempts
	o.LLM.Concurrency, o.LLM.Budget = s.requests.Concurrency, s.requests.Budget
	var err error
	if a.promptPath != "" {
		if o.Instructions, err = records.ReadText(a.promptPath, maxPromptBytes); err != nil {
			return nil, fmt.Errorf("--prompt: %w", err)
		}
	}
	analysts := make([]*play.Analyst, len(a.models))
	for i, model := range a.models {
		if analysts[i], err = play.OpenAnalyst(model, o); err != nil {
			return nil, err
		}
		if err := a.checkClient(model, analysts[i].Client(), s.pace.MaxCost); err != nil {
			return nil, err
		}
	}
	return analysts, nil
}

func (a *analystFlags) checkClient(model string, client *llm.Client, maxCost float64) error {
	for _, field := range []string{"temperature", "max_tokens", "max_completion_tokens", "max_output_tokens", "reasoning_effort"} {
		flag := strings.NewReplacer("_completion", "", "_output", "", "_", "-").Replace(field)
		if client == nil || !a.cmd.Flags().Changed(flag) {
			continue
		}
		if _, set := client.Endpoint().Body[field]; set {
			return fmt.Errorf("--%s would have no effect, since the configuration sets %s in the body for %s; remove one of them", flag, field, model)
		}
	}
	return client.CheckPrice(maxCost)
}

func (a *analystFlags) rules() episode.Rules {
	rules := episode.NewRules(a.searches)
	if a.retrieve > 0 {
		rules = episode.RetrievalRules(a.retrieve)
	}
	rules.Reply = cmp.Or(a.reply, rules.Reply)
	return rules
}

func (a *analystFlags) checkRules() error {
	if changed := a.cmd.Flags().Changed; changed("retrieve") && changed("max-searches") {
		return errors.New("--retrieve makes the only search, so it takes no --max-searches")
	}
	return cmp.Or(within(a.cmd, "max-searches", a.searches, 0, maxSearches), within(a.cmd, "retrieve", a.retrieve, 1, episode.MaxRetrieve))
}

func (a *analystFlags) check() error {
	cmd, o := a.cmd, a.options.LLM
	if len(a.models) == 0 {
		return errors.New("name a model, as in --model openai/gpt-6-luna; 'citetrap models' lists the providers, and --model builtin/reader needs no key")
	}
	if a.own.hasPipeline() && len(a.models) > 1 {
		return errors.New("beside a pipeline, --model only gives it a name; give one")
	}
	models := slices.DeleteFunc(slices.Clone(a.models), func(m string) bool { return strings.HasPrefix(m, play.BuiltinPrefix) })
	if at := slices.IndexFunc(modelOnlyFlags, cmd.Flags().Changed); at >= 0 && len(models) == 0 {
		return fmt.Errorf("--%s is for a model, and %s is a built-in script", modelOnlyFlags[at], a.models[0])
	}
	return cmp.Or(
		a.checkRules(), within(cmd, "temperature", a.temperature, 0, 2),
		positive(cmd, "max-tokens", o.MaxTokens))
}
