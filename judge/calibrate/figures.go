package calibrate

import (
	"math"

	"citetrap/internal/stats"
)

// Counts is the two-by-two table of people's labels against the judge's.
type Counts struct {
	TrueAccepted  int `json:"true_accepted"`
	TrueRejected  int `json:"true_rejected"`
	OtherAccepted int `json:"other_accepted"`
	OtherRejected int `json:"other_rejected"`
}

func (c *Counts) add(isTrue, accepted bool) {
	switch {
	case isTrue && accepted:
		c.TrueAccepted++
	case isTrue:
		c.TrueRejected++
	case accepted:
		c.OtherAccepted++
	default:
		c.OtherRejected++
	}
}

func (c Counts) truths() int { return c.TrueAccepted + c.TrueRejected }
func (c Counts) others() int { return c.OtherAccepted + c.OtherRejected }

// Figures are shares from 0 to 1, and nil where the file has no pair to measure them on.
type Figures struct {
	BalancedAccuracy *float64 `json:"balanced_accuracy"`
	// Low and High bound BalancedAccuracy at 95%.
	Low              *float64 `json:"balanced_accuracy_low"`
	High             *float64 `json:"balanced_accuracy_high"`
	FalseAccusations *float64 `json:"false_accusations"`
	Missed           *float64 `json:"missed"`
	// Kappa is Cohen's, which is below 0 for a judge that does worse than chance.
	Kappa *float64 `json:"kappa"`

	// Doubtful is the share of pairs in doubt. The figures above count each by the side that the judge leans to.
	Doubtful *float64 `json:"doubtful"`
	// The firm figures are the shares of true pairs, and of other pairs, that are labelled as a false source.
	FirmFalseAccusations *float64 `json:"firm_false_accusations"`
	FirmCatches          *float64 `json:"firm_catches"`
}

func ratio(part, whole int) *float64 {
	if whole == 0 {
		return nil
	}
	return new(float64(part) / float64(whole))
}

func figuresOf(total Counts, groups []Counts) Figures {
	f := Figures{FalseAccusations: ratio(total.TrueRejected, total.truths()), Missed: ratio(total.OtherAccepted, total.others())}
	if f.FalseAccusations == nil || f.Missed == nil {
		return f
	}
	accused, missed := stats.Share(total.TrueRejected, total.truths()), stats.Share(total.OtherAccepted, total.others())
	// The two Wilson intervals combine as in Newcombe's method for a difference of shares.
	accuracy, widening := 1-(accused.Value+missed.Value)/2, math.Sqrt(designEffect(total, groups))
	f.BalancedAccuracy = &accuracy
	f.Low = new(max(0, accuracy-widening*math.Hypot(accused.High-accused.Value, missed.High-missed.Value)/2))
	f.High = new(min(1, accuracy+widening*math.Hypot(accused.Value-accused.Low, missed.Value-missed.Low)/2))

	accepted, rejected := total.TrueAccepted+total.OtherAccepted, total.TrueRejected+total.OtherRejected
	f.Kappa = new(2 * float64(total.TrueAccepted*total.OtherRejected-total.TrueRejected*total.OtherAccepted) /
		float64(accepted*total.others()+rejected*total.truths()))
	return f
}

// designEffect is how many times larger the variance is because errors go
// together within groups. It never narrows an interval.
func designEffect(total Counts, groups []Counts) float64 {
	truths, others := float64(total.truths()), float64(total.others())
	accused, missed := float64(total.TrueRejected)/truths, float64(total.OtherAccepted)/others
	independent := accused*(1-accused)/truths + missed*(1-missed)/others
	if independent == 0 || len(groups) < 2 {
		return 1
	}
	var clustered float64
	for _, g := range groups {
		excess := (float64(g.TrueRejected)-accused*float64(g.truths()))/truths +
			(float64(g.OtherAccepted)-missed*float64(g.others()))/others
		clustered += excess * excess
	}
	count := float64(len(groups))
	return max(1, clustered*count/(count-1)/independent)
}
