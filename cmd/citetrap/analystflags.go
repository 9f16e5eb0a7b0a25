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
	"citetrap/run/service"
)

const maxPromptBytes = 1 << 20

// modelOnlyFlags would be ignored by a built-in analyst.
var modelOnlyFlags = []string{"api", "base-url", "api-key-env", "prompt", "temperature", "max-tokens", "reasoning-effort", "protocol", "price"}

type analystFlags struct {
	cmd         *cobra.Command
	scoring     *judgeFlags
	models      []string
	options     play.AnalystOptions
	searches    int
	retrieve    int
	reply       episode.Style
	temperature float64
	promptPath  string
	// These name the user's own retriever or pipeline.
	retriever, pipeline, pipelineCommand string
}

func addAnalystFlags(cmd *cobra.Command, scoring *judgeFlags) *analystFlags {
	a := &analystFlags{cmd: cmd, scoring: scoring, options: play.AnalystOptions{Protocol: agent.Auto}}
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
	f.StringVar(&a.retriever, "retriever", "", "search with your own retriever: `URL` takes a POST of {query, k} and returns [{id, title, text}]")
	f.StringVar(&a.pipeline, "pipeline", "", "test your own pipeline: `URL` takes a POST of {id, question} and returns a reply as 'citetrap score' reads it")
	f.StringVar(&a.pipelineCommand, "pipeline-command", "", "the same, with a `COMMAND` that reads standard input and prints the reply")
	cmd.MarkFlagsMutuallyExclusive("retriever", "pipeline", "pipeline-command")
	return a
}

func (a *analystFlags) hasPipeline() bool {
	return a.cmd.Flags().Changed("pipeline") || a.cmd.Flags().Changed("pipeline-command")
}

// addShared fills in what is not for --model alone: the configuration, the rules, the pace, and the user's retriever or pipeline.
func (a *analystFlags) addShared(o *play.AnalystOptions) (err error) {
	o.Rules, o.LLM = a.rules(), a.scoring.paced(o.LLM)
	o.Config, err = a.scoring.config()
	switch changed := a.cmd.Flags().Changed; {
	case err != nil:
	case changed("retrieve") && changed("max-searches"):
		err = errors.New("--retrieve makes the only search, so it takes no --max-searches")
	case changed("pipeline"):
		o.Pipeline, err = service.At("pipeline", a.pipeline, o.LLM)
	case changed("pipeline-command") && strings.TrimSpace(a.pipelineCommand) == "":
		err = errors.New("--pipeline-command is empty")
	case changed("pipeline-command"):
		o.Pipeline = service.Command("pipeline", a.pipelineCommand, o.LLM)
	case changed("retriever"):
		o.Retriever, err = service.At("retriever", a.retriever, o.LLM)
	}
	return err
}

// open returns an analyst for each --model. It sends nothing.
func (a *analystFlags) open() ([]*play.Analyst, error) {
	o := a.options
	err := cmp.Or(a.check(), a.addShared(&o))
	if err != nil {
		return nil, err
	}
	if len(a.models) == 0 {
		// Two pipelines must not resume each other's run.
		a.models = []string{"pipeline-" + o.Pipeline.Digest}
	}
	if a.cmd.Flags().Changed("temperature") {
		o.LLM.Temperature = &a.temperature
	}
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
		if err := a.checkClient(model, analysts[i].Client()); err != nil {
			return nil, err
		}
	}
	return analysts, nil
}

func (a *analystFlags) checkClient(model string, client *llm.Client) error {
	for _, field := range []string{"temperature", "max_tokens", "max_completion_tokens", "max_output_tokens", "reasoning_effort"} {
		flag := strings.NewReplacer("_completion", "", "_output", "", "_", "-").Replace(field)
		if client == nil || !a.cmd.Flags().Changed(flag) {
			continue
		}
		if _, set := client.Endpoint().Body[field]; set {
			return fmt.Errorf("--%s would have no effect, since the configuration sets %s in the body for %s; remove one of them", flag, field, model)
		}
	}
	return client.CheckPrice(a.scoring.budget.Limit)
}

func (a *analystFlags) rules() episode.Rules {
	rules := episode.NewRules(a.searches)
	if a.retrieve > 0 {
		rules = episode.RetrievalRules(a.retrieve)
	}
	rules.Reply = cmp.Or(a.reply, rules.Reply)
	return rules
}

func (a *analystFlags) check() error {
	isModel := func(name string) bool { return !strings.HasPrefix(name, play.BuiltinPrefix) }
	switch {
	case a.hasPipeline() && len(a.models) > 1:
		return errors.New("beside a pipeline, --model only gives it a name; give one")
	case a.hasPipeline():
		unused := append([]string{"reply", "retrieve", "max-searches"}, modelOnlyFlags...)
		return refuseFlags(a.cmd, unused, "is for a model, and a pipeline brings its own model and retriever")
	case len(a.models) == 0:
		return errors.New("name a model, as in --model openai/gpt-6-luna; 'citetrap models' lists the providers, and --model builtin/reader needs no key")
	case !slices.ContainsFunc(a.models, isModel):
		return refuseFlags(a.cmd, modelOnlyFlags, "is for a model, and "+a.models[0]+" is a built-in script")
	}
	return nil
}
