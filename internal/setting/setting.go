// Package setting lists the flags that messages name, so that a test can hold each to a command that takes it.
package setting

// Name is a flag without its dashes. A message prints it with %s, which adds them.
type Name string

// The settings that messages name.
const (
	API             Name = "api"
	Across          Name = "across"
	AgentCommand    Name = "command"
	Agents          Name = "agents"
	AllowHost       Name = "allow-host"
	AllowMissing    Name = "allow-missing"
	BaseURL         Name = "base-url"
	BlockJudged     Name = "block-judged"
	Common          Name = "common"
	Concurrency     Name = "concurrency"
	Corpus          Name = "corpus"
	Corrections     Name = "corrections"
	Field           Name = "field"
	Format          Name = "format"
	From            Name = "from"
	Generate        Name = "generate"
	Host            Name = "host"
	Judge           Name = "judge"
	KeyVariable     Name = "api-key-env"
	Limit           Name = "limit"
	MaxBytes        Name = "max-bytes"
	MaxCost         Name = "max-cost"
	MaxEpisodes     Name = "max-episodes"
	MaxNewlyFailing Name = "max-newly-failing"
	MaxSearches     Name = "max-searches"
	MaxTokens       Name = "max-tokens"
	Metric          Name = "metric"
	Model           Name = "model"
	NoMarkers       Name = "no-markers"
	Offline         Name = "offline"
	Out             Name = "out"
	OwnQuestions    Name = "qa"
	Pipeline        Name = "pipeline"
	Port            Name = "port"
	Price           Name = "price"
	Prompt          Name = "prompt"
	Protocol        Name = "protocol"
	Questions       Name = "questions"
	Rate            Name = "rpm"
	ReasoningEffort Name = "reasoning-effort"
	Reply           Name = "reply"
	Retrieve        Name = "retrieve"
	Retriever       Name = "retriever"
	Run             Name = "run"
	Samples         Name = "samples"
	Source          Name = "source"
	Temperature     Name = "temperature"
	Timeout         Name = "timeout"
	Trials          Name = "trials"
)

// OfJudge returns the judge's own counterpart of a model's setting.
func (n Name) OfJudge() Name { return "judge-" + n }

func (n Name) String() string { return "--" + string(n) }
