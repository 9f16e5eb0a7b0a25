// Package play plays episodes, for a run or for the Live page, has them judged, and fills run folders with both.
package play

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"strings"

	"citetrap/agent"
	"citetrap/agent/builtin"
	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/judge/lexical"
	"citetrap/llm"
	"citetrap/run"
	"citetrap/run/service"
	"citetrap/run/submission"
)

// BuiltinPrefix starts the name of a built-in analyst.
const BuiltinPrefix = "builtin/"

// AnalystOptions are an analyst's settings. Only Rules is needed.
type AnalystOptions struct {
	Rules episode.Rules
	// Retriever, if set, takes the place of the index, and Pipeline that of the whole analyst.
	Retriever, Pipeline *service.Service
	// The rest is for a model.
	Config             *llm.Config
	BaseURL, APIKeyEnv string
	LLM                llm.Options
	Protocol           agent.Protocol
	Instructions       string
}

// Analyst is a model, a built-in analyst or a pipeline. After On and Check it is safe for concurrent use.
type Analyst struct {
	name    string
	options AnalystOptions
	player  interface {
		Play(context.Context, *episode.State) error
	}
	// own is the user's retriever or pipeline, if there is one.
	own *userService
	// These are nil for any analyst but a model.
	canned *agent.Canned
	client *llm.Client
	model  *agent.Analyst
}

// OpenAnalyst returns the analyst of this name. It sends nothing.
func OpenAnalyst(name string, options AnalystOptions) (*Analyst, error) {
	a := &Analyst{name: name, options: options}
	if outside := cmp.Or(options.Pipeline, options.Retriever); outside != nil {
		a.own = &userService{Service: outside}
	}
	if options.Pipeline != nil {
		return a, nil
	}
	if builtinName, ok := strings.CutPrefix(name, BuiltinPrefix); ok {
		player, err := builtin.New(builtinName)
		a.player = player
		return a, err
	}
	endpoint, err := options.Config.Resolve(name, options.BaseURL, options.APIKeyEnv)
	if err != nil {
		return nil, err
	}
	a.name, a.client, a.canned = endpoint.Name, llm.New(endpoint, options.LLM), &agent.Canned{}
	a.useProtocol(options.Protocol)
	return a, nil
}

func (a *Analyst) useProtocol(protocol agent.Protocol) {
	a.model = agent.New(a.client, agent.Options{
		Protocol: protocol, Rules: a.options.Rules, Instructions: a.options.Instructions, Abstains: declines, Canned: a.canned,
	})
	a.player = a.model
}

// On settles what a corpus has a say in. Call it before Check.
func (a *Analyst) On(c *corpus.Corpus) {
	if a.own != nil {
		a.own = &userService{Service: a.own.Service, reader: submission.NewLive(c)}
	}
	if a.options.Pipeline != nil {
		a.player = a.own
	}
	if a.options.Rules = a.options.Rules.On(c); a.model != nil {
		a.useProtocol(a.options.Protocol)
	}
}

// sameAs reports whether one check serves both.
func (a *Analyst) sameAs(other *Analyst) bool {
	return a.client == other.client && a.options.Rules == other.options.Rules
}

// Name is the analyst's name in tables.
func (a *Analyst) Name() string { return a.name }

// Client returns the model's client, and nil for a built-in analyst.
func (a *Analyst) Client() *llm.Client { return a.client }

// Check finds a wrong address, key or model name with one call, and settles the protocol.
// It asks the question only if that call fails.
func (a *Analyst) Check(ctx context.Context, question corpus.Question) error {
	if a.options.Retriever != nil {
		if err := a.own.checkRetriever(ctx, question.Text); err != nil {
			return err
		}
	}
	if a.model == nil {
		return nil
	}
	return a.model.Check(ctx, question.Text)
}

// Attempt plays a question to its end, and shows watch, unless it is nil, the episode after each turn.
// A failure of the provider is in the episode. An error means that going on is useless,
// and comes with an episode only if that had ended first.
func (a *Analyst) Attempt(ctx context.Context, ix *corpus.Index, question corpus.Question, watch func(*episode.Episode)) (*episode.Episode, error) {
	state := episode.Start(ix, a.options.Rules, question.ID, question.Text)
	if a.options.Retriever != nil {
		state.Searcher = func(query string, k int) ([]corpus.Hit, error) { return a.own.search(ctx, query, k) }
	}
	if watch != nil {
		state.OnTurn = func(episode.Turn) { watch(state.Episode()) }
	}
	err := a.player.Play(ctx, state)
	switch {
	case err != nil && !llm.IsFatal(err) && ctx.Err() == nil:
		state.Fail(err)
		return state.Episode(), nil
	case err != nil && !state.Done():
		return nil, err // it says nothing about this question
	}
	return state.Episode(), err
}

