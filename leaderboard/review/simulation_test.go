package review

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"

	"citetrap/score"
)

var trials = flag.Int("trials", 0, "simulated reviews for each setting; 0 is a quick check")

// world is a model and a judge.
type world struct {
	// rate is the model's true faithfulness, and byID the share of its false claims that the rules on ids catch.
	rate, byID float64
	// The judge accuses a true claim and misses a false one this often.
	accuses, misses float64
	episodes        int
}

// play makes a run, and the labels that a person would give. Episodes with more claims are less faithful,
// so a sample of claims, not of episodes, would be biased.
func (w world) play(dice *rand.Rand) (episodes [][]*counted, truth map[string]Label) {
	truth = map[string]Label{}
	for range w.episodes {
		id, size := fmt.Sprint(dice.Uint64()), 1+dice.IntN(4)
		rate := w.rate + min(w.rate, 1-w.rate)*(2.5-float64(size))/1.5
		claims := make([]*counted, size)
		for i := range claims {
			claim := &counted{ID: fmt.Sprint(id, ":", i), QuestionID: id, label: score.Misattributed}
			holds := dice.Float64() < rate
			switch {
			case !holds && dice.Float64() < w.byID:
				claim.label = score.Invented
			case holds && dice.Float64() >= w.accuses, !holds && dice.Float64() < w.misses:
				claim.label = score.Supported
			}
			claims[i], truth[claim.ID] = claim, map[bool]Label{true: Supported, false: "partial"}[holds]
		}
		episodes = append(episodes, claims)
	}
	return episodes, truth
}

// reviewed is the review after a person has labelled the first n claims that it shows.
func reviewed(episodes [][]*counted, truth map[string]Label, n int) *Review {
	v := &Review{episodes: episodes, labels: map[string]Label{}}
	v.sample = draw(episodes, func(claim *counted) bool {
		if len(v.labels) < n {
			v.labels[claim.ID] = truth[claim.ID]
		}
		return v.labels[claim.ID] != ""
	})
	v.labelled = v.sample.order
	return v
}

// docs/measurements.md gives the figures of: go test ./leaderboard/review -run Covers -trials 2000 -v.
func TestTheCorrectedIntervalCoversTheTrueRate(t *testing.T) {
	var worlds []world
	for _, episodes := range []int{20, 500} {
		for _, rate := range []float64{0.5, 0.8, 0.95, 0.99} {
			for _, errs := range [][2]float64{{0, 0}, {0.02, 0.1}, {0.15, 0.05}, {0.05, 0.5}, {0.3, 0.3}} {
				worlds = append(worlds, world{rate, 0.2, errs[0], errs[1], episodes})
			}
		}
	}
	n := *trials
	if n == 0 {
		worlds, n = []world{{0.8, 0.2, 0.15, 0.05, 20}, {0.5, 0.2, 0.3, 0.3, 150}, {0.95, 0.2, 0.05, 0.5, 150}}, 300
	}
	for i, w := range worlds {
		for _, labels := range []int{30, 100} {
			dice := rand.New(rand.NewPCG(uint64(i), uint64(labels)))
			var covered, width, bias float64
			for range n {
				episodes, truth := w.play(dice)
				e := reviewed(episodes, truth, labels).Result().Faithfulness
				if e.Low <= w.rate && w.rate <= e.High {
					covered++
				}
				width, bias = width+(e.High-e.Low)/float64(n), bias+(e.Value-w.rate)/float64(n)
			}
			report := fmt.Sprintf("%+v, %d labels: coverage %.4f, width %.3f, bias %+.3f", w, labels, covered/float64(n), width, bias)
			if t.Log(report); covered < 0.95*float64(n) || max(bias, -bias) > 0.03 {
				t.Error(report)
			}
		}
	}
}
