package run

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/data"
	"citetrap/internal/records"
	"citetrap/internal/spend"
)

// Format is the version of the run folder's layout.
const Format = 1

// The standard settings of a model. A run that departs from them is marked.
const (
	StandardTemperature = 0.0
	StandardMaxTokens   = 8192
)

// Version is the version of citetrap. The linker sets it in a release build.
var Version = "0.1.0-dev"

// ErrNoRun is in the error for a path that holds no run.
var ErrNoRun = errors.New("not a run folder: it does not exist, or has no " + manifestFile)

// Origin says who played the episodes. Only Harness is not self-reported.
type Origin string

// The origins.
const (
	Harness   Origin = "harness"
	Agent     Origin = "agent"
	Submitted Origin = "submitted"
	Pipeline  Origin = "pipeline"
)

// Manifest is the content of run.json. It never holds a key.
type Manifest struct {
	Format int `json:"format"`
	// Version is that of the citetrap that began the run.
	Version  string    `json:"version"`
	Created  time.Time `json:"created"`
	Settings Settings  `json:"settings"`
	// Command makes this run again. A word in capitals stands for what is not recorded.
	Command string `json:"command,omitempty"`
	// Provider is empty when the user gave the address, which may then serve anything.
	Provider string `json:"provider,omitempty"`
	// Endpoints lists every address that the run was played at, since a local server may move.
	Endpoints []string `json:"endpoints,omitempty"`
	// API is chat, responses or messages. A model's run without one used chat.
	API string `json:"api,omitempty"`
	// Protocol is how actions were sent: tools or text.
	Protocol string `json:"protocol,omitempty"`
	// Adaptations says what was changed because the endpoint refused it.
	Adaptations []string `json:"adaptations,omitempty"`
	// CannedReplies are those that the endpoint was shown to send whatever the question.
	CannedReplies []string `json:"canned_replies,omitempty"`
	// Price is the last one that was known.
	Price *spend.Price `json:"price,omitempty"`
	// SharedServer says that an outside agent could have rehearsed: its server also played episodes outside this run.
	SharedServer bool `json:"shared_server,omitempty"`
	// Retried counts the episodes with no answer that the user had played again, by their reason.
	Retried map[episode.Reason]int `json:"retried,omitempty"`
	// NoMarkersByDesign says that the user meant the answers to cite nothing.
	NoMarkersByDesign bool `json:"no_markers_by_design,omitempty"`
	// Prompt is the system message, whole.
	Prompt string `json:"prompt,omitempty"`
	// Tools is the schema of the two actions, as it was when the run began.
	Tools jsontext.Value `json:"tools,omitempty"`
}

// ToolSchema returns the schema that the run goes on with.
func (m Manifest) ToolSchema() []byte {
	if len(m.Tools) == 0 {
		return data.UnrecordedTools
	}
	return m.Tools
}

// Settings are what must stay the same for as long as a run is filled.
type Settings struct {
	Model  string        `json:"model"`
	Origin Origin        `json:"origin"`
	Corpus Corpus        `json:"corpus"`
	Rules  episode.Rules `json:"rules"`
	// Retriever names the user's own, which stood in for the index.
	Retriever string `json:"retriever,omitempty"`
	// Instructions is a digest of the analyst's instructions, and CustomPrompt says that they are the user's.
	Instructions    string         `json:"instructions,omitempty"`
	CustomPrompt    bool           `json:"custom_prompt,omitempty"`
	Temperature     *float64       `json:"temperature,omitempty"`
	MaxTokens       int            `json:"max_tokens,omitempty"`
	ReasoningEffort string         `json:"reasoning_effort,omitempty"`
	Body            map[string]any `json:"body,omitempty"`
	// Submissions is a digest of the answers of a submitted run.
	Submissions string `json:"submissions,omitempty"`
	// NoMarkers says that they cite nothing, so that each claim was held against all the passages of its answer.
	NoMarkers bool `json:"no_markers,omitempty"`
}

