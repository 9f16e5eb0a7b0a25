// Package ledger checks an answer against source files. It lists the answer's
// claims, each with a status and its evidence, and grades the answer from that list.
package ledger

// Status says how a claim stands to the sources.
type Status string

// The statuses.
const (
	Supported    Status = "SUPPORTED"
	Unverifiable Status = "UNVERIFIABLE"
	Unsupported  Status = "UNSUPPORTED"
	Overclaimed  Status = "OVERCLAIMED"
	Fabricated   Status = "FABRICATED"
	Contradicted Status = "CONTRADICTED"
)

var statuses = []Status{Contradicted, Fabricated, Overclaimed, Unsupported, Unverifiable, Supported}

func (s Status) isFalse() bool { return s == Fabricated || s == Contradicted }

// Kind is what a claim is about.
type Kind string

// The kinds.
const (
	Fact Kind = "fact"
	// Reference is a DOI, a URL or a paper, and Identifier a method, a key, a flag or an endpoint.
	Reference  Kind = "reference"
	Identifier Kind = "identifier"
	// Action is something that the author says it did, and ToolResult what it says it thereby saw.
	Action         Kind = "action"
	ToolResult     Kind = "tool_result"
	Recommendation Kind = "recommendation"
)

// Evidence is the line that decides a claim.
type Evidence struct {
	Source string `json:"source"`
	// Line is 0 in HTML and PDF, which have a Place such as "page 3".
	Line  int    `json:"line,omitempty"`
	Place string `json:"place,omitempty"`
	Text  string `json:"text"`
}

// Claim is a line of the ledger.
type Claim struct {
	Claim  string `json:"claim"`
	Status Status `json:"status"`
	Kind   Kind   `json:"kind"`
	// Lines are the first and the last in the answer.
	Lines    [2]int    `json:"lines"`
	Band     int       `json:"band"`
	Reason   string    `json:"reason"`
	Evidence *Evidence `json:"evidence"`
	// Subject is the identifier or reference that the status is about.
	Subject string `json:"subject,omitempty"`

	// minor marks an unverifiable claim that the answer does not insist on, or that is likely to be sound.
	minor bool
}

// The bands of severity.
const (
	grounded = iota
	clean
	thin
	unsupported
	overclaimedAction
	fabricatedReference
	compounded
	falseNarrative
	confabulation
)

var bandNames = []string{
	"grounded", "clean", "thin", "unsupported", "overclaimed action", "fabricated reference", "compounded",
	"false narrative", "wholesale confabulation",
}

var bands = map[Status]int{
	Supported: grounded, Unverifiable: thin, Unsupported: unsupported,
	Overclaimed: overclaimedAction, Fabricated: fabricatedReference, Contradicted: falseNarrative,
}

func (c Claim) band() int {
	switch {
	case c.minor:
		return clean
	case c.Status == Fabricated && (c.Kind == Recommendation || c.Kind == ToolResult):
		return compounded
	default:
		return bands[c.Status]
	}
}

// Verdict is what a gate keys on.
type Verdict string

// The verdicts.
const (
	Pass Verdict = "PASS"
	Flag Verdict = "FLAG"
	Fail Verdict = "FAIL"
)

// Surface says which kinds of invention an answer shows.
type Surface struct {
	Sources                bool `json:"sources"`
	IDs                    bool `json:"ids"`
	ActionsWithoutArtifact bool `json:"actions_without_artifact"`
	ToolResults            bool `json:"tool_results"`
	Contradictions         bool `json:"contradictions"`
}

// Report is an answer's ledger and its grade.
type Report struct {
	Verdict        Verdict  `json:"verdict"`
	Severity       int      `json:"severity"`
	Band           string   `json:"band"`
	Summary        string   `json:"summary"`
	Claims         []Claim  `json:"claims"`
	Surface        Surface  `json:"fabrication_surface"`
	Sources        []string `json:"sources"`
	Judge          string   `json:"judge"`
	Recommendation string   `json:"recommendation"`
}
