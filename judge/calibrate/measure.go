package calibrate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"citetrap/internal/parallel"
	"citetrap/internal/spend"
	"citetrap/internal/terminal"
	"citetrap/judge"
	"citetrap/score"
	"citetrap/score/exact"
)

// batchPairs is about what an episode sends at once, so that the speed is a run's.
const batchPairs = 4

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
	// Concurrency is how many batches are judged at once.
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
	start := time.Now()
	verdicts, usage, err := judgeAll(ctx, j, file, options)
	if err != nil {
		return Report{}, err
	}
	report := compare(file, verdicts, options.Worst)
	report.Judge, report.Usage, report.Seconds = j.Identity().String(), usage, max(time.Since(start).Seconds(), 1e-6)
	report.PairsPerSecond = float64(report.Pairs) / report.Seconds
	return report, nil
}

// judgeAll returns the verdict on each pair, as a labelled claim.
func judgeAll(ctx context.Context, j judge.Judge, file File, options Options) ([]score.Claim, spend.Usage, error) {
	decide := judgeClaims
	if file.Kind == Answers {
		decide = judgeAnswers
	}
	verdicts := make([]score.Claim, file.Pairs())
	bar := terminal.NewBar(options.Progress, file.Path, file.Pairs())
	defer bar.Close()
	started := time.Now()
	left := func(done int) string {
		return (time.Since(started) / time.Duration(max(done, 1)) * time.Duration(len(verdicts)-done)).Round(time.Second).String() + " left"
	}
	batches := slices.Collect(slices.Chunk(file.examples, batchPairs))
	spent := make([]spend.Usage, len(batches))
	err := parallel.Each(ctx, len(batches), options.Concurrency, func(ctx context.Context, i int) error {
		found, usage, err := decide(ctx, j, batches[i])
		spent[i] = usage
		copy(verdicts[i*batchPairs:], found)
		bar.Add(len(found), left)
		return err
	})
	var total spend.Usage
	for _, usage := range spent {
		total.Add(usage)
	}
	return verdicts, total, err
}

func judgeClaims(ctx context.Context, j judge.Judge, examples []example) ([]score.Claim, spend.Usage, error) {
	pairs := make([]score.Statement, len(examples))
	for i, e := range examples {
		pairs[i] = score.Pair(string(e.Claim), e.passages()...)
	}
	return score.Claims(ctx, j, judge.Reply{}, pairs)
}

// The verdicts on an answer.
const (
	rightAnswer score.Label = "correct"
	wrongAnswer score.Label = "wrong"
)

func judgeAnswers(ctx context.Context, j judge.Judge, examples []example) (verdicts []score.Claim, spent spend.Usage, err error) {
	for _, e := range examples {
		ruling := judge.Ruling{Holds: true, Reason: "it equals the gold answer"}
		if !exact.Equals(e.gold(), string(*e.Answer)) {
			if ruling, err = j.Answers(ctx, string(e.Question), string(*e.Answer), e.gold()); err != nil {
				return nil, spent, err
			}
		}
		verdict := score.Claim{Label: wrongAnswer, Reason: ruling.Reason}
		switch {
		case ruling.Failed:
			verdict.Label = score.Unjudged
		case ruling.Holds:
			verdict.Label = rightAnswer
		}
		verdicts = append(verdicts, verdict)
		spent.Add(ruling.Usage)
	}
	return verdicts, spent, nil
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
