package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"citetrap/corpus"
	"citetrap/corpus/author"
	"citetrap/corpus/corpora"
	"citetrap/corpus/source"
	"citetrap/internal/records"
	"citetrap/internal/spend"
	"citetrap/llm"
)

// generateFlags have a model write the questions of a corpus.
type generateFlags struct {
	cmd                       *cobra.Command
	count                     int
	model, baseURL, apiKeyEnv string
	options                   llm.Options
	budget                    spend.Budget
	config                    func() (*llm.Config, error)
}

var generateOnlyFlags = []string{"model", "base-url", "api-key-env", "api", "max-tokens", "concurrency", "rpm", "price", "max-cost"}

func addGenerateFlags(cmd *cobra.Command) *generateFlags {
	g, flags := &generateFlags{cmd: cmd, config: configFlag(cmd)}, cmd.Flags()
	flags.IntVar(&g.count, "generate", 0, "have --model write `N` questions about the documents, and save them in DIR-questions.csv")
	flags.StringVar(&g.model, "model", "", "provider/model, or any `MODEL` with --base-url")
	flags.StringVar(&g.baseURL, "base-url", "", "`URL` of the model's server")
	flags.StringVar(&g.apiKeyEnv, "api-key-env", "", "`NAME` of the variable that holds its key")
	flags.Var(&g.options.API, "api", "`API`: chat, responses or messages (default: as the model needs)")
	flags.IntVar(&g.options.MaxTokens, "max-tokens", llm.DefaultMaxTokens, "tokens for one reply, reasoning included")
	flags.IntVar(&g.options.Concurrency, "concurrency", defaultConcurrency, "how many questions to have written at once")
	flags.Float64Var(&g.options.RPM, "rpm", 0, "at most `N` requests a minute")
	priceFlag(cmd, &g.options.Price, "price", "dollars for a million tokens, as `IN,OUT` or IN,OUT,CACHED")
	flags.Float64Var(&g.budget.Limit, "max-cost", 0, "send no request that could take the cost past these `DOLLARS`")
	cmd.MarkFlagsMutuallyExclusive("generate", "qa")
	return g
}

func (g *generateFlags) client() (*llm.Client, error) {
	if g.model == "" {
		return nil, errors.New("--generate needs a model, as in --model openai/gpt-6-luna")
	}
	config, err := g.config()
	if err != nil {
		return nil, err
	}
	endpoint, err := config.Resolve(g.model, g.baseURL, g.apiKeyEnv)
	if err != nil {
		return nil, err
	}
	g.options.Budget = &g.budget
	client := llm.New(endpoint, g.options)
	return client, client.CheckPrice(g.budget.Limit)
}

// write saves a model's questions beside the corpus folder, if it is asked to, and names them in the recipe.
func (g *generateFlags) write(recipe *corpora.Recipe, out string) error {
	cmd := g.cmd
	if !cmd.Flags().Changed("generate") {
		return refuseFlags(cmd, generateOnlyFlags, "needs --generate")
	}
	path := filepath.Clean(out) + "-questions.csv"
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s exists, and may hold your edits; build with --qa %[1]s, or remove it", path)
	}
	if corpus.IsFolder(recipe.From) {
		return fmt.Errorf("--generate reads documents, and %s is a corpus; name its passages.jsonl", recipe.From)
	}
	client, err := g.client()
	if err != nil {
		return err
	}
	pool, err := source.ReadOwn(recipe.From, "", cmd.ErrOrStderr())
	// Nothing is paid for that could not be saved.
	if err := cmp.Or(err, os.MkdirAll(filepath.Dir(path), 0o777)); err != nil {
		return err
	}
	work, stopped := author.Write(cmd.Context(), pool, author.Options{Client: client, Count: g.count, Seed: recipe.Seed, Progress: cmd.ErrOrStderr()})
	if len(work.Refused) > 0 && stopped == nil {
		notice(cmd, fmt.Sprintf("%d of the model's replies gave no usable question. The last: %s.", len(work.Refused), work.Refused[len(work.Refused)-1]))
	}
	if len(work.Questions) == 0 {
		return cmp.Or(stopped, errors.New("the model wrote no usable question; try a stronger one"))
	}
	if err := records.WriteFile(path, work.PrintCSV); err != nil {
		return err
	}
	notice(cmd, fmt.Sprintf("%d of %d questions were written, in %d calls (cost: %s). Read and edit %s, then build again with --qa %[5]s.",
		len(work.Questions), g.count, work.Usage.Calls, spend.Dollars(work.Usage.Cost), path))
	recipe.QA = path
	return stopped
}
