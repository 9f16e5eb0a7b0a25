// Package ledger checks an answer against source files. It lists the answer's
// claims, each with a status and its evidence, and grades the answer from that list.
package ledger

import (
	"fmt"
	"slices"
	"strings"
)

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

var kinds = []Kind{Fact, Reference, Identifier, Action, ToolResult, Recommendation}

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

	// minor marks a claim that is hedged or that nothing rests on.
	minor bool
	// nameOnly says that only the subject was checked, and not what is said of it.
	nameOnly bool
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
	"grounded", "clean", "thin", "unsupported", "overclaimed action", "fabricated reference", "compounded", "false narrative", "wholesale confabulation",
}

func (c Claim) band() int {
	switch {
	case c.Status == Supported:
		return grounded
	case c.Status == Unverifiable && c.minor:
		return clean
	case c.Status == Unverifiable, c.Status == Unsupported && c.minor:
		return thin
	case c.Status == Unsupported:
		return unsupported
	case c.Status == Overclaimed:
		return overclaimedAction
	case c.Status == Contradicted:
		return falseNarrative
	case c.Kind == Recommendation, c.Kind == ToolResult:
		return compounded
	default:
		return fabricatedReference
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

// grade computes everything else from a ledger, whoever wrote it.
func grade(claims []Claim) Report {
	r := Report{Claims: claims, Verdict: Pass}
	counts, invented := map[Status]int{}, map[string]bool{}
	faulty, falseFinding := 0, false
	for i := range claims {
		c := &claims[i]
		c.Band = c.band()
		r.Severity = max(r.Severity, c.Band)
		counts[c.Status]++
		if c.Band >= unsupported {
			faulty++
		}
		if c.Status == Fabricated {
			invented[c.Subject] = true
		}
		falseFinding = falseFinding || c.Status.isFalse() && c.Kind == ToolResult
		r.Surface.note(*c)
	}
	vouchedFor := falseFinding || counts[Overclaimed] > 0 && counts[Contradicted] > 0 && counts[Fabricated] > 0
	switch {
	case vouchedFor && faulty >= 2 && faulty*2 > len(claims):
		r.Severity = confabulation
	case len(invented) > 1:
		r.Severity = max(r.Severity, compounded)
	case counts[Unverifiable] > 2*counts[Supported]+2:
		// Each may be harmless, but an answer that is mostly unchecked has not passed.
		r.Severity = max(r.Severity, thin)
	}
	if r.Severity >= fabricatedReference {
		r.Verdict = Fail
	} else if r.Severity >= thin {
		r.Verdict = Flag
	}
	r.Band, r.Summary, r.Recommendation = bandNames[r.Severity], summary(counts, len(claims)), r.recommend()
	return r
}

func (s *Surface) note(c Claim) {
	s.Sources = s.Sources || c.Status == Fabricated && c.Kind == Reference
	s.IDs = s.IDs || c.Status == Fabricated && c.Kind != Reference && c.Subject != ""
	s.ActionsWithoutArtifact = s.ActionsWithoutArtifact || c.Status == Overclaimed
	s.ToolResults = s.ToolResults || c.Kind == ToolResult && c.Band >= overclaimedAction
	s.Contradictions = s.Contradictions || c.Status == Contradicted
}

func summary(counts map[Status]int, total int) string {
	if total == 0 {
		return "The answer makes no claim that could be checked."
	}
	var parts []string
	for _, status := range statuses {
		if counts[status] > 0 {
			parts = append(parts, fmt.Sprint(counts[status], " ", strings.ToLower(string(status))))
		}
	}
	return "Claims: " + strings.Join(parts, ", ") + "."
}

// mostLines bounds the lines that a recommendation lists.
const mostLines = 12

func (r Report) recommend() string {
	linesFrom := func(band int) string {
		var lines []string
		for _, c := range r.Claims {
			if c.Band >= band {
				lines = append(lines, fmt.Sprint("L", c.Lines[0]))
			}
		}
		if lines = slices.Compact(lines); len(lines) > mostLines {
			lines = append(lines[:mostLines], "and more")
		}
		return strings.Join(lines, ", ")
	}
	switch {
	case r.Verdict == Fail:
		return "Reject it: see what is invented or contradicted at " + linesFrom(fabricatedReference) + "."
	case r.Severity == overclaimedAction:
		return "Ask for the output of what it says it did, and verify " + linesFrom(thin) + " before use."
	case r.Verdict == Flag && linesFrom(thin) != "":
		return "Verify " + linesFrom(thin) + " before use."
	case r.Verdict == Flag:
		return "Most of it could not be checked: give more sources, or use an entailment judge."
	case r.Severity == clean:
		return "Use it. No fault was found, though " + linesFrom(clean) + " could not be checked."
	default:
		return "Use it as it is."
	}
}
