// Package report checks that claims are on the web pages that they cite.
package report

import (
	"cmp"
	"fmt"
	"time"
)

// Tier says how a claim stands to its source.
type Tier string

// The tiers.
const (
	Unsupported Tier = "unsupported"
	Broken      Tier = "broken"
	LowMatch    Tier = "low_match"
	Unverified  Tier = "unverified"
	SnippetOnly Tier = "snippet_only"
	Verified    Tier = "verified"
)

// Tiers lists every tier, the gravest first.
var Tiers = []Tier{Unsupported, Broken, LowMatch, Unverified, SnippetOnly, Verified}

// Citation is a claim and the URL offered for it.
type Citation struct {
	ID string `json:"id"`
	// Line is set for a claim taken from Markdown.
	Line      int    `json:"line,omitempty"`
	Claim     string `json:"claim"`
	SourceURL string `json:"source_url"`

	// before is the sentence before it in a draft, which it may refer to.
	before string
}

// Result is the finding on one citation.
type Result struct {
	// Index counts from 0.
	Index int `json:"index"`
	Citation
	Tier     Tier   `json:"tier"`
	Blocking bool   `json:"blocking"`
	Note     string `json:"note"`
	// Sentence is the page's sentence that decided it.
	Sentence string `json:"sentence,omitempty"`
	// CheckedAgainst is live, wayback or none.
	CheckedAgainst string  `json:"checked_against"`
	HTTPStatus     *int    `json:"http_status"`
	FetchedURL     *string `json:"fetched_url"`
	SnapshotURL    *string `json:"snapshot_url"`

	offlineMiss, verbatim bool
}

// Summary counts a report's results.
type Summary struct {
	Total  int          `json:"total"`
	Counts map[Tier]int `json:"counts"`
	// Blocking is null, disqualifying, needs_review or unchecked.
	Blocking      *string `json:"blocking"`
	OfflineMisses int     `json:"offline_misses"`
	ExitCode      int     `json:"exit_code"`
}

// The exit codes of a report that is not clean.
const (
	exitBlocked     = 1
	exitOfflineMiss = 3
	exitUnchecked   = 4
)

// Report is the outcome of checking a file. Its keys are those of cited's report, with some more.
type Report struct {
	SchemaVersion int       `json:"schema_version"`
	CheckedAt     time.Time `json:"checked_at"`
	Judge         string    `json:"judge"`
	Summary       Summary   `json:"summary"`
	Results       []Result  `json:"results"`
	Skipped       []Skipped `json:"skipped"`

	fault error
}

// Fault says why the exit code is not 0, and is nil when it is.
func (r Report) Fault() error { return r.fault }

// blockedAs says how each tier blocks. An unchecked claim does so only where that is asked for.
var blockedAs = map[Tier]string{
	Unsupported: "disqualifying", Broken: "disqualifying", LowMatch: "needs_review", Unverified: "unchecked", SnippetOnly: "unchecked",
}

func (t Tier) blocks(strict bool) bool {
	return t != Verified && (strict || blockedAs[t] != "unchecked")
}

// conclude counts the results, marks those that block, and settles the exit code. whyNone is the reason to give if there are none.
func (r *Report) conclude(strict bool, whyNone string) {
	s := Summary{Total: len(r.Results), Counts: map[Tier]int{}}
	for i, result := range r.Results {
		r.Results[i].Blocking = result.Tier.blocks(strict)
		s.Counts[result.Tier]++
		if result.offlineMiss {
			s.OfflineMisses++
		}
	}
	blocking := 0
	for _, tier := range Tiers {
		s.Counts[tier] += 0
		if s.Counts[tier] > 0 && tier.blocks(strict) {
			s.Blocking, blocking = cmp.Or(s.Blocking, new(blockedAs[tier])), blocking+s.Counts[tier]
		}
	}
	switch {
	case blocking > 0:
		s.ExitCode, r.fault = exitBlocked, fmt.Errorf("%d of %d claims failed", blocking, s.Total)
	case s.OfflineMisses > 0:
		s.ExitCode = exitOfflineMiss
		r.fault = fmt.Errorf("the cache lacks the source of %d of %d claims; run once without --offline", s.OfflineMisses, s.Total)
	case s.Total == 0:
		s.ExitCode, r.fault = exitUnchecked, fmt.Errorf("nothing was checked, since no claim could be paired with a source: %s", whyNone)
	case s.Counts[Verified] == 0:
		s.ExitCode = exitUnchecked
		r.fault = fmt.Errorf("nothing was checked, since no claim could be held against its page (%s: %s)", r.Results[0].ID, r.Results[0].Note)
	}
	r.Summary = s
}
