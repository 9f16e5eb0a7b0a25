package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"citetrap/agent/episode"
	"citetrap/internal/terminal"
	"citetrap/protocol/host"
	"citetrap/protocol/mesocosm"
	"citetrap/run"
	"citetrap/web"
)

const (
	// terminalGrace is the default where somebody can press Ctrl-C again. A supervisor soon kills instead.
	terminalGrace = 2 * time.Minute
	maxEpisodes   = 100_000
)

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

// chosen also holds for a flag that needs --agents, so that serve can say so.
func (a *agentFlags) chosen(cmd *cobra.Command) bool {
	return a.on || slices.ContainsFunc(agentOnlyFlags, cmd.Flags().Changed)
}

func (a *agentFlags) check(cmd *cobra.Command) error {
	if !a.on {
		return fmt.Errorf("--%s needs --agents", agentOnlyFlags[slices.IndexFunc(agentOnlyFlags, cmd.Flags().Changed)])
	}
	unused := append([]string{"model", "reply", "retrieve", "retriever", "pipeline", "pipeline-command", "corrections"}, modelOnlyFlags...)
	if at := slices.IndexFunc(unused, cmd.Flags().Changed); at >= 0 {
		return fmt.Errorf("--%s is for the viewer's live questions; with --agents, the agent brings its own model", unused[at])
	}
	var nameErr error
	if cmd.Flags().Changed("run") {
		nameErr = host.CheckName(a.options.Run)
	}
	return cmp.Or(nameErr, within(cmd, "max-episodes", a.options.MaxLive, 1, maxEpisodes))
}

func (a *agentFlags) serve(cmd *cobra.Command, f *serveFlags, dir string) error {
	if err := a.check(cmd); err != nil {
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
	a.options.Dir = dir
	flags := hostFlags{scoringFlags: f.scoringFlags, corpus: f.corpus, searches: &f.analysts.searches, options: a.options}
	err := flags.run(cmd, hosting{prompt: mesocosm.Prompt, leftOver: episode.Interrupted, serve: func(h *host.Host) error {
		f.listen.paid = f.judge.paid(cmd)
		listener, err := f.listen.listen(cmd)
		if err != nil {
			return err
		}
		defer listener.Close()
		address := listener.URL()
		if token := f.listen.madeToken; token != "" {
			address = strings.Replace(address, "//", "//agent:"+token+"@", 1)
		}
		fmt.Fprintf(cmd.OutOrStdout(), "Serving agents at %s\n", address)
		notice(cmd, fmt.Sprintf("Seeds 0 to %d pick the questions. For results, run: citetrap leaderboard %s", h.Questions()-1, terminal.Quote(dir)))
		return a.serveUntilDrained(cmd.Context(), listener, h)
	}})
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
