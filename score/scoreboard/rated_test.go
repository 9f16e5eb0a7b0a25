package scoreboard

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
)

// faultlessRating is the best that a rater could give for faithfulness.
const faultlessRating = 4

type ratedReply struct {
	labelledReply
	Ratings []float64 `json:"ratings"`
	Ragas   float64   `json:"ragas"`
}

func countRated(t *trial, path string) {
	replies := readLines[ratedReply](t, path)
	if t.partial = *firstRated > 0 && *firstRated < len(replies); t.partial {
		replies = replies[:*firstRated]
	}
	answers := make([]answer, len(replies))
	for i, r := range replies {
		answers[i] = r.answer()
	}
	var people, ours, ragas []float64
	var faultless, doubtful share
	for i, v := range t.scoreAll(answers, "id", "--no-markers") {
		r, accused := replies[i], where(v.Claims, isAccused)
		people, ragas = append(people, stat.Mean(r.Ratings, nil)), append(ragas, r.Ragas)
		// A reply with no claim has nothing to be accused of.
		ours = append(ours, 1-float64(len(accused))/float64(max(len(v.Claims), 1)))
		if slices.Min(r.Ratings) == faultlessRating && faultless.add(len(accused) > 0) {
			t.miss(r.ID, "every rater found it faultless", accused...)
		}
		doubtful.addDoubtful(v.Claims)
	}
	t.record("rank correlation with people", fmt.Sprintf("%.3f", spearman(ours, people)))
	t.record("that of ragas", fmt.Sprintf("%.3f", spearman(ragas, people)))
	t.record("faultless replies accused", faultless)
	t.record("claims doubtful", doubtful)
}

func spearman(a, b []float64) float64 { return stat.Correlation(ranks(a), ranks(b), nil) }

// ranks gives equal values the mean of their ranks.
func ranks(values []float64) []float64 {
	ranked := make([]float64, len(values))
	for i, value := range values {
		below := where(values, func(other float64) bool { return other < value })
		equal := where(values, func(other float64) bool { return other == value })
		ranked[i] = float64(len(below)) + float64(len(equal)+1)/2
	}
	return ranked
}

// The example, which has a tie, and its value are those in the documentation of scipy.stats.spearmanr.
func TestSpearman(t *testing.T) {
	if got := spearman([]float64{1, 2, 3, 4, 5}, []float64{5, 6, 7, 8, 7}); math.Abs(got-0.8207826816681233) > 1e-12 {
		t.Errorf("got %v", got)
	}
}
