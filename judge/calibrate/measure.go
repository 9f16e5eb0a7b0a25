package calibrate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"citetrap/internal/parallel"
	"citetrap/internal/spend"
	"citetrap/internal/terminal"
	"citetrap/judge"
	"citetrap/score"
	"citetrap/score/exact"
)

// Report is one judge's record on one file.
type Report struct {
	File  string `json:"file"`
	Kind  Kind   `json:"kind"`
	Judge string `json:"judge"`
	Pairs int    `json:"pairs"`
	// Unjudged counts the pairs that the judge failed on. They are in no figure.
	Unjudged int `json:"unjudged"`
	// Failure is the reason for the first of them.
	Failure string `json:"failure,omitempty"`
	Figures
	Counts         Counts         `json:"counts"`
	Seconds        float64        `json:"seconds"`
	PairsPerSecond float64        `json:"pairs_per_second"`
	Usage          spend.Usage    `json:"usage"`
	Disagreements  []Disagreement `json:"disagreements"`
}

// Options are the settings of a measurement.
type Options struct {
	// Concurrency is how many pairs are judged at once.
	Concurrency int
	// Worst is how many false accusations, and how many misses, a report lists.
	Worst int
	// Progress shows a bar, unless it is nil.
	Progress io.Writer
}

// Measure judges every pair of a file.
func Measure(ctx context.Context, j judge.Judge, file File, options Options) (Report, error) {
	if j.Identity().Kind == judge.Gold {
		return Report{}, errors.New("the gold judge cannot read a claim, so only runs can use it; calibrate text, nli or llm:MODEL")
	}
	bar, start := terminal.NewBar(options.Progress, file.Path, file.Pairs()), time.Now()
	defer bar.Close()
	left := func(done int) string {
		return (time.Since(start) / time.Duration(max(done, 1)) * time.Duration(file.Pairs()-done)).Round(time.Second).String() + " left"
	}
	verdicts, spent := make([]score.Claim, file.Pairs()), make([]spend.Usage, file.Pairs())
	err := parallel.Each(ctx, file.Pairs(), options.Concurrency, func(ctx context.Context, i int) (err error) {
		defer bar.Add(1, left)
		verdicts[i], spent[i], err = file.examples[i].judged(ctx, j)
		return err
	})
	if err != nil {
		return Report{}, err
	}
	report := compare(file, verdicts, options.Worst)
	for _, usage := range spent {
		report.Usage.Add(usage)
	}
	report.Judge, report.Seconds = j.Identity().String(), max(time.Since(start).Seconds(), 1e-6)
	report.PairsPerSecond = float64(report.Pairs) / report.Seconds
	return report, nil
}

// The verdicts on an answer.
const (
	rightAnswer score.Label = "correct"
	wrongAnswer score.Label = "wrong"
)

// judged returns the verdict on a pair, as a labelled claim.
func (e example) judged(ctx context.Context, j judge.Judge) (score.Claim, spend.Usage, error) {
	if e.Claim != "" {
		claims, usage, err := score.Claims(ctx, j, judge.Reply{}, []score.Statement{score.Pair(string(e.Claim), e.passages()...)})
		return claims[0], usage, err
	}
	if exact.Equals(e.gold(), string(*e.Answer)) {
		return score.Claim{Label: rightAnswer, Reason: "it equals the gold answer"}, spend.Usage{}, nil
	}
	ruling, err := j.Answers(ctx, string(e.Question), string(*e.Answer), e.gold())
	verdict := score.Claim{Label: wrongAnswer, Reason: ruling.Reason}
	switch {
	case ruling.Failed:
		verdict.Label = score.Unjudged
	case ruling.Holds:
		verdict.Label = rightAnswer
	}
	return verdict, ruling.Usage, err
}

func (e example) gold() []string {
	var gold []string
	for _, g := range e.Gold {
		gold = append(gold, string(g))
	}
	return gold
}

// Incomplete returns an error if the judge failed on any pair.
func Incomplete(reports []Report) error {
	unjudged, failure := 0, ""
	for _, r := range reports {
		unjudged, failure = unjudged+r.Unjudged, cmp.Or(failure, r.Failure)
	}
	if unjudged == 0 {
		return nil
	}
	return fmt.Errorf("pairs unjudged and left out of the figures: %d (%s); the same command asks again about only those",
		unjudged, failure)
}
