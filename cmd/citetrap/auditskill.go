package main

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"citetrap/audit/skill"
	"citetrap/internal/records"
	"citetrap/judge/judges"
)

func auditSkillCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "skill DIR",
		Short: "Check that a skill's evals notice a broken skill",
		Long: `Score the structure of a skill's evals out of 20, and try do-nothing replies on
every grader. That needs no key.

With --command, run your agent on each scenario in a temporary git copy of its
fixture. The agent reads the task from standard input or $CITETRAP_TASK_FILE,
finds the skill in the folder $CITETRAP_SKILL, and prints its reply. Only the
checks in a scenario's graders.json can fail it, unless --block-judged is given.

With --mutate, run the agent again on damaged copies of SKILL.md, and report
those that the evals did not notice.`,
		Example: `  citetrap audit skill skills/verify-citations --fail-below 20
  citetrap audit skill my-skill --command ./my-agent --mutate --html audit.html`,
		Args: arguments(1, 1),
	}
	var options skill.Options
	var agent skill.Agent
	shared, flags := addAuditFlags(cmd, skill.DefaultMinScore), cmd.Flags()
	flags.Lookup("judge").Usage = "`llm:MODEL` grades the checklist and the judged graders"
	flags.Lookup("samples").Usage = "ask the judge `N` times and take the median"
	flags.IntVar(&options.FailBelow, "fail-below", 0, "fail when the structural score is below `N`")
	flags.StringVar(&agent.Command, "command", "", "shell `COMMAND` that runs your agent")
	flags.DurationVar(&agent.Timeout, "timeout", 10*time.Minute, "time for one run of the agent")
	flags.IntVar(&options.Concurrency, "concurrency", 1, "how many runs of the agent at once")
	flags.BoolVar(&options.Mutate, "mutate", false, "damage SKILL.md and run the scenarios again")
	flags.IntVar(&options.MaxMutants, "max-mutants", skill.DefaultMaxMutants, "at most `N` damaged copies for each kind of damage")
	blocks := flags.Bool("block-judged", false, "let the judge's grades fail a scenario")
	costLog := flags.String("cost-log", "", "add a JSON line to `FILE` for each call of the agent or the judge")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if strings.TrimSpace(agent.Command) == "" {
			err = refuseFlags(cmd, []string{"mutate", "judge", "block-judged", "cost-log"}, "needs --command, the command that runs your agent")
		} else {
			options.Agent = &agent
			options.Judge, err = openSkillJudge(cmd, shared, *blocks)
		}
		if err != nil {
			return err
		}
		loaded, err := skill.Load(args[0])
		if err != nil {
			return err
		}
		if *costLog != "" {
			// Opening a log cuts off an unfinished last line, which would damage any other file.
			if err := records.ReadLog(*costLog, func(struct{}) {}); err != nil {
				return fmt.Errorf("--cost-log names a file that is no log: %w", err)
			}
			if options.CostLog, err = records.OpenLog(*costLog); err != nil {
				return err
			}
			defer options.CostLog.Close()
		}
		options.MinScore, options.Progress = *shared.minScore, cmd.ErrOrStderr()
		report, err := loaded.Audit(cmd.Context(), options)
		if err != nil {
			return err
		}
		return shared.report(cmd, report)
	}
	return cmd
}

// openSkillJudge returns nil when no llm judge is named, by the flag or the configuration.
func openSkillJudge(cmd *cobra.Command, shared auditFlags, blocks bool) (*skill.Judge, error) {
	config, err := shared.judge.config()
	if err != nil {
		return nil, err
	}
	if !strings.HasPrefix(strings.ToLower(judges.Asked(shared.judge.name, config)), "llm:") {
		if blocks || shared.judge.name != "" {
			return nil, errors.New("only a model can grade a checklist; give --judge llm:MODEL")
		}
		return nil, nil
	}
	j, err := shared.judge.open(unbounded, nil)
	if err != nil {
		return nil, err
	}
	defer func() { _ = judges.Close(j) }()
	// A wrong key should show before the agent is paid.
	return &skill.Judge{Client: judges.Client(j), Samples: shared.judge.options.Samples, Blocks: blocks}, judges.Check(cmd.Context(), j)
}
