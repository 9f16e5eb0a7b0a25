package review

import (
	"citetrap/internal/stats"
	"citetrap/judge"
)

// Result is what a person's labels say of a judge on one run.
type Result struct {
	// Labelled counts the claims that the figures rest on.
	Labelled int `json:"labelled"`
	// Waiting counts the labels that come after an unlabelled claim in the order, or are for no claim that this judge decided.
	Waiting int `json:"waiting"`
	// Agreement is the share of the labelled claims on which the person and the judge agree, as to supported or not.
	Agreement stats.Estimate `json:"agreement"`
	// Missed is how many of the Accepted claims the person rejects, and Accused how many of the Rejected ones the person accepts.
	Accepted int `json:"accepted"`
	Missed   int `json:"missed"`
	Rejected int `json:"rejected"`
	Accused  int `json:"false_accusations"`
	// Faithfulness is corrected for both.
	Faithfulness stats.Estimate `json:"corrected_faithfulness"`
}

// Result returns nil until a label counts.
func (v *Review) Result() *Result {
	n := v.Labelled()
	if n == 0 {
		return nil
	}
	accepted, rejected := v.strata(v.sample.order)
	return &Result{
		Labelled: n, Waiting: len(v.labels) - n,
		Agreement: stats.Share(n-accepted.Overruled-rejected.Overruled, n),
		Accepted:  accepted.Checked, Missed: accepted.Overruled, Rejected: rejected.Checked, Accused: rejected.Overruled,
		Faithfulness: v.corrected(),
	}
}

func (v *Review) corrected() stats.Estimate {
	if v.sample.next != nil {
		accepted, rejected := v.strata(v.sample.draws)
		return stats.Corrected(accepted, rejected, len(v.episodes))
	}
	// Every claim has its label, so no judge's error is left to estimate.
	shares := make([]float64, len(v.episodes))
	for i, claims := range v.episodes {
		supported := 0
		for _, claim := range claims {
			if judged(claim.label) && v.labels[claim.ID] == Supported {
				supported++
			}
		}
		shares[i] = float64(supported) / float64(len(claims))
	}
	return stats.MeanShare(shares)
}

func (v *Review) strata(checked []*counted) (accepted, rejected stats.Stratum) {
	of := func(claim *counted) *stats.Stratum {
		if claim.label == judge.Supported {
			return &accepted
		}
		return &rejected
	}
	for _, claims := range v.episodes {
		for _, claim := range claims {
			if judged(claim.label) {
				of(claim).Weight += 1 / float64(len(claims)*len(v.episodes))
			}
		}
	}
	for _, claim := range checked {
		if of(claim).Checked++; (claim.label == judge.Supported) != (v.labels[claim.ID] == Supported) {
			of(claim).Overruled++
		}
	}
	return accepted, rejected
}
