package llmjudge

import (
	"context"
	"slices"

	"citetrap/internal/parallel"
	"citetrap/judge"
)

// poll returns what most samples find for each part of a question. The first finding bears the usage of all.
func (j *chatJudge) poll(ctx context.Context, q question) ([]judge.Finding, error) {
	if j.samples == 1 {
		return j.sample(ctx, q, 0)
	}
	samples := make([][]judge.Finding, j.samples)
	err := parallel.Each(ctx, j.samples, j.samples, func(ctx context.Context, n int) (err error) {
		samples[n], err = j.sample(ctx, q, n)
		return err
	})
	if err != nil {
		return nil, err
	}
	findings := make([]judge.Finding, q.size)
	for at := range findings {
		findings[at] = majority(samples, at)
	}
	findings[0].Usage = samples[0][0].Usage
	for _, sample := range samples[1:] {
		findings[0].Usage.Add(sample[0].Usage)
	}
	return findings, nil
}

// majority counts the votes at one place of the samples, and fails when the failed ones could have turned it.
// Two ways of rejecting a claim are one side. An unsure vote counts for its side, but only sure votes make a sure majority,
// so a tie is a doubt.
func majority(samples [][]judge.Finding, at int) judge.Finding {
	var votes []judge.Finding
	for _, sample := range samples {
		votes = append(votes, sample[at])
	}
	sides := [][]judge.Finding{
		those(votes, func(f judge.Finding) bool { return f.Support == judge.Silent || f.Support == judge.Contradicts }),
		those(votes, func(f judge.Finding) bool { return f.Support == judge.Supports }),
		those(votes, func(f judge.Finding) bool { return f.Stance == judge.Disclosure }),
		those(votes, func(f judge.Finding) bool { return f.Stance == judge.NoFact }),
	}
	slices.SortStableFunc(sides, func(a, b []judge.Finding) int { return len(b) - len(a) })
	side, lead := sides[0], len(sides[0])-len(sides[1])
	if failures := those(votes, failed); len(failures) > 0 && len(failures) >= lead {
		return failures[0]
	}
	agreement, sure := float64(len(side))/float64(len(votes)), those(side, func(f judge.Finding) bool { return !f.Unsure })
	firm := 2*len(sure) > len(votes)
	if firm {
		side = sure
	}
	winner := side[0]
	if others := those(side, func(f judge.Finding) bool { return f.Support != winner.Support }); 2*len(others) > len(side) {
		winner = others[0]
	}
	winner.Unsure, winner.Agreement = !firm, agreement
	return winner
}

func those(votes []judge.Finding, are func(judge.Finding) bool) []judge.Finding {
	return slices.DeleteFunc(slices.Clone(votes), func(f judge.Finding) bool { return !are(f) })
}