// OwnPassages reports whether the run's passages may come from outside its corpus.
func (s Settings) OwnPassages() bool { return s.Origin == Pipeline || s.Retriever != "" }

// Corpus names and credits the corpus of a run.
type Corpus struct {
	Name    string `json:"name"`
	Digest  string `json:"digest"`
	Source  string `json:"source"`
	Licence string `json:"licence"`
	// Questions is how many it has; the run may ask fewer.
	Questions int `json:"questions"`
	// ModelWritten is how many of those a model wrote.
	ModelWritten int `json:"model_written,omitempty"`
}

// CorpusOf describes c for a run's settings.
func CorpusOf(c *corpus.Corpus) Corpus {
	return Corpus{
		Name: c.Info.Name, Digest: c.Info.Digest, Source: c.Info.Source, Licence: c.Info.Licence, Questions: len(c.Questions),
		ModelWritten: c.Summary().ModelWritten,
	}
}

// ReadManifest reads the run.json of a folder.
func ReadManifest(dir string) (Manifest, error) {
	path := filepath.Join(dir, manifestFile)
	manifest, err := records.Read[Manifest](path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return manifest, fmt.Errorf("%s: %w", dir, ErrNoRun)
	case manifest.Format > Format:
		// Before err, since a newer layout need not decode.
		return manifest, fmt.Errorf("%s: the run has format %d and this citetrap reads up to %d; install a newer citetrap", path, manifest.Format, Format)
	case err == nil && manifest.Format < 1:
		return manifest, fmt.Errorf(`%s: "format" is missing, so this is not a citetrap run`, path)
	default:
		return manifest, err
	}
}

// differences says, a phrase each, how the wanted settings depart from s.
func (s Settings) differences(wanted Settings) []string {
	var found []string
	note := func(what, have, want string) {
		if have != want {
			found = append(found, fmt.Sprintf("its %s is %s, not %s", what, cmp.Or(have, "unset"), cmp.Or(want, "unset")))
		}
	}
	note("model", s.Model, wanted.Model)
	note("origin", string(s.Origin), string(wanted.Origin))
	if s.Corpus.Digest != wanted.Corpus.Digest {
		note("corpus", s.Corpus.String(), wanted.Corpus.String())
	}
	note("--reply", string(cmp.Or(s.Rules.Reply, episode.Claims)), string(cmp.Or(wanted.Rules.Reply, episode.Claims)))
	if note("--retrieve", strconv.Itoa(s.Rules.Retrieve), strconv.Itoa(wanted.Rules.Retrieve)); s.Rules.Retrieve == wanted.Rules.Retrieve {
		note("--max-searches", strconv.Itoa(s.Rules.MaxSearches), strconv.Itoa(wanted.Rules.MaxSearches))
	}
	if len(found) > 0 {
		return found // the rest follow from these
	}
	note("--retriever", s.Retriever, wanted.Retriever)
	note("limit on turns", strconv.Itoa(s.Rules.MaxTurns), strconv.Itoa(wanted.Rules.MaxTurns))
	// A run on an earlier standard prompt goes on with the one that it stored.
	if s.CustomPrompt || wanted.CustomPrompt {
		note("prompt", s.Instructions, wanted.Instructions)
	}
	note("--temperature", spelt(s.Temperature), spelt(wanted.Temperature))
	note("--max-tokens", strconv.Itoa(s.MaxTokens), strconv.Itoa(wanted.MaxTokens))
	note("--reasoning-effort", s.ReasoningEffort, wanted.ReasoningEffort)
	note("extra request body", spelt(s.Body), spelt(wanted.Body))
	note("set of submissions", s.Submissions, wanted.Submissions)
	return found
}

func spelt(value any) string {
	encoded, _ := records.Encode(value) // settings were or will be written as JSON
	return strings.TrimPrefix(string(encoded), "null")
}

// String gives the name and enough of the digest to tell two corpora apart.
func (c Corpus) String() string { return fmt.Sprintf("%s (%.12s)", c.Name, c.Digest) }
