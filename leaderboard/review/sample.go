// Package review lets a person check a judge on one run: it draws claims in a fixed
// random order, keeps the person's labels, and corrects faithfulness by them.
package review

import (
	"bytes"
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
	Text       string
	PassageIDs []string

	// label has the benefit of the doubt, as in the figure that the review corrects.
	label score.Label
}

// countedClaims returns the claims of a verdict that faithfulness counts.
func countedClaims(v *score.Verdict) []*counted {
	var claims []*counted
	for _, c := range v.Claims {
		if leaderboard.Counted(c) {
			id := fmt.Sprintf("%s:%.6x", v.QuestionID, sha256.Sum256(fmt.Appendf(nil, "%q %q", c.Text, c.PassageIDs)))
			claims = append(claims, &counted{ID: id, QuestionID: v.QuestionID, Text: c.Text, PassageIDs: c.PassageIDs, label: c.Lenient()})
		}
	}
	return claims
}

// judged reports whether a judge decided the label. The rules on ids decide the others, and cannot err.
func judged(label score.Label) bool {
	return label == score.Supported || label == score.Contradicted || label == score.Misattributed
}

// sample is the draws that have labels, up to the first that has none.
// A label past that gap cannot narrow the interval yet: to leave out a hard claim would bias it.
type sample struct {
	// draws may hold a claim more than once, and order holds each once.
	draws, order []*counted
	// next is the claim to label, or nil when every judged claim has its label.
	next *counted
}

// draw goes round the episodes in random order and takes one random claim of each, so that a claim's
// chance is its weight in faithfulness. The order comes from hashes of ids, never from verdicts or labels.
func draw(episodes [][]*counted, labelled func(*counted) bool) sample {
	left := 0
	for _, claim := range slices.Concat(episodes...) {
		if judged(claim.label) {
			left++
		}
	}
	var s sample
	drawn := map[*counted]bool{}
	for round := 0; left > 0; round++ {
		for _, claim := range drawRound(episodes, round) {
			if !judged(claim.label) {
				continue
			}
			if !labelled(claim) {
				s.next = claim
				return s
			}
			if s.draws = append(s.draws, claim); !drawn[claim] {
				drawn[claim], s.order, left = true, append(s.order, claim), left-1
			}
		}
	}
	return s
}

func drawRound(episodes [][]*counted, round int) []*counted {
	type ticket struct {
		claim  *counted
		number [sha256.Size]byte
	}
	issue := func(claim *counted, id string) ticket {
		return ticket{claim, sha256.Sum256(fmt.Appendf(nil, "%d %s", round, id))}
	}
	byNumber := func(a, b ticket) int { return bytes.Compare(a.number[:], b.number[:]) }

	winners := make([]ticket, len(episodes))
	for i, claims := range episodes {
		tickets := make([]ticket, len(claims))
		for j, claim := range claims {
			tickets[j] = issue(claim, claim.ID)
		}
		// A new ticket, or an episode with many claims would tend to come first.
		winner := slices.MinFunc(tickets, byNumber).claim
		winners[i] = issue(winner, winner.QuestionID)
	}
	slices.SortFunc(winners, byNumber)
	order := make([]*counted, len(winners))
	for i, winner := range winners {
		order[i] = winner.claim
	}
	return order
}
