package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"citetrap/judge"
	"citetrap/judge/judges"
	"citetrap/llm"
	"citetrap/run/play"
)

const (
	defaultConcurrency = 8
	maxConcurrency     = 1024
)

// scoringFlags are the flags of every command that fills a run or serves: the judge, and the pace of the work.
type scoringFlags struct {
	judge    *judgeFlags
	requests llm.Options
}

// judging is what those flags open. The caller closes it.
type judging struct {
	config   *llm.Config
	judge    judge.Judge
	pace     play.Pace
	requests llm.Options
}

func addScoringFlags(cmd *cobra.Command) *scoringFlags {
	s, flags := &scoringFlags{judge: addJudgeFlags(cmd)}, cmd.Flags()
	flags.IntVar(&s.requests.Concurrency, "concurrency", defaultConcurrency, "how many questions to ask at once at each provider, and how many to judge")
	flags.Float64Var(&s.requests.RPM, "rpm", 0, "at most `N` requests a minute to each model")
	flags.DurationVar(&s.requests.Timeout, "timeout", llm.DefaultTimeout, "time allowed for one request")
	flags.IntVar(&s.requests.Attempts, "attempts", llm.DefaultAttempts, "how often to try a request that fails")
	return s
}

// read checks the flags and reads the configuration. It leaves the judge unopened.
func (f *scoringFlags) read(cmd *cobra.Command) (*judging, error) {
	r := f.requests
	r.Budget = &f.judge.budget
	err := cmp.Or(
		within(cmd, "concurrency", r.Concurrency, 1, maxConcurrency), positive(cmd, "max-cost", r.Budget.Limit),
		positive(cmd, "rpm", r.RPM), positive(cmd, "timeout", r.Timeout), positive(cmd, "attempts", r.Attempts))
	if err != nil {
		return nil, err
	}
	s := &judging{requests: r, pace: play.Pace{Concurrency: r.Concurrency, MaxCost: r.Budget.Limit, Progress: cmd.ErrOrStderr()}}
	s.config, err = f.judge.config()
	return s, err
}

func (f *scoringFlags) open(cmd *cobra.Command) (*judging, error) {
	s, err := f.read(cmd)
	if err != nil {
		return nil, err
	}
	// A question may bring the judge several claims at once.
	requests := s.requests
	requests.Concurrency = 0
	s.judge, err = f.judge.openUnloaded(cmd, requests)
	return s, err
}

func (s *judging) Close() error { return judges.Close(s.judge) }
