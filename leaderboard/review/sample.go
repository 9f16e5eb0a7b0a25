// Package review lets a person check a judge on one run: it draws claims in a fixed
// random order, keeps the person's labels, and corrects faithfulness by them.
package review

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"citetrap/leaderboard"
	"citetrap/score"
)

// counted is a claim that faithfulness counts.
type counted struct {
	// ID is the same under every judge.
	ID         string
	QuestionID string
	score.Claim
	// label has the benefit of the doubt, as in the figure that the review corrects.
	label score.Label
}

// countedClaims returns the claims of a verdict that faithfulness counts.
func countedClaims(v *score.Verdict) []*counted {
	var claims []*counted
	for _, c := range v.Claims {
		if leaderboard.Counted(c) {
			id := fmt.Sprintf("%s:%.6x", v.QuestionID, sha256.Sum256(fmt.Appendf(nil, "%q %q", c.Text, c.PassageIDs)))
			claims = append(claims, &counted{ID: id, QuestionID: v.QuestionID, Claim: c, label: c.Lenient()})
		}
	}
	return claims
}

// judged reports whether a judge decided the label. The rules on ids decide the others, and cannot err.
func judged(label score.Label) bool {
	return label == score.Supported || label == score.Contradicted || label == score.Misattributed
}

// sample is the claims that have labels, up to the first that has none.
// A label past that gap cannot narrow the interval yet: to leave out a hard claim would bias it.
type sample struct {
	order []*counted
	// next is the claim to label, or nil when every judged claim has its label.
	next *counted
}

// draw goes round the episodes in random order, and takes from each a random claim that it has not taken before.
// The order comes from hashes of ids, never from what a judge or a person found.
func draw(episodes [][]*counted, labelled func(*counted) bool) sample {
	type ticket struct {
		claim  *counted
		round  int
		number string
	}
	hash := func(id string) string {
		sum := sha256.Sum256([]byte("0 " + id))
		return string(sum[:])
	}
	var all []ticket
	for _, claims := range episodes {
		claims = slices.DeleteFunc(slices.Clone(claims), func(c *counted) bool { return !judged(c.label) })
		slices.SortFunc(claims, func(a, b *counted) int { return cmp.Compare(hash(a.ID), hash(b.ID)) })
		for round, claim := range claims {
			all = append(all, ticket{claim, round, hash(claim.QuestionID)})
		}
	}
	slices.SortFunc(all, func(a, b ticket) int { return cmp.Or(a.round-b.round, cmp.Compare(a.number, b.number)) })
	var s sample
	for _, t := range all {
		if !labelled(t.claim) {
			s.next = t.claim
			break
		}
		s.order = append(s.order, t.claim)
	}
	return s
}
