package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"citetrap/internal/spend"
	"citetrap/judge"
	"citetrap/judge/judges"
	"citetrap/llm"
	"citetrap/run/play"
)

const defaultConcurrency = 8

// judgeFlags are the flags of every command that judges: the judge, and the pace and cost of the work.
type judgeFlags struct {
	cmd     *cobra.Command
	name    string
	options judges.Options
	// requests holds only what suits any endpoint: concurrency, rate, timeout and attempts.
	requests llm.Options
	// budget pays for all that the command asks of models, except in runs, which share another with the same limit.
	budget spend.Budget
	// config reads the configuration, which names the default judge, on first use.
	config func() (*llm.Config, error)
}

func addJudgeFlags(cmd *cobra.Command) *judgeFlags {
	f, flags := &judgeFlags{cmd: cmd, config: configFlag(cmd)}, cmd.Flags()
	flags.StringVar(&f.name, "judge", "", "the `JUDGE` that reads the claims: nli (local; the default), llm:MODEL, text (words only), gold (ids only) or nli:MODEL")
	flags.StringVar(&f.options.BaseURL, "judge-base-url", "", "`URL` of the llm judge's server")
	flags.StringVar(&f.options.APIKeyEnv, "judge-api-key-env", "", "`NAME` of the variable that holds the llm judge's key")
	flags.Var(&f.options.LLM.API, "judge-api", "the llm judge's `API`: chat, responses or messages (default: as it needs)")
	flags.IntVar(&f.options.Samples, "samples", 1, "ask the llm judge `N` times and take the majority")
	flags.IntVar(&f.options.LLM.MaxTokens, "judge-max-tokens", llm.DefaultMaxTokens, "most tokens in one reply of the llm judge")
	flags.StringVar(&f.options.LLM.ReasoningEffort, "judge-reasoning-effort", "", "the llm judge's reasoning `EFFORT`, such as low")
	priceFlag(cmd, &f.options.LLM.Price, "judge-price", "the llm judge's price as `IN,OUT` dollars for a million tokens")
	flags.Float64Var(&f.budget.Limit, "max-cost", 0, "send no request that could take the whole command's cost past these `DOLLARS`")
	return f
}

// addScoringFlags is addJudgeFlags for a command that fills a run or serves.
func addScoringFlags(cmd *cobra.Command) *judgeFlags {
	f, flags := addJudgeFlags(cmd), cmd.Flags()
	flags.IntVar(&f.requests.Concurrency, "concurrency", defaultConcurrency, "how many questions to ask at once at each provider, and how many to judge")
	flags.Float64Var(&f.requests.RPM, "rpm", 0, "at most `N` requests a minute to each model")
	flags.DurationVar(&f.requests.Timeout, "timeout", llm.DefaultTimeout, "time allowed for one request")
	flags.IntVar(&f.requests.Attempts, "attempts", llm.DefaultAttempts, "how often to try a request that fails")
	return f
}

// addVerifyJudge is addJudgeFlags for a command that has no gold passages.
func addVerifyJudge(cmd *cobra.Command) *judgeFlags {
	f := addJudgeFlags(cmd)
	cmd.Flags().Lookup("judge").Usage = "the `JUDGE` that reads the claims: nli (local; the default), llm:MODEL, text (words only) or nli:MODEL"
	return f
}

// addRateFlags is for a command that only tests the judge.
func (f *judgeFlags) addRateFlags() {
	f.cmd.Flags().IntVar(&f.requests.Concurrency, "concurrency", defaultConcurrency, "most requests to an llm judge at once")
	f.cmd.Flags().Float64Var(&f.requests.RPM, "rpm", 0, "at most `N` requests a minute")
}

// paced returns a client's options with the command's pace and budget.
func (f *judgeFlags) paced(o llm.Options) llm.Options {
	o.Concurrency, o.RPM, o.Budget = f.requests.Concurrency, f.requests.RPM, &f.budget
	o.Timeout, o.Attempts = f.requests.Timeout, f.requests.Attempts
	return o
}

func (f *judgeFlags) pace() play.Pace {
	return play.Pace{Concurrency: f.requests.Concurrency, MaxCost: f.budget.Limit, Progress: f.cmd.ErrOrStderr()}
}

// unbounded is the judge's concurrency where --concurrency counts questions, each of which may bring it several claims at once.
const unbounded = 0

// open opens the judge without its model, unless it cannot read the language of the texts, which may be nil.
// The caller closes it with judges.Close.
func (f *judgeFlags) open(concurrency int, texts func() []string) (_ judge.Judge, err error) {
	options := f.options
	if options.Samples < 1 || options.LLM.MaxTokens < 1 {
		return nil, fmt.Errorf("--samples and --judge-max-tokens must be at least 1, and are %d and %d", options.Samples, options.LLM.MaxTokens)
	}
	if options.Config, err = f.config(); err != nil {
		return nil, err
	}
	options.Texts, options.Progress, options.LLM = texts, f.cmd.ErrOrStderr(), f.paced(options.LLM)
	options.LLM.Concurrency = concurrency
	j, err := judges.Open(f.cmd.Context(), f.name, options)
	if err != nil {
		return nil, err
	}
	client := judges.Client(j)
	if client != nil {
		for _, adaptation := range client.Adaptations() {
			notice(f.cmd, "For the judge, "+adaptation+".")
		}
	}
	return j, client.CheckPrice(f.budget.Limit)
}

// load is open for a command that is about to judge.
func (f *judgeFlags) load(texts []string) (judge.Judge, error) {
	j, err := f.open(f.requests.Concurrency, func() []string { return texts })
	if err != nil {
		return nil, err
	}
	return j, judges.Load(f.cmd.Context(), j)
}

// paid reports whether the judge may cost money. It loads no local model to find out.
func (f *judgeFlags) paid() bool {
	config, err := f.config()
	if err != nil || !strings.HasPrefix(strings.ToLower(judges.Asked(f.name, config)), string(judge.LLM)) {
		return false
	}
	j, err := f.open(unbounded, nil)
	return err == nil && judges.Client(j).Paid()
}
