package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"citetrap/internal/spend"
	"citetrap/judge"
	"citetrap/judge/judges"
	"citetrap/llm"
)

// judgeFlags are the flags of every command that judges.
type judgeFlags struct {
	name    string
	options judges.Options
	// budget pays for all that the command asks of models, except in runs, which share another with the same limit.
	budget spend.Budget
	// config reads the configuration, which names the default judge, on first use.
	config func() (*llm.Config, error)
}

func addJudgeFlags(cmd *cobra.Command) *judgeFlags {
	f, flags := &judgeFlags{config: configFlag(cmd)}, cmd.Flags()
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

// open is openUnloaded for a command that is about to judge.
func (f *judgeFlags) open(cmd *cobra.Command, pace llm.Options) (judge.Judge, error) {
	j, err := f.openUnloaded(cmd, pace)
	if err != nil {
		return nil, err
	}
	return j, judges.Load(cmd.Context(), j)
}

// openUnloaded opens the judge without its model. Of pace it takes only what suits any endpoint: concurrency, rate, timeout and attempts.
// The caller closes the judge with judges.Close.
func (f *judgeFlags) openUnloaded(cmd *cobra.Command, pace llm.Options) (judge.Judge, error) {
	options := f.options
	if options.Samples < 1 || options.LLM.MaxTokens < 1 {
		return nil, fmt.Errorf("--samples and --judge-max-tokens must be at least 1, and are %d and %d", options.Samples, options.LLM.MaxTokens)
	}
	err := positive(cmd, "max-cost", f.budget.Limit)
	if err != nil {
		return nil, err
	}
	if options.Config, err = f.config(); err != nil {
		return nil, err
	}
	options.Progress = cmd.ErrOrStderr()
	options.LLM.Concurrency, options.LLM.RPM = pace.Concurrency, pace.RPM
	options.LLM.Timeout, options.LLM.Attempts = pace.Timeout, pace.Attempts
	options.LLM.Budget = &f.budget
	j, err := judges.Open(cmd.Context(), f.name, options)
	if err != nil {
		return nil, err
	}
	client := judges.Client(j)
	if client != nil {
		for _, adaptation := range client.Adaptations() {
			notice(cmd, "For the judge, "+adaptation+".")
		}
	}
	return j, client.CheckPrice(f.budget.Limit)
}

// paid reports whether the judge may cost money. It loads no local model to find out.
func (f *judgeFlags) paid(cmd *cobra.Command) bool {
	config, err := f.config()
	if err != nil || !strings.HasPrefix(strings.ToLower(judges.Asked(f.name, config)), string(judge.LLM)) {
		return false
	}
	j, err := f.open(cmd, llm.Options{})
	return err == nil && judges.Client(j).Paid()
}

// addVerifyJudge is addJudgeFlags for a command that has no gold passages.
func addVerifyJudge(cmd *cobra.Command) *judgeFlags {
	flags := addJudgeFlags(cmd)
	cmd.Flags().Lookup("judge").Usage = "the `JUDGE` that reads the claims: nli (local; the default), llm:MODEL, text (words only) or nli:MODEL"
	return flags
}
