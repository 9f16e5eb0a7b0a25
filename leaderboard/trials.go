package leaderboard

import (
	"reflect"
	"slices"

	"citetrap/agent/episode"
	"citetrap/internal/spend"
	"citetrap/internal/stats"
	"citetrap/judge"
	"citetrap/run"
	"citetrap/score/correction"
)

// idealThroughout is the share of questions that are ideal in every trial. It has no measure, since only trials together have it.
var idealThroughout = Figure{Name: "ideal_in_every_trial", Meaning: "questions that are ideal in every trial", scale: share}

// pooled is the results of one or more trials of an analyst, trial after trial.
type pooled []result

// byQuestion gives each question the mean of its measures. An open one counts as openAs, and is left out if that is open too.
func (m measures) byQuestion(places [][]int, openAs float64) measures {
	return m.each(func(values []float64) []float64 {
		folded := make([]float64, len(places))
		for q, own := range places {
			sum, n := 0.0, 0.0
			folded[q] = absent
			for _, at := range own {
				value := values[at]
				if value == open {
					value, folded[q] = openAs, open
				}
				if value >= 0 {
					sum, n = sum+value, n+1
				}
			}
			if n > 0 {
				folded[q] = sum / n
			}
		}
		return folded
	})
}

// overTrials estimates a figure with the question as the unit, since the trials of one question are not independent.
func (m measures) overTrials(f Figure, places [][]int) *stats.Estimate {
	f.scale = max(f.scale, fraction)
	estimate := m.byQuestion(places, 0).estimate(f)
	if estimate != nil {
		estimate.High = max(estimate.High, m.byQuestion(places, 1).estimate(f).High)
	}
	return estimate
}

// places lists each question's results, in the order of the sorted ids.
func (p pooled) places() [][]int {
	byID := make(map[string][]int, len(p))
	for i, res := range p {
		byID[res.question.ID] = append(byID[res.question.ID], i)
	}
	var places [][]int
	for _, id := range sortedKeys(byID) {
		places = append(places, byID[id])
	}
	return places
}

// measure gives each question the mean of its trials, in the order of the sorted ids.
func (p pooled) measure(f Figure) measures { return f.measureAll(p).byQuestion(p.places(), open) }

// idealThroughout estimates the share of questions that are ideal in every trial.
func (p pooled) idealThroughout() *stats.Estimate {
	places := p.places()
	throughout := Figures[0].measureAll(p).each(func(values []float64) (folded []float64) {
		for _, own := range places {
			worst := 1.0
			for _, at := range own {
				if worst != 0 && values[at] != 1 {
					worst = values[at]
				}
			}
			folded = append(folded, worst)
		}
		return folded
	})
	return throughout.estimate(idealThroughout)
}

func longestOf(runs []*run.Run) *run.Run {
	return slices.MaxFunc(runs, func(a, b *run.Run) int { return len(a.Questions) - len(b.Questions) })
}

// pool sums up trials as one. Its counts are of episodes, and a trial that is missing is pending.
func pool(trials []*run.Run, identity judge.Identity) (*Summary, pooled) {
	longest := longestOf(trials)
	dir, manifest := run.TrialOf(longest.Dir), longest.Manifest
	s := describe(longest, identity)
	s.Name, s.Trials = run.Name(dir), max(run.Trials(dir), len(trials))
	s.AnalystUsage, s.JudgeUsage, manifest.Retried = spend.Usage{}, spend.Usage{}, map[episode.Reason]int{}
	var results pooled
	for _, r := range trials {
		results = append(results, resultsOf(r, identity)...)
		s.Lapsed = slices.DeleteFunc(slices.Clone(s.Lapsed), func(c correction.Correction) bool { return !slices.Contains(r.Lapsed(identity), c) })
		s.AnalystUsage.Add(r.Spent())
		s.JudgeUsage.Add(r.JudgeSpent(identity))
		manifest.Adaptations = slices.Concat(manifest.Adaptations, r.Manifest.Adaptations)
		for reason, n := range r.Manifest.Retried {
			manifest.Retried[reason] += n
		}
	}
	s.fill(results, longest.Questions, manifest)
	if estimate := results.idealThroughout(); estimate != nil {
		s.Figures[idealThroughout.Name] = estimate
	}
	return s, results
}

// poolTrials gives the trials of each folder one row, if they can stand in one table.
func (f Folders) poolTrials(entries []*Entry, metric Figure) (rows []*Entry, problems []error) {
	for _, entry := range entries {
		dir := run.TrialOf(entry.Dir)
		if dir == "" || len(entries) == 1 {
			rows = append(rows, entry)
			continue
		}
		at := slices.IndexFunc(rows, func(row *Entry) bool {
			return row.trials != nil && run.TrialOf(row.Dir) == dir && row.Method.JudgeDigest == entry.Method.JudgeDigest &&
				reflect.DeepEqual(row.Method.Settings, entry.Method.Settings)
		})
		if at < 0 {
			at, rows = len(rows), append(rows, new(*entry))
		}
		rows[at].trials = append(rows[at].trials, entry)
	}
	rows = slices.DeleteFunc(rows, func(row *Entry) bool {
		err := row.pool(metric, f.Open)
		problems = append(problems, err)
		return err != nil
	})
	return rows, problems
}

func (e *Entry) pool(metric Figure, openRun func(dir string) (*run.Run, error)) (err error) {
	runs := make([]*run.Run, len(e.trials))
	for i := 0; i < len(runs) && err == nil; i++ {
		if runs[i] = e.trials[i].opened; runs[i] == nil {
			runs[i], err = openRun(e.trials[i].Dir)
		}
	}
	if err != nil || len(runs) == 0 {
		return err
	}
	var results pooled
	e.Summary, results = pool(runs, e.Method.Judge)
	e.setMeasures(metric, results.measure(metric))
	return nil
}

// Runs returns the entry of each run folder behind a row: its trials, or itself.
func (e *Entry) Runs() []*Entry {
	if e.trials == nil {
		return []*Entry{e}
	}
	return e.trials
}

func runsOf(rows []*Entry) (runs []*Entry) {
	for _, row := range rows {
		runs = append(runs, row.Runs()...)
	}
	return runs
}

// Runs is Entries with an entry for each run folder.
func (b *Board) Runs() []*Entry { return runsOf(b.Entries()) }

// TrialsNote goes wherever trials are pooled.
const TrialsNote = "Each question's trials are averaged, so it counts once in figures and tests. Counts and costs add up all trials."
