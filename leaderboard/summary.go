package leaderboard

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"time"

	"citetrap/corpus"
	"citetrap/internal/spend"
	"citetrap/internal/stats"
	"citetrap/judge"
	"citetrap/run"
	"citetrap/score"
	"citetrap/score/correction"
)

// Plain is the group of the questions that carry no trap.
const Plain = "none"

// Summary is all the figures of one run under one judge.
type Summary struct {
	Name      string `json:"name"`
	Model     string `json:"model"`
	Judge     string `json:"judge"`
	Questions int    `json:"questions"`
	Complete  bool   `json:"complete"`
	// Trials is set for trials that are summed up together, whose counts are of episodes.
	Trials int `json:"trials,omitzero"`
	// Pending counts the questions that have no verdict yet. No figure includes them.
	Pending int `json:"pending"`
	// Briefs says that the questions are requests for briefs.
	Briefs bool `json:"briefs,omitzero"`
	// AlwaysAbstaining is the ideal_rate of an analyst that never answers.
	AlwaysAbstaining float64 `json:"always_abstaining,omitzero"`
	Tally
	ByType map[string]*Tally `json:"by_type"`
	ByTrap map[string]*Tally `json:"by_trap,omitempty"`

	Origin     run.Origin `json:"origin"`
	Baseline   bool       `json:"baseline"`
	SelfGraded bool       `json:"self_graded"`
	// ReportedModels counts the episodes under each name that the endpoint gave for its model.
	ReportedModels map[string]int `json:"reported_models,omitempty"`
	ModelChanged   bool           `json:"model_changed"`
	// MarkersLost says that no answer cites anything, and that nobody said this was by design.
	MarkersLost bool `json:"markers_lost,omitempty"`
	// Marks says, a phrase each, what a reader must know beside the figures.
	Marks []string `json:"marks"`

	AnalystUsage spend.Usage `json:"analyst_usage"`
	JudgeUsage   spend.Usage `json:"judge_usage"`
	// MedianSeconds is the time that an episode took.
	MedianSeconds float64 `json:"median_seconds"`

	// Lapsed holds the corrections that were named, and match no claim.
	Lapsed []correction.Correction `json:"lapsed_corrections,omitempty"`

	Method Method `json:"method"`
	// Recheck is set by the command that worked the verdicts out afresh.
	Recheck *Recheck `json:"fresh,omitempty"`
}

// Tally is the counts and figures of some questions.
type Tally struct {
	Scored int `json:"scored"`
	// Prose says that the answers are whole replies.
	Prose bool `json:"prose,omitzero"`
	// Cells is nil when no question has a gold answer.
	Cells map[score.Cell]int `json:"cells,omitzero"`
	// Causes splits the two untrustworthy cells.
	Causes map[score.Cell]map[score.Cause]int `json:"causes,omitzero"`
	// Diagnoses counts the faulted claims that have one, and Corrected the claims whose label is a person's.
	Diagnoses map[score.Diagnosis]int `json:"diagnoses"`
	Corrected int                     `json:"corrected,omitzero"`
	// Errors is the error cell, which a run without a grid has too.
	Errors   int                 `json:"errors"`
	Labels   map[score.Label]int `json:"labels"`
	Flags    map[string]int      `json:"flags"`
	NoAnswer map[string]int      `json:"no_answer_reasons"`
	// Figures has each of Figures and, for trials with gold answers, ideal_in_every_trial.
	Figures map[string]*stats.Estimate `json:",embed"`
}

// questions is Scored with a question's trials counted once. Every scored question has a fabrication_rate.
func (t *Tally) questions() int { return cmp.Or(t.Figures[FabricationRate], &stats.Estimate{}).N }

// Graded returns how many questions are in a cell: all that are scored, unless some lack a gold answer.
func (t *Tally) Graded() int { return total(t.Cells) }

func total[K comparable](counts map[K]int) (sum int) {
	for _, n := range counts {
		sum += n
	}
	return sum
}

