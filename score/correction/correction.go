// Package correction lets a person overrule a judge. Corrections live in a file of their own,
// and are laid over stored verdicts when those are read: a run never holds one.
package correction

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"citetrap/corpus"
	"citetrap/score"
)

// Labels lists those that a person may give.
var Labels = []score.Label{
	score.Supported, score.Misattributed, score.Contradicted, score.Uncited, score.NoClaim, score.Disclosed, score.Deduction,
}

// Subject is what a correction is about. It holds wherever all three meet.
type Subject struct {
	Question string `json:"question"`
	Claim    string `json:"claim"`
	// Passages is a digest of their texts, whatever their ids and order.
	Passages string `json:"passages"`
}

// Correction is a person's label for a claim.
type Correction struct {
	Subject
	Label score.Label `json:"label"`
	Note  string      `json:"note,omitempty"`
}

// Set is the corrections of one file. A nil Set corrects nothing.
type Set struct {
	byQuestion map[string][]Correction
}

func subjectOf(c score.Case, claim score.Claim) Subject {
	var texts []string
	for _, passage := range c.EvidenceOf(claim) {
		texts = append(texts, corpus.Normalise(passage.Text))
	}
	slices.Sort(texts)
	digest := sha256.Sum256([]byte(strings.Join(slices.Compact(texts), "\n")))
	return Subject{corpus.Normalise(c.Question.Text), corpus.Normalise(claim.Text), fmt.Sprintf("%.8x", digest)}
}

// Allowed reports whether a claim can be corrected. That an id is wrong is no opinion of a judge's.
func Allowed(claim score.Claim) bool {
	return claim.Label != score.Invented && claim.Label != score.Unseen && claim.Label != score.Miscopied
}

// Apply returns a verdict under the corrections that match it, and those for its question that do not. v is not changed.
func (s *Set) Apply(c score.Case, v *score.Verdict) (corrected *score.Verdict, lapsed []Correction) {
	own := s.For(c.Question.Text)
	if len(own) == 0 {
		return v, nil
	}
	lapsed = slices.Clone(own)
	claims, changed := slices.Clone(v.Claims), false
	for i, claim := range claims {
		matches := subjectOf(c, claim).matches
		at := slices.IndexFunc(own, matches)
		if at < 0 || !Allowed(claim) {
			continue
		}
		if lapsed = slices.DeleteFunc(lapsed, matches); own[at].Label != claim.Label {
			claims[i], changed = own[at].over(claim), true
		}
	}
	if changed {
		v = c.Overruled(v, claims)
	}
	return v, lapsed
}

func (s Subject) matches(c Correction) bool { return c.Subject == s }

// For returns the corrections for the question that has this text.
func (s *Set) For(question string) []Correction {
	if s == nil {
		return nil
	}
	return s.byQuestion[corpus.Normalise(question)]
}

func (c Correction) over(claim score.Claim) score.Claim {
	claim.Label, claim.Corrected = c.Label, claim.Label
	claim.Reason = strings.TrimSuffix(fmt.Sprintf("a person overruled the judge's label, %s: %s", claim.Corrected, c.Note), ": ")
	claim.Leans, claim.Missing, claim.Agreement = "", nil, 0
	if c.Label.Fault() == "" {
		claim.Diagnosis, claim.FoundIn, claim.FoundSentence = "", nil, ""
	}
	return claim
}

// All returns the corrections in a fixed order, so that two people's seldom meet in a merge.
func (s *Set) All() []Correction {
	all := slices.Concat(slices.Collect(maps.Values(s.byQuestion))...)
	slices.SortFunc(all, func(a, b Correction) int {
		return cmp.Or(cmp.Compare(a.Question, b.Question), cmp.Compare(a.Claim, b.Claim), cmp.Compare(a.Passages, b.Passages))
	})
	return all
}
