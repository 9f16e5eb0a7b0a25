package main

import (
	"github.com/spf13/cobra"
)

// serveFlags are the flags that the viewer and the agents' protocol share.
type serveFlags struct {
	listen      *listenFlags
	scoring     *judgeFlags
	analysts    *analystFlags
	corpus      *namedCorpus
	corrections *string
}

func serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve [DIR]",
		Short: "Show the runs in and below a folder in a browser (default ./runs)",
		Long: `Serve pages that rank and compare the runs, and show every answer with its claims coloured.
POST /api/check judges one reply, as check does, with the judge kept loaded.
On the Live page you can put a question to a built-in script, an alias in citetrap.yaml or a --model.
Without --corpus that searches the built-in corpus that most runs are on, or else fiction.
With --agents, serve the mesocosm protocol to outside agents instead (docs/protocols.md).`,
		Example: `  citetrap serve
  citetrap serve runs --model openai/gpt-6-luna --corpus fiction
  citetrap serve --agents --corpus fiction --run my-agent`,
		Args: arguments(0, 1),
	}
	scoring := addScoringFlags(cmd)
	f := &serveFlags{
		listen: addListenFlags(cmd), scoring: scoring, analysts: addAnalystFlags(cmd, scoring), corpus: corpusFlag(cmd),
		corrections: cmd.Flags().String("corrections", "", "follow the corrections in this `FILE`, and save there those made on a claim's card"),
	}
	corpus := cmd.Flags().Lookup("corpus")
	corpus.Usage, corpus.DefValue = corpus.Usage+" (default: that of most runs; hotpotqa with --agents)", ""
	agents := addAgentFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		dir := append(args, defaultRunsDir)[0]
		if agents.on {
			return agents.serve(cmd, f, dir)
		}
		if err := refuseFlags(cmd, agentOnlyFlags, "needs --agents"); err != nil {
			return err
		}
		return serveViewer(cmd, f, dir)
	}
	return cmd
}
