package report

import (
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	"citetrap/internal/fetch"
	"citetrap/internal/parallel"
	"citetrap/internal/terminal"
	"citetrap/judge"
	"citetrap/score"
	"citetrap/score/exact"
	"citetrap/verify"
)

// Options say how citations are checked.
type Options struct {
	Fetch fetch.Options
	Judge judge.Judge
	// Concurrency is how many sources are worked on at once.
	Concurrency int
	// Strict makes a claim that could not be checked block too.
	Strict   bool
	Progress io.Writer
}

// Check fetches each source once and checks the claims that cite it.
func Check(ctx context.Context, in *Input, options Options) (Report, error) {
	citations, skipped, err := in.claims(ctx, options.Judge)
	if err != nil {
		return Report{}, err
	}
	web := fetch.NewClient(options.Fetch)
	defer web.Close()
	results := make([]Result, len(citations))
	for i, citation := range citations {
		results[i] = Result{Index: i, Citation: citation}
	}

	sources := bySource(results)
	bar := terminal.NewBar(options.Progress, "Checking sources", len(sources))
	defer bar.Close()
	err = parallel.Each(ctx, len(sources), options.Concurrency, func(ctx context.Context, i int) error {
		defer bar.Add(1, func(int) string { _, host := fetch.Canonical(sources[i][0].SourceURL); return host })
		return checkSource(ctx, web, options.Judge, sources[i])
	})
	if err != nil {
		return Report{}, err
	}
	report := Report{
		SchemaVersion: 1, CheckedAt: time.Now().UTC().Truncate(time.Second), Judge: options.Judge.Identity().String(),
		Results: results, Skipped: skipped,
	}
	report.conclude(options.Strict, in.whyNone(skipped))
	return report, nil
}

// bySource groups results by URL. Hosts take turns, so that waiting for one does not hold up the others.
func bySource(results []Result) [][]*Result {
	var groups [][]*Result
	groupOf, onHost, turn := map[string]int{}, map[string]int{}, map[*Result]int{}
	for i := range results {
		url, host := fetch.Canonical(results[i].SourceURL)
		if _, known := groupOf[url]; !known {
			groupOf[url], turn[&results[i]] = len(groups), onHost[host]
			onHost[host]++
			groups = append(groups, nil)
		}
		groups[groupOf[url]] = append(groups[groupOf[url]], &results[i])
	}
	slices.SortStableFunc(groups, func(a, b []*Result) int { return turn[a[0]] - turn[b[0]] })
	return groups
}

func checkSource(ctx context.Context, web *fetch.Client, j judge.Judge, citing []*Result) error {
	s, err := open(ctx, web, citing[0].SourceURL)
	if err != nil {
		return err
	}
	claims := make([]score.Claim, len(citing))
	if s.page != nil {
		if claims, err = judgeOn(ctx, j, *s.page, citing); err != nil {
			return err
		}
	}
	for i, result := range citing {
		result.record(s, claims[i], j.Identity().Kind)
	}
	return nil
}

func (r *Result) record(s source, c score.Claim, by judge.Kind) {
	r.Tier, r.Note = tierOf(c, by)
	r.Sentence, r.verbatim = verify.Shorten(c.Sentence), c.Verbatim
	switch {
	case s.problem == "" && c.Label == score.Uncited:
		r.Note = "the page has none of the claim's words"
	case s.problem == "", c.Label == score.Supported, c.Label == score.Contradicted:
		// A part of a source is enough to support a claim or to contradict it, but cannot show that it is absent.
	case s.thin && (c.Label.Fault() != "" || c.Label == score.Doubtful) && len(exact.WordsOf(r.Claim).In(exact.WordsOf(s.page.Text()))) > 0:
		// A page that speaks of the matter is no empty shell, so a person must look.
		r.Tier, r.Note = LowMatch, r.Note+", but "+s.problem
	default:
		r.Tier, r.Note, r.Sentence, r.offlineMiss = s.tier, s.problem, "", s.offlineMiss
	}
	if r.CheckedAgainst = "none"; s.page != nil {
		r.CheckedAgainst = "live"
	}
	if s.live.Status != 0 {
		r.HTTPStatus, r.FetchedURL = new(s.live.Status), new(s.live.URL)
	}
	if cited, _ := fetch.Canonical(r.SourceURL); s.live.Status != 0 && s.live.URL != cited && r.Tier != Verified {
		r.Note += "; the URL led to " + verify.Shorten(s.live.URL)
	}
	if s.archived.Snapshot != "" {
		r.CheckedAgainst, r.SnapshotURL = "wayback", new(s.archived.Snapshot)
		r.Note = fmt.Sprintf("in the archived copy of %s, %s", s.archived.Date, r.Note)
	}
	if r.Sentence != "" {
		r.Note += `. The page says: "` + r.Sentence + `"`
	}
}
