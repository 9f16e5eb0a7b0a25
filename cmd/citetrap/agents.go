package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"citetrap/agent/episode"
	"citetrap/internal/terminal"
	"citetrap/judge/judges"
	"citetrap/protocol/host"
	"citetrap/protocol/mesocosm"
	"citetrap/run"
	"citetrap/web"
)

// terminalGrace is the default where somebody can press Ctrl-C again. A supervisor soon kills instead.
const terminalGrace = 2 * time.Minute

var agentOnlyFlags = []string{"run", "limit", "idle", "max-episodes", "grace"}

// agentFlags are the flags of "serve --agents".
type agentFlags struct {
	on      bool
	options host.Options
	grace   time.Duration
}

func addAgentFlags(cmd *cobra.Command) *agentFlags {
	a, flags := &agentFlags{}, cmd.Flags()
	flags.BoolVar(&a.on, "agents", false, fmt.Sprintf("serve the mesocosm protocol to outside agents, and no viewer (default port %d)", mesocosm.DefaultPort))
	flags.StringVar(&a.options.Run, "run", "", "with --agents: save every answer in the run `NAME`, and allow no other")
	flags.IntVar(&a.options.Limit, "limit", 0, "with --agents: a run has only `N` questions, spread over the types of question")
	flags.DurationVar(&a.options.Idle, "idle", time.Hour, "with --agents: a question with no action for this long is abandoned")
	flags.IntVar(&a.options.MaxLive, "max-episodes", host.DefaultMaxLive, "with --agents: at most this many questions in progress at once")
	flags.DurationVar(&a.grace, "grace", 0, "with --agents: time for questions in progress to end when the server is stopped (default 2m at a terminal)")
	return a
}

func (a *agentFlags) serve(cmd *cobra.Command, f *serveFlags, dir string) error {
	unused := append([]string{"model", "reply", "retrieve", "retriever", "pipeline", "pipeline-command", "corrections"}, modelOnlyFlags...)
	if err := refuseFlags(cmd, unused, "is for the viewer's live questions; with --agents, the agent brings its own model"); err != nil {
		return err
	}
	if err := host.CheckName(a.options.Run); err != nil && cmd.Flags().Changed("run") {
		return err
	}
	if !cmd.Flags().Changed("port") {
		// As if it were given: clients look there, so no other port will do.
		if err := cmd.Flags().Set("port", fmt.Sprint(mesocosm.DefaultPort)); err != nil {
			return err
		}
	}
	if !cmd.Flags().Changed("grace") && term.IsTerminal(int(os.Stderr.Fd())) {
		a.grace = terminalGrace
	}
	rules := episode.NewRules(f.analysts.searches)
	a.options.Dir, a.options.Rules, a.options.Prompt = dir, rules, mesocosm.Prompt(rules)
	err := runHost(f.scoring, f.corpus, a.options, episode.Interrupted, func(h *host.Host) error {
		listener, madeToken, err := f.listen.listen(cmd, f.scoring.paid())
		if err != nil {
			return err
		}
		defer listener.Close()
		address := listener.URL()
		if madeToken != "" {
			address = strings.Replace(address, "//", "//agent:"+madeToken+"@", 1)
		}
		fmt.Fprintf(cmd.OutOrStdout(), "Serving agents at %s\n", address)
		notice(cmd, fmt.Sprintf("Seeds 0 to %d pick the questions. For results, run: citetrap leaderboard %s", h.Questions()-1, terminal.Quote(dir)))
		return a.serveUntilDrained(cmd.Context(), listener, h)
	})
	if taken, ok := errors.AsType[run.TakenError](err); ok {
		return fmt.Errorf("%s; name a new run with --run", string(taken))
	}
	return err
}

func (a *agentFlags) serveUntilDrained(ctx context.Context, listener *web.Listener, h *host.Host) error {
	serving, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer stop()
	context.AfterFunc(ctx, func() {
		defer stop()
		grace, cancel := context.WithTimeout(serving, a.grace)
		defer cancel()
		h.Drain(grace)
	})
	return listener.Serve(serving, mesocosm.Handler(h))
}

// runHost opens the judge and the corpus that outside agents play on. leftOver is the reason for the episodes in play when serve returns.
func runHost(scoring *judgeFlags, c *namedCorpus, o host.Options, leftOver episode.Reason, serve func(*host.Host) error) (err error) {
	if o.Rules.MaxSearches < 1 {
		return errors.New("--max-searches must be at least 1 for outside agents")
	}
	o.Context, o.Notice = scoring.cmd.Context(), func(text string) { notice(scoring.cmd, text) }
	if o.Judge, err = scoring.open(scoring.requests.Concurrency, c.texts); err != nil {
		return err
	}
	defer judges.Close(o.Judge)
	if o.Index, err = c.openIndex(); err != nil {
		return err
	}
	defer o.Index.Close()
	if err := judges.Check(o.Context, o.Judge); err != nil {
		return err
	}
	h, err := host.Open(o)
	if err != nil {
		return err
	}
	return errors.Join(serve(h), h.Close(leftOver))
}
