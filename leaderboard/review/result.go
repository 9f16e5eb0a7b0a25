package review

import (
	"cmp"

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
	// It and the errors below count as calibrate does: a doubtful claim by the side that the judge leans to.
	Agreement stats.Estimate `json:"agreement"`
	// Accused is how many of the claims that the person calls Supported the judge rejects, and Missed how many of the others it accepts.
	Supported   int `json:"supported"`
	Accused     int `json:"false_accusations"`
	Unsupported int `json:"unsupported"`
	Missed      int `json:"missed"`

	Working Working `json:"working"`
	// Faithfulness is corrected for both kinds of error.
	Faithfulness stats.Estimate `json:"corrected_faithfulness"`
}

// Working holds every number that the corrected value comes from.
type Working struct {
	Accepted Ruling    `json:"accepted"`
	Rejected Ruling    `json:"rejected"`
	Labels   []Weighed `json:"labels"`
	// Estimate is what they give. The value is the nearest to it from Least to Most,
	// which are faithfulness if none, or all, of the claims without a label hold.
	Estimate float64 `json:"estimate"`
	Least    float64 `json:"least"`
	Most     float64 `json:"most"`
}

// Ruling is the claims that the judge accepted, or those that it rejected.
type Ruling struct {
	// Share is how much of faithfulness they stand for.
	Share float64 `json:"weight"`
	// Labelled sums the weights of their labels, and Overruled those of the labels that disagree with the judge.
	Labelled  float64 `json:"labelled"`
	Overruled float64 `json:"overruled"`

	squares float64
}

// stratum has Kish's effective sample size, since unequal weights tell less than equal ones.
func (r Ruling) stratum() stats.Stratum {
	if r.Labelled == 0 {
		return stats.Stratum{Weight: r.Share}
	}
	scale := r.Labelled / r.squares
	return stats.Stratum{Weight: r.Share, Checked: scale * r.Labelled, Overruled: scale * r.Overruled}
}

// Weighed is a label with its weight. An answer weighs 1, less the share of its claims that no judge decides, and its labels share that.
type Weighed struct {
	ID       string  `json:"id"`
	Weight   float64 `json:"weight"`
	Accepted bool    `json:"accepted"`
	Label    Label   `json:"label"`
}

// Result returns nil until a claim has a label.
func (v *Review) Result() *Result {
	n := v.Labelled()
	if n == 0 {
		return nil
	}
	r := &Result{Labelled: n, Waiting: max(n-len(v.sample.order), 0), Unused: len(v.labels) - n, Working: v.working(v.labelled)}
	for _, claim := range v.labelled {
		all, wrong, holds := &r.Unsupported, &r.Missed, v.labels[claim.ID] == Supported
		if holds {
			all, wrong = &r.Supported, &r.Accused
		}
		leansSupported := cmp.Or(claim.Leans, claim.Label) == score.Supported
		if *all++; holds != leansSupported {
			*wrong++
		}
	}
	r.Agreement = stats.Share(n-r.Accused-r.Missed, n)
	if v.sample.next == nil {
		r.Faithfulness = v.census()
		return r
	}
	// The bounds need a random sample, so waiting labels have no part in them.
	e, value := v.corrected(v.working(v.sample.order)), min(max(r.Working.Estimate, r.Working.Least), r.Working.Most)
	r.Faithfulness = stats.Estimate{Value: value, Low: min(e.Low, value), High: max(e.High, value), N: e.N}
	return r
}

func (v *Review) corrected(w Working) stats.Estimate {
	return stats.Corrected(w.Accepted.stratum(), w.Rejected.stratum(), len(v.episodes))
}

// working takes the judge's errors from the checked claims.
func (v *Review) working(checked []*counted) (w Working) {
	by := map[bool]*Ruling{true: &w.Accepted, false: &w.Rejected}
	decided, labels := map[string]float64{}, map[string]float64{}
	for _, claims := range v.episodes {
		for _, claim := range claims {
			if part := 1 / float64(len(claims)); judged(claim.label) {
				decided[claim.QuestionID] += part
				share := part / float64(len(v.episodes))
				by[claim.label == score.Supported].Share += share
				switch v.labels[claim.ID] {
				case Supported:
					w.Least, w.Most = w.Least+share, w.Most+share
				case "":
					w.Most += share
				}
			}
		}
	}
	for _, claim := range checked {
		labels[claim.QuestionID]++
	}
	for _, claim := range checked {
		label := Weighed{claim.ID, decided[claim.QuestionID] / labels[claim.QuestionID], claim.label == score.Supported, v.labels[claim.ID]}
		ruling := by[label.Accepted]
		w.Labels, ruling.Labelled, ruling.squares = append(w.Labels, label), ruling.Labelled+label.Weight, ruling.squares+label.Weight*label.Weight
		if label.Accepted != (label.Label == Supported) {
			ruling.Overruled += label.Weight
		}
	}
	w.Estimate = v.corrected(w).Value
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