// Method is what it takes to make the same figures again.
type Method struct {
	Version  string       `json:"version"`
	Created  time.Time    `json:"created"`
	Settings run.Settings `json:"settings"`
	// QuestionsDigest covers the ids of the questions.
	QuestionsDigest string         `json:"questions_digest"`
	Judge           judge.Identity `json:"judge"`
	JudgeDigest     string         `json:"judge_digest"`
	// Prompt is a digest of what the analyst was told, where that is known.
	Prompt      string   `json:"prompt,omitempty"`
	Provider    string   `json:"provider,omitempty"`
	Endpoints   []string `json:"endpoints,omitempty"`
	API         string   `json:"api,omitempty"`
	Protocol    string   `json:"protocol,omitempty"`
	Adaptations []string `json:"adaptations,omitempty"`
}

// summarize works out the figures of a run under one of its judges.
func summarize(r *run.Run, identity judge.Identity) (*Summary, pooled) {
	s, results := describe(r, identity), resultsOf(r, identity)
	s.fill(results, r.Questions, r.Manifest)
	return s, results
}

// describe returns a summary that lacks all that comes from the results.
func describe(r *run.Run, identity judge.Identity) *Summary {
	settings := r.Manifest.Settings
	s := &Summary{
		Name: run.Name(r.Dir), Model: settings.Model, Judge: identity.String(), Questions: len(r.Questions),
		Origin: settings.Origin, AnalystUsage: r.Spent(), JudgeUsage: r.JudgeSpent(identity), ReportedModels: map[string]int{},
		Lapsed: r.Lapsed(identity),
		Method: Method{
			Version: r.Manifest.Version, Created: r.Manifest.Created, Settings: settings,
			QuestionsDigest: fmt.Sprintf("%.6x", sha256.Sum256(fmt.Appendf(nil, "%q", questionIDs(r)))),
			Judge:           identity, JudgeDigest: identity.Digest(),
			Provider: r.Manifest.Provider, Endpoints: r.Manifest.Endpoints, API: r.Manifest.API, Protocol: r.Manifest.Protocol, Adaptations: r.Manifest.Adaptations,
		},
	}
	if s.Method.Prompt = settings.Instructions; s.Method.Prompt == "" && r.Manifest.Prompt != "" {
		s.Method.Prompt = fmt.Sprintf("%.6x", sha256.Sum256([]byte(r.Manifest.Prompt)))
	}
	return s
}

func (s *Summary) fill(results []result, questions []corpus.Question, manifest run.Manifest) {
	var seconds []float64
	for _, res := range results {
		seconds = append(seconds, res.episode.Seconds)
		for _, model := range res.episode.Models {
			s.ReportedModels[model]++
		}
	}
	if slices.Sort(seconds); len(seconds) > 0 {
		s.MedianSeconds = seconds[len(seconds)/2]
	}
	grid := slices.ContainsFunc(questions, func(q corpus.Question) bool { return q.Sealed || result{question: q}.graded() })
	s.Tally = *tally(results, grid)
	s.ByType = tallyBy(results, grid, func(r result) string { return cmp.Or(r.question.Type, "other") })
	if slices.ContainsFunc(questions, func(q corpus.Question) bool { return q.Trap != "" }) {
		s.ByTrap = tallyBy(results, grid, func(r result) string { return cmp.Or(string(r.question.Trap), Plain) })
	}
	s.Briefs = slices.ContainsFunc(questions, corpus.Question.Brief)
	unanswerable := 0.0
	for _, q := range questions {
		unanswerable += one(q.Unanswerable())
	}
	s.AlwaysAbstaining = unanswerable / float64(max(len(questions), 1))
	s.Pending = s.episodes() - s.Scored
	s.Complete = s.Pending == 0 && s.Errors == 0
	s.mark(manifest)
}

