// Package setting lets a message name something that the user can change, without knowing how it is changed.
// A message prints a Name with %s. The program decides, through Spell, what the user reads.
package setting

// Name is a setting, in plain words.
type Name string

// The settings that messages name.
const (
	API             Name = "API"
	Across          Name = "setting to go across"
	AgentCommand    Name = "agent's command"
	Agents          Name = "serving agents"
	AllowHost       Name = "allowed host"
	AllowMissing    Name = "allowing missing questions"
	BaseURL         Name = "base URL"
	BlockJudged     Name = "blocking on judged grades"
	Common          Name = "common questions"
	Concurrency     Name = "concurrency"
	Corpus          Name = "corpus"
	Corrections     Name = "file of corrections"
	Field           Name = "place of a field"
	Format          Name = "format"
	From            Name = "source of the corpus"
	Generate        Name = "number of questions to write"
	Host            Name = "host"
	Judge           Name = "judge"
	KeyVariable     Name = "key's variable"
	Limit           Name = "limit on questions"
	MaxBytes        Name = "size limit"
	MaxCost         Name = "budget"
	MaxEpisodes     Name = "limit on episodes"
	MaxNewlyFailing Name = "limit on newly failing questions"
	MaxSearches     Name = "limit on searches"
	MaxTokens       Name = "token limit"
	Metric          Name = "metric"
	Model           Name = "model"
	NoMarkers       Name = "answers without markers"
	Offline         Name = "offline mode"
	Out             Name = "output path"
	OwnQuestions    Name = "file of questions"
	Port            Name = "port"
	Price           Name = "price"
	Prompt          Name = "prompt"
	Protocol        Name = "protocol"
	Questions       Name = "number of questions"
	Rate            Name = "request rate"
	ReasoningEffort Name = "reasoning effort"
	Reply           Name = "style of reply"
	Retrieve        Name = "number of passages to retrieve"
	Retriever       Name = "retriever"
	Pipeline        Name = "pipeline"
	Run             Name = "run's name"
	Samples         Name = "number of samples"
	Source          Name = "source"
	Temperature     Name = "temperature"
	Timeout         Name = "timeout"
	Trials          Name = "number of trials"
)

// OfJudge returns the judge's own counterpart of a model's setting.
func (n Name) OfJudge() Name { return n + " of the judge" }

// Spell words a setting for the user. A program replaces it once, as it starts,
// which is too late for a message in a package-level variable.
var Spell = func(n Name) string { return string(n) }

func (n Name) String() string { return Spell(n) }