// Settings returns what must stay the same while this analyst fills a run on c.
func (a *Analyst) Settings(c *corpus.Corpus) run.Settings {
	settings := run.Settings{Model: a.name, Origin: run.Harness, Corpus: run.CorpusOf(c), Rules: a.options.Rules}
	if a.options.Pipeline != nil {
		settings.Origin, settings.Rules = run.Pipeline, episode.Rules{}
	}
	if retriever := a.options.Retriever; retriever != nil {
		settings.Retriever = fmt.Sprintf("%s (%s)", retriever.Address, retriever.Digest)
	}
	if a.client != nil {
		options := a.client.Options()
		instructions := cmp.Or(a.options.Instructions, a.options.Rules.Instructions())
		settings.Instructions = fmt.Sprintf("%.6x", sha256.Sum256([]byte(instructions)))
		settings.CustomPrompt = instructions != a.options.Rules.Instructions()
		settings.Temperature, settings.MaxTokens, settings.ReasoningEffort = options.Temperature, options.MaxTokens, options.ReasoningEffort
		settings.Body = a.client.Endpoint().Body
	}
	return settings
}

// manifest describes a new run. Call it after Check.
func (a *Analyst) manifest(c *corpus.Corpus) run.Manifest {
	manifest := run.Manifest{Settings: a.Settings(c)}
	if a.client != nil {
		manifest.Protocol, manifest.Prompt = string(a.model.Protocol()), a.model.Prompt()
		manifest.Provider, manifest.Tools = a.client.Endpoint().Provider, a.model.ToolSchema()
		manifest.API = string(a.client.API())
	}
	return manifest
}

// recall makes the analyst use the API and the defaults that the run in dir began with, if there is one.
func (a *Analyst) recall(dir string) error {
	manifest, err := run.ReadManifest(dir)
	if a.client == nil || err != nil || manifest.Settings.Model != a.name {
		return nil //nolint:nilerr // run.Resume reports what is wrong with the folder.
	}
	var stored llm.API
	if err := stored.Set(cmp.Or(manifest.API, string(llm.ChatAPI))); err != nil {
		return fmt.Errorf("%s: %w", dir, err)
	}
	a.client.Resume(stored, manifest.Settings.Temperature, manifest.Settings.ReasoningEffort)
	if wanted := a.client.API(); wanted != stored {
		return run.TakenError(fmt.Sprintf("%s holds another run: its --api is %s, not %s", dir, stored, wanted))
	}
	return nil
}

// Adaptations says, a sentence each, how the requests depart from what was asked for.
func (a *Analyst) Adaptations() []string {
	if a.client == nil {
		return nil
	}
	notes := a.client.Adaptations()
	if reason := a.model.WhyText(); reason != "" {
		notes = append(notes, "actions are sent as text, not by tools: "+reason)
	}
	return notes
}

// follow gives the analyst the protocol, prompt, tools and canned replies of the run that it resumes.
func (a *Analyst) follow(w *run.Writer) error {
	if a.client == nil {
		return nil
	}
	stored := agent.Protocol(w.Manifest.Protocol)
	if wanted := a.options.Protocol; stored != "" && wanted != "" && wanted != agent.Auto && wanted != stored {
		return run.TakenError(fmt.Sprintf("%s holds another run: its --protocol is %s, not %s", w.Dir, stored, wanted))
	}
	for _, said := range w.Manifest.CannedReplies {
		a.canned.Add(said)
	}
	a.useProtocol(stored)
	if err := a.model.Resume(cmp.Or(w.Manifest.Prompt, a.model.Prompt()), w.Manifest.ToolSchema(), w.Answered()); err != nil {
		return fmt.Errorf("%s: the stored tools: %w", w.Dir, err)
	}
	return nil
}

// noteEndpoint records in the run where and how the model was reached.
func (a *Analyst) noteEndpoint(w *run.Writer) error {
	if pipeline := a.options.Pipeline; pipeline != nil && pipeline.Address != "" {
		return w.NoteEndpoint(pipeline.Address, nil, nil)
	}
	if a.client == nil {
		return nil
	}
	return w.NoteEndpoint(a.client.Endpoint().URL, a.Adaptations(), a.client.Options().Price)
}

// declines asks the text judge, which costs nothing, whether a reply only declines to answer.
func declines(ctx context.Context, question, reply string) bool {
	ruling, err := lexical.New().Answers(ctx, question, reply, nil)
	return err == nil && ruling.Declines
}