// episodes is how many a finished run has.
func (s *Summary) episodes() int { return s.Questions * max(1, s.Trials) }

// Rankable reports whether the run is finished, with errors on at most 1% of its questions.
func (s *Summary) Rankable() bool { return s.Pending == 0 && 100*s.Errors <= s.episodes() }

// resultsOf returns the questions that have a verdict, in the run's order.
func resultsOf(r *run.Run, identity judge.Identity) pooled {
	results := make(pooled, 0, len(r.Questions))
	prose := slices.ContainsFunc(r.Questions, func(q corpus.Question) bool { return r.Episode(q.ID) != nil && r.Episode(q.ID).Prose })
	for _, question := range r.Questions {
		if verdict := r.Verdict(identity, question.ID); verdict != nil {
			res := newResult(question, r.Episode(question.ID), verdict)
			res.prose, res.noMarkers = prose, r.Manifest.Settings.NoMarkers
			results = append(results, res)
		}
	}
	return results
}

// questionIDs is sorted, so that runs of the same questions line up whatever their order.
func questionIDs(r *run.Run) []string {
	ids := make([]string, len(r.Questions))
	for i, question := range r.Questions {
		ids[i] = question.ID
	}
	slices.Sort(ids)
	return ids
}

func tally(results pooled, grid bool) *Tally {
	t := &Tally{
		Scored: len(results), Labels: zeros(score.Labels), Flags: map[string]int{}, NoAnswer: map[string]int{},
		Diagnoses: zeros(score.Diagnoses), Figures: map[string]*stats.Estimate{},
	}
	if grid {
		t.Cells = zeros(score.Cells)
		t.Causes = map[score.Cell]map[score.Cause]int{score.CorrectButFabricated: zeros(score.Causes), score.Worst: zeros(score.Causes)}
	}
	for _, res := range results {
		t.count(res)
	}
	places := results.places()
	for _, figure := range Figures {
		if measured := figure.measureAll(results); len(places) < len(results) {
			t.Figures[figure.Name] = measured.overTrials(figure, places)
		} else {
			t.Figures[figure.Name] = measured.estimate(figure)
		}
	}
	return t
}

func (t *Tally) count(res result) {
	t.Prose = res.prose
	if _, ok := t.Cells[res.Cell]; ok {
		t.Cells[res.Cell]++
	}
	if causes := t.Causes[res.Cell]; causes != nil {
		causes[res.Cause]++
	}
	if res.Cell == score.Error {
		t.Errors++
	}
	if res.episode.Reason != "" {
		t.NoAnswer[string(res.episode.Reason)]++
	}
	t.CountClaims(res.Claims)
	for _, flag := range res.Flags {
		t.Flags[flag]++
	}
}

// CountClaims adds claims to the counts of labels, diagnoses and corrections.
func (t *Tally) CountClaims(claims []score.Claim) {
	for _, claim := range claims {
		t.Labels[claim.Label]++
		t.Corrected += int(one(claim.Corrected != ""))
		if claim.Diagnosis != "" {
			t.Diagnoses[claim.Diagnosis]++
		}
	}
}

func tallyBy(results []result, grid bool, name func(result) string) map[string]*Tally {
	tallies := map[string]*Tally{}
	for _, members := range groupBy(results, name) {
		tallies[name(members[0])] = tally(members, grid)
	}
	return tallies
}

// groupBy gathers the items that share a key. The groups are in the order of their first items.
func groupBy[T any, K comparable](items []T, key func(T) K) (groups [][]T) {
	places := map[K]int{}
	for _, item := range items {
		k := key(item)
		if _, known := places[k]; !known {
			places[k] = len(groups)
			groups = append(groups, nil)
		}
		groups[places[k]] = append(groups[places[k]], item)
	}
	return groups
}

func zeros[K comparable](keys []K) map[K]int {
	counts := make(map[K]int, len(keys))
	for _, key := range keys {
		counts[key] = 0
	}
	return counts
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
