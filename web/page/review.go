package page

import (
	"strconv"

	"citetrap/leaderboard/review"
	"citetrap/score"
)

// Review shows one claim to label, and nothing that a judge said of it.
type Review struct {
	Site
	// Run is the run's name, and Judge the digest of the judge under review.
	Run, Judge string
	// Card is nil when no claim is left.
	Card             *review.Card
	Labelled, Claims int
}

func (*Review) template() string { return "review" }

// URL leads to the claim with this number.
func (v *Review) URL(number int) string {
	return link(runPath(v.Run)+"/review", "judge", v.Judge, "n", strconv.Itoa(number))
}

// Number is that of the claim on the page, or one more than the last.
func (v *Review) Number() int {
	if v.Card == nil {
		return v.Labelled + 1
	}
	return v.Card.Number
}

// Goal is the next round number of labels, or all the claims if the run has fewer.
func (v *Review) Goal() int {
	if v.Labelled <= 30 {
		return min(30, v.Claims)
	}
	return min((v.Labelled+99)/100*100, v.Claims)
}

// Reply renders the card's reply, with only its claim marked.
func (v *Review) Reply() []stretch {
	return render(v.Card.Reply, []score.Claim{{Places: v.Card.Places}})
}

var labelMeanings = map[review.Label]string{
	review.Supported: "They state all of it",
	"partial":        "They state part of it",
	"not_supported":  "They do not state it",
	"contradicted":   "They say otherwise",
}

// Labels lists the labels, in the order of their keys.
func (*Review) Labels() []review.Label { return review.Labels }

// Meaning says when a label applies.
func (*Review) Meaning(label review.Label) string { return labelMeanings[label] }

// Disputes lists the claims on which two judges of a run disagree.
type Disputes struct {
	Site
	Run, Judge string
	review.Disputes
}

func (*Disputes) template() string { return "disputes" }
