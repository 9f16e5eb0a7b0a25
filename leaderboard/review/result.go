package review

import (
	"slices"

	"citetrap/internal/stats"
	"citetrap/score"
)

// Result is what a person's labels say of a judge on one run.
type Result struct {
	// Labelled counts the claims that the figures rest on.
	Labelled int `json:"labelled"`
	// Waiting counts those of them that the random order has not reached, as after a run has grown. They do not narrow the interval.
	Waiting int `json:"waiting"`
	// Unused counts the labels for claims that this judge did not decide.
	Unused int `json:"unused"`
	// Agreement is the share of the labelled claims on which the person and the judge agree, as to supported or not.
	Agreement stats.Estimate `json:"agreement"`
	// Missed is how many of the Accepted claims the person rejects, and Accused how many of the Rejected ones the person accepts.
	Accepted int `json:"accepted"`
	Missed   int `json:"missed"`
	Rejected int `json:"rejected"`
	Accused  int `json:"false_accusations"`
	// Working is nil once every claim has its label.
	Working *Working `json:"working,omitempty"`
	// Faithfulness is corrected for both kinds of error.
	Faithfulness stats.Estimate `json:"corrected_faithfulness"`
}

// Working holds every number that the corrected value comes from.
type Working struct {
	// These count a claim as often as it was drawn, which is what gives it its weight.
	Accepted stats.Stratum `json:"accepted"`
	Rejected stats.Stratum `json:"rejected"`
	// Estimate is what they give. The value is the nearest to it from Least to Most,
	// which are faithfulness if none, or all, of the claims without a label hold.
	Estimate float64 `json:"estimate"`
	Least    float64 `json:"least"`
	Most     float64 `json:"most"`
}

// Result returns nil until a claim has a label.
func (v *Review) Result() *Result {
	n := v.Labelled()
	if n == 0 {
		return nil
	}
	accepted, rejected := v.strata(v.labelled)
	r := &Result{
		Labelled: n, Waiting: max(n-len(v.sample.order), 0), Unused: len(v.labels) - n,
		Agreement: stats.Share(n-accepted.Overruled-rejected.Overruled, n),
		Accepted:  accepted.Checked, Missed: accepted.Overruled, Rejected: rejected.Checked, Accused: rejected.Overruled,
	}
	if v.sample.next == nil {
		r.Faithfulness = v.census()
		return r
	}
	r.Working = v.working()
	// Exact bounds need random draws, so waiting labels have no part in them.
	accepted, rejected = v.strata(v.sample.draws)
	e := stats.Corrected(accepted, rejected, len(v.episodes))
	e.Value = min(max(r.Working.Estimate, r.Working.Least), r.Working.Most)
	e.Low, e.High = min(e.Low, e.Value), max(e.High, e.Value)
	r.Faithfulness = e
	return r
}

func (v *Review) working() *Working {
	w := &Working{}
	waiting := slices.DeleteFunc(slices.Clone(v.labelled), func(c *counted) bool { return slices.Contains(v.sample.order, c) })
	w.Accepted, w.Rejected = v.strata(slices.Concat(v.sample.draws, waiting))
	w.Estimate = stats.Corrected(w.Accepted, w.Rejected, len(v.episodes)).Value
	v.eachJudged(func(claim *counted, weight float64) {
		switch v.labels[claim.ID] {
		case Supported:
			w.Least, w.Most = w.Least+weight, w.Most+weight
		case "":
			w.Most += weight
		}
	})
	return w
}

// census is faithfulness when every claim has its label, so that no judge's error is left to estimate.
func (v *Review) census() stats.Estimate {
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
		if claim.label == score.Supported {
			return &accepted
		}
		return &rejected
	}
	v.eachJudged(func(claim *counted, weight float64) { of(claim).Weight += weight })
	for _, claim := range checked {
		if of(claim).Checked++; (claim.label == score.Supported) != (v.labels[claim.ID] == Supported) {
			of(claim).Overruled++
		}
	}
	return accepted, rejected
}

// eachJudged visits the claims that the judge decided, with their weights in faithfulness.
func (v *Review) eachJudged(visit func(claim *counted, weight float64)) {
	for _, claims := range v.episodes {
		for _, claim := range claims {
			if judged(claim.label) {
				visit(claim, 1/float64(len(claims)*len(v.episodes)))
			}
		}
	}
}
