// Package report checks that claims are on the web pages that they cite.
package report

import (
	"fmt"
	"slices"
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

	// whyNone says why there are no results, if there are none.
	whyNone string
}

// Fault says why the exit code is not 0, and is nil when it is.
func (r Report) Fault() error {
	switch r.Summary.ExitCode {
	case exitBlocked:
		blocking := slices.DeleteFunc(slices.Clone(r.Results), func(result Result) bool { return !result.Blocking })
		return fmt.Errorf("%d of %d claims failed", len(blocking), r.Summary.Total)
	case exitOfflineMiss:
		return fmt.Errorf("the cache lacks the source of %d of %d claims; run once without --offline",
			r.Summary.OfflineMisses, r.Summary.Total)
	case exitUnchecked:
		if len(r.Results) == 0 {
			return fmt.Errorf("nothing was checked, since no claim could be paired with a source: %s", r.whyNone)
		}
		return fmt.Errorf("nothing was checked, since no claim could be held against its page (%s: %s)", r.Results[0].ID, r.Results[0].Note)
	default:
		return nil
	}
}

// blockedAs says how each tier blocks. An unchecked claim does so only where that is asked for.
var blockedAs = map[Tier]string{
	Unsupported: "disqualifying", Broken: "disqualifying", LowMatch: "needs_review", Unverified: "unchecked", SnippetOnly: "unchecked",
}

func (t Tier) blocks(strict bool) bool {
	return t != Verified && (strict || blockedAs[t] != "unchecked")
}

// summarise counts the results, and marks those that block.
func summarise(results []Result, strict bool) Summary {
	s := Summary{Total: len(results), Counts: map[Tier]int{}}
	for i, result := range results {
		results[i].Blocking = result.Tier.blocks(strict)
		s.Counts[result.Tier]++
		if result.offlineMiss {
			s.OfflineMisses++
			s.ExitCode = exitOfflineMiss
		}
	}
	for _, tier := range Tiers {
		s.Counts[tier] += 0
		if s.Counts[tier] > 0 && tier.blocks(strict) && s.Blocking == nil {
			s.Blocking, s.ExitCode = new(blockedAs[tier]), exitBlocked
		}
	}
	if s.ExitCode == 0 && s.Counts[Verified] == 0 {
		s.ExitCode = exitUnchecked
	}
	return s
}
