package page

import (
	"cmp"
	"slices"

	"citetrap/internal/prose"
	"citetrap/score"
)

// owner is the claim that a byte of a reply belongs to.
type owner struct {
	// Claim counts from 1, and is 0 for text that claims nothing.
	Claim  int
	Label  score.Label
	Marker bool
}

// Reply renders the reply, with each claim in its place.
func (t *Trace) Reply() []stretch { return render(t.Episode.Reply, t.Claims) }

// ownersOf gives each byte of a reply to a claim. Where claims overlap, as a table's row and its cells do,
// the shorter shows; of two in one place, the graver.
func ownersOf(reply string, claims []score.Claim) []owner {
	type stroke struct {
		prose.Range
		owner
	}
	var strokes []stroke
	for i, claim := range claims {
		for _, place := range claim.Places {
			strokes = append(strokes, stroke{place.Words, owner{i + 1, claim.Label, false}})
			for _, marker := range place.Markers {
				if !place.Covered {
					strokes = append(strokes, stroke{marker, owner{i + 1, claim.Label, true}})
				}
			}
		}
	}
	length := func(s stroke) int { return s.Range[1] - s.Range[0] }
	slices.SortStableFunc(strokes, func(a, b stroke) int { return cmp.Or(length(b)-length(a), gravity(a.Label)-gravity(b.Label)) })
	owners := make([]owner, len(reply))
	for _, s := range strokes {
		for at := max(s.Range[0], 0); at < min(s.Range[1], len(owners)); at++ {
			owners[at] = s.owner
		}
	}
	return owners
}

// gravity orders claims by how much a reader needs to see them.
func gravity(label score.Label) int {
	switch {
	case label.Fault() == score.FalseSource:
		return 3
	case label.Fault() != "":
		return 2
	case label == score.Doubtful:
		return 1
	default:
		return 0
	}
}

// Gravest returns the number of the claim that a reply opens with.
func (t *Trace) Gravest() int {
	gravest := 0
	for i, claim := range t.Claims {
		if gravity(claim.Label) > gravity(t.Claims[gravest].Label) {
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
