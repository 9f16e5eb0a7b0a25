// Package judges opens a judge by its name.
package judges

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"citetrap/judge"
	"citetrap/judge/gold"
	"citetrap/judge/lexical"
	"citetrap/judge/llmjudge"
	"citetrap/judge/nli"
	"citetrap/llm"
)

// DefaultEnv names the judge where neither the caller nor the configuration does.
const DefaultEnv = "CITETRAP_JUDGE"

// maxSamples is far past the point where more votes change a verdict.
const maxSamples = 25

// Options are the settings of the judge that is opened. The zero value suits every judge.
type Options struct {
	// BaseURL and APIKeyEnv are the judge's own. The analyst's are never a default for them.
	BaseURL, APIKeyEnv string
	// Config holds the providers and the default judge. Nil means the usual configuration file.
	Config *llm.Config
	// Samples is how many opinions an llm judge takes the majority of.
	Samples int
	// LLM holds an llm judge's concurrency, limits and price.
	LLM llm.Options
	// Progress shows the download of a model.
	Progress io.Writer
	// Texts, if set, returns what will be judged. A judge that cannot read its language is refused before any download.
	Texts func() []string
}

// Asked returns the judge that the user names here, in the configuration or in the environment, or "" for none.
func Asked(name string, config *llm.Config) string {
	return cmp.Or(name, config.Judge, os.Getenv(DefaultEnv))
}

// Open returns the judge of this name, or the default one for "". It calls no endpoint.
// Load or Check readies the judge, and Close releases it.
func Open(ctx context.Context, name string, options Options) (judge.Judge, error) {
	if options.Config == nil {
		var err error
		if options.Config, err = llm.LoadConfig(""); err != nil {
			return nil, err
		}
	}
	asked := Asked(name, options.Config)
	name = cmp.Or(asked, string(judge.NLI))
	kindName, model, _ := strings.Cut(name, ":")
	kind := judge.Kind(strings.ToLower(kindName))
	if options.Texts != nil && kind.ReadsOnlyEnglish() {
		if err := kind.CheckLanguage(options.Texts()); err != nil {
			return nil, err
		}
	}
	switch {
	case kind == judge.LLM:
		return openLLM(model, options)
	case kind != judge.NLI && (model != "" || kind != judge.Text && kind != judge.Gold):
		return nil, fmt.Errorf("no judge is named %q; use text, gold, nli, nli:MODEL or llm:MODEL", name)
	case options.BaseURL != "" || options.APIKeyEnv != "" || options.Samples > 1:
		return nil, fmt.Errorf("--judge-base-url, --judge-api-key-env and --samples are for --judge llm:MODEL, and the judge is %s", kind)
	case kind == judge.NLI:
		j, err := nli.New(ctx, model, options.Progress)
		if err != nil {
			return nil, err
		}
		j.Unasked = asked == ""
		return j, nil
	case kind == judge.Gold:
		return gold.Judge{}, nil
	default:
		return lexical.New(), nil
	}
}

func openLLM(model string, options Options) (judge.Judge, error) {
	if model == "" {
		return nil, errors.New("the llm judge needs a model, as in --judge llm:openai/gpt-6-luna")
	}
	if options.Samples < 0 || options.Samples > maxSamples {
		return nil, fmt.Errorf("--samples is %d, and must be from 1 to %d", options.Samples, maxSamples)
	}
	endpoint, err := options.Config.Resolve(model, options.BaseURL, options.APIKeyEnv)
	if err != nil {
		return nil, fmt.Errorf("the judge: %w", err)
	}
	return llmjudge.New(endpoint, options.LLM, options.Samples)
}

// Load fetches and loads the model of a local judge, unless that is done. Nothing is paid for before it.
func Load(ctx context.Context, j judge.Judge) error {
	if local, ok := j.(interface{ Load(context.Context) error }); ok {
		return local.Load(ctx)
	}
	return nil
}

// Check loads a local judge, or finds a wrong key, address or model with one short call. Use it before
// an analyst is paid, and not otherwise: judging from the cache makes no call.
func Check(ctx context.Context, j judge.Judge) error {
	if remote, ok := j.(interface{ Check(context.Context) error }); ok {
		return remote.Check(ctx)
	}
	return Load(ctx, j)
}

// Client returns the client of an llm judge, with its endpoint and price, and nil for any other.
func Client(j judge.Judge) *llm.Client {
	if remote, ok := j.(interface{ Client() *llm.Client }); ok {
		return remote.Client()
	}
	return nil
}

// Close releases what the judge holds.
func Close(j judge.Judge) error {
	if closer, ok := j.(io.Closer); ok {
		return closer.Close()
	}
	return nil
}
