package main

import (
	"cmp"
	"path/filepath"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"citetrap/agent/episode"
	"citetrap/protocol/host"
	"citetrap/protocol/mcp"
	"citetrap/run"
)

func mcpCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Let your own agent answer the questions, as an MCP server on stdio",
		Long: `Serve the tools next_question, search and submit to the MCP client that started this
command. Its answers are saved as one run, and the next session goes on with it.`,
		Example: `  claude mcp add citetrap -- citetrap mcp --corpus fiction --limit 20 --out ~/runs/claude-code`,
		Args:    arguments(0, 0),
	}
	var o host.Options
	scoring, named, flags := addScoringFlags(cmd), corpusFlag(cmd), cmd.Flags()
	searches := flags.Int("max-searches", episode.DefaultSearches, "searches for each question")
	out := flags.String("out", "", "the run `FOLDER` (default runs/mcp, or runs/mcp-CORPUS)")
	flags.IntVar(&o.Limit, "limit", 0, "ask only `N` questions, spread over the types of question")
	flags.DurationVar(&o.Idle, "idle", 0, "a question with no action for this long is abandoned (default: when the client disconnects)")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		c, err := named.load()
		if err != nil {
			return err
		}
		dir, rules := cmp.Or(*out, filepath.Join(defaultRunsDir, run.FolderName("mcp", c.Info.Name))), episode.NewRules(*searches)
		o.Dir, o.Run, o.Rules, o.Prompt = filepath.Join(dir, ".."), run.Name(dir), rules, mcp.Prompt(rules)
		return runHost(scoring, named, o, episode.Abandoned, func(h *host.Host) error {
			server, err := mcp.NewServer(h)
			if err != nil {
				return err
			}
			err = server.Run(cmd.Context(), mcp.InOrder{Transport: &sdk.StdioTransport{}})
			if cmd.Context().Err() != nil {
				return nil //nolint:nilerr // a signal is how clients stop a server
			}
			return err
		})
	}
	return cmd
}
