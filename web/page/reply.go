package page

import (
	"cmp"
	"slices"

	"citetrap/internal/prose"
	"citetrap/score"
)

// stretch is a piece of a written reply. Templates escape it like any other text.
type stretch struct {
	Text string
	owner
	Label score.Label
	// Ends says that a claim's words end here, which is where its sign goes.
	Ends bool
}

type owner struct {
	// Claim counts from 1, and is 0 for text that claims nothing.
	Claim  int
	Marker bool
}

// Reply cuts the reply, as it was written, wherever a claim or a marker begins or ends.
func (t *Trace) Reply() []stretch {
	reply := t.Episode.Reply
	owners := t.owners()
	var cut []stretch
	for start, end := 0, 1; end <= len(reply); end++ {
		if end < len(reply) && owners[end] == owners[start] {
			continue
		}
		piece := stretch{Text: reply[start:end], owner: owners[start]}
		if piece.Claim > 0 {
			claim := t.Claims[piece.Claim-1]
			piece.Label = claim.Label
			piece.Ends = slices.ContainsFunc(claim.Places, func(p prose.Place) bool { return p.Words[1] == end })
		}
		cut, start = append(cut, piece), end
	}
	return cut
}

// owners gives each byte of the reply to a claim. Where claims overlap, as a table's row and its cells do,
// the shorter shows; of two in one place, the graver.
func (t *Trace) owners() []owner {
	type stroke struct {
		prose.Range
		owner
	}
	var strokes []stroke
	for i, claim := range t.Claims {
		for _, place := range claim.Places {
			strokes = append(strokes, stroke{place.Words, owner{Claim: i + 1}})
			for _, marker := range place.Markers {
				if !place.Covered {
					strokes = append(strokes, stroke{marker, owner{Claim: i + 1, Marker: true}})
				}
			}
		}
	}
	length := func(s stroke) int { return s.Range[1] - s.Range[0] }
	slices.SortStableFunc(strokes, func(a, b stroke) int {
		return cmp.Or(length(b)-length(a), gravity(t.Claims[a.Claim-1])-gravity(t.Claims[b.Claim-1]))
	})
	owners := make([]owner, len(t.Episode.Reply))
	for _, s := range strokes {
		for at := max(s.Range[0], 0); at < min(s.Range[1], len(owners)); at++ {
			owners[at] = s.owner
		}
	}
	return owners
}

// gravity orders claims by how much a reader needs to see them.
func gravity(claim score.Claim) int {
	switch {
	case claim.Label.Fault() == score.FalseSource:
		return 3
	case claim.Label.Fault() != "":
		return 2
	case claim.Label == score.Doubtful:
		return 1
	default:
		return 0
	}
}

// Gravest returns the number of the claim that a reply opens with.
func (t *Trace) Gravest() int {
	gravest := 0
	for i, claim := range t.Claims {
		if gravity(claim) > gravity(t.Claims[gravest]) {
			gravest = i
		}
	}
	return gravest + 1
}

// Labels returns those that the claims have, as a key to the reply's colours.
func (t *Trace) Labels() []score.Label {
	return slices.DeleteFunc(slices.Clone(score.Labels), func(label score.Label) bool {
		return !slices.ContainsFunc(t.Claims, func(c score.Claim) bool { return c.Label == label })
	})
}
