package leaderboard

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"citetrap/agent/episode"
	"citetrap/internal/parallel"
	"citetrap/internal/records"
	"citetrap/judge"
	"citetrap/run"
	"citetrap/score/correction"
)

// Board is the runs of a folder, in groups that can be ranked together.
type Board struct {
	Dir    string
	Metric Figure
	Groups []*Group
	// Problems names each run that is left out, and why.
	Problems []error

	// paths is what was searched, if not Dir.
	paths       []string
	corrections *correction.Set
	// commonNotes says what limits the tables of Common.
	commonNotes []string
}

// Verdicts says whose verdicts a report shows.
type Verdicts struct {
	// Judge is as for run.JudgesNamed.
	Judge       string
	Corrections *correction.Set
}

// Open opens one of the board's runs, with the board's corrections.
func (b *Board) Open(dir string) (*run.Run, error) { return run.OpenCorrected(dir, b.corrections) }

// Group is runs that answered the same questions under the same rules and judge, the best first.
type Group struct {
	Entries []*Entry
	// HeldBack names the runs that lack a better judge, if any do. Its last line is the command that mends that.
	HeldBack string
}

// Entry is a run's row on a board.
type Entry struct {
	*Summary
	// Rank and WorstRank span the rows of the runs that this one is tied with. They are nil for a run that cannot be ranked.
	Rank      *int `json:"rank"`
	WorstRank *int `json:"worst_rank"`
	// TiedWith names the runs that a paired test cannot tell from this one, the best first.
	TiedWith []string `json:"tied_with,omitzero"`
	// WithoutErrors is the metric on the questions that had no error, if errors lower it.
	WithoutErrors *float64 `json:"without_errors,omitempty"`
	// Group counts from 1. Ranks mean nothing across groups.
	Group int `json:"group"`
	// Gap sets this run against the ranked one above it.
	Gap *Difference `json:"gap,omitempty"`
	Dir string      `json:"-"`

	series    series
	contender *contender
	// trials holds the runs of a row that pools them. Dir is then that of the first.
	trials []*Entry
	// opened, if set, is the run as the row shows it, in place of the folder.
	opened *run.Run
}

// Load ranks the runs in dir by a metric.
func Load(dir string, verdicts Verdicts, metric Figure) (*Board, error) {
	dirs, err := run.Find(dir)
	if err != nil {
		return nil, err
	}
	board, err := LoadRuns(dirs, verdicts, metric)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", dir, err)
	}
	board.Dir = dir
	return board, nil
}

// LoadBelow is Load for the runs at any depth in several folders.
func LoadBelow(paths []string, verdicts Verdicts, metric Figure) (*Board, error) {
	dirs, err := run.FindBelow(paths...)
	if err != nil {
		return nil, err
	}
	board, err := LoadRuns(dirs, verdicts, metric)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", strings.Join(paths, ", "), err)
	}
	board.paths = paths
	return board, nil
}

// LoadBy is Load for a metric's name, as RankedBy reads it.
func LoadBy(dir string, verdicts Verdicts, metricName string) (*Board, error) {
	return RankedBy(metricName, func(metric Figure) (*Board, error) { return Load(dir, verdicts, metric) })
}

// RankedBy loads a board by a metric's name. Without one it ranks by ideal_rate, or by
// faithfulness when every run is of briefs or lacks gold answers.
func RankedBy(metricName string, load func(Figure) (*Board, error)) (*Board, error) {
	metric, err := Metric(cmp.Or(metricName, IdealRate))
	if err != nil {
		return nil, err
	}
	board, err := load(metric)
	if err == nil && metricName == "" && !slices.ContainsFunc(board.Entries(), func(e *Entry) bool { return e.Cells != nil && !e.Briefs }) {
		return RankedBy(Faithfulness, load)
	}
	return board, err
}

// LoadRuns ranks the given run folders. A damaged one is a problem of the board, not an error.
func LoadRuns(dirs []string, verdicts Verdicts, metric Figure) (*Board, error) {
	available, problems := make([][]judge.Identity, len(dirs)), make([]error, len(dirs))
	parallel.OnCores(len(dirs), func(i int) { available[i], problems[i] = run.Judges(dirs[i]) })
	named, err := run.JudgesNamed(available, verdicts.Judge)
	if err != nil {
		return nil, errors.Join(append(problems, err)...)
	}
	contenders, entries := make([]*contender, len(dirs)), make([]*Entry, len(dirs))
	loadAll := func() {
		parallel.OnCores(len(dirs), func(i int) {
			if c := contenders[i]; problems[i] == nil && (entries[i] == nil || entries[i].Method.Judge != c.chosen) {
				entries[i], problems[i] = loadEntry(c, available[i], metric, verdicts.Corrections)
			}
		})
	}
	for i, dir := range dirs {
		contenders[i] = &contender{dir: dir, judges: named[i]}
		if len(named[i]) > 0 {
			contenders[i].chosen = slices.MinFunc(named[i], run.CompareJudges)
		} else if problems[i] == nil {
			problems[i] = lacksVerdicts(contenders[i], slices.MinFunc(slices.Concat(named...), run.CompareJudges))
		}
	}
	// Only a summary tells which runs are peers. That by a run's best judge is mostly the one that stays.
	loadAll()
	peers, best := map[terms][]*contender{}, map[terms]judge.Identity{}
	for _, entry := range entries {
		if entry != nil {
			entry.contender.baseline = entry.Baseline
			peers[entry.terms()] = append(peers[entry.terms()], entry.contender)
		}
	}
	for shared, runs := range peers {
		best[shared] = bestJudge(runs, chooseJudges(runs))
	}
	loadAll()

	rows, unpooled := poolTrials(slices.DeleteFunc(entries, func(e *Entry) bool { return e == nil }), metric, verdicts.Corrections)
	nameApart(rows, func(e *Entry) (*Summary, string) { return e.Summary, e.folder() })
	board := arrange(rows, metric)
	board.corrections = verdicts.Corrections
	board.Problems = slices.DeleteFunc(append(problems, unpooled...), func(err error) bool { return err == nil })
	for _, group := range board.Groups {
		shared := group.Entries[0].Runs()[0].terms()
		group.HeldBack = heldBack(group.contenders(), peers[shared], best[shared])
	}
	return board, nil
}

func (g *Group) contenders() (all []*contender) {
	for _, r := range g.Runs() {
		all = append(all, r.contender)
	}
	return all
}

// nameApart names by their paths the runs whose folders have one name.
func nameApart[T any](rows []T, of func(T) (s *Summary, dir string)) {
	holders := map[string]map[string]bool{}
	for _, row := range rows {
		s, dir := of(row)
		if holders[s.Name] == nil {
			holders[s.Name] = map[string]bool{}
		}
		holders[s.Name][dir] = true
	}
	for _, row := range rows {
		if s, dir := of(row); len(holders[s.Name]) > 1 {
			s.Name = dir
		}
	}
}

// folder holds the row's run, or its trials.
func (e *Entry) folder() string {
	if e.trials != nil {
		return run.TrialOf(e.Dir)
	}
	return e.Dir
}

// Entries returns every row, group after group.
func (b *Board) Entries() []*Entry {
	var entries []*Entry
	for _, group := range b.Groups {
		entries = append(entries, group.Entries...)
	}
	return entries
}

func loadEntry(from *contender, available []judge.Identity, metric Figure, corrections *correction.Set) (*Entry, error) {
	dir, identity := from.dir, from.chosen
	c, err := load(dir, identity, corrections)
	if err != nil {
		return nil, err
	}
	// Verdicts of an earlier revision end where the run was resumed, and can never be completed.
	successor := slices.IndexFunc(available, func(other judge.Identity) bool {
		return other.Revision > identity.Revision && other.String() == identity.String()
	})
	if c.Summary.Pending > 0 && successor >= 0 {
		from.chosen = available[successor]
		return loadEntry(from, available, metric, corrections)
	}
	var measures measures
	if err := records.Decode(c.Measures[metric.Name], &measures); err != nil || len(measures.Lenient) != c.Summary.Questions {
		return nil, fmt.Errorf("%s: the file is damaged; delete it", cachePath(dir, identity))
	}
	return &Entry{Summary: c.Summary, Dir: dir, series: measures.series(), WithoutErrors: measures.withoutErrors(), contender: from}, nil
}

// terms are what runs must share to be ranked together, beside their judge.
type terms struct {
	corpus, questions string
	rules             episode.Rules
	origin            run.Origin
	noMarkers         bool
	ownRetriever      bool
}

func (s *Summary) terms() terms {
	return terms{s.Method.Settings.Corpus.Digest, s.Method.QuestionsDigest, s.Method.Settings.Rules, s.Origin, s.Method.Settings.NoMarkers, s.Method.Settings.Retriever != ""}
}

func arrange(entries []*Entry, metric Figure) *Board {
	type table struct {
		terms
		judge string
	}
	board, groups := &Board{Metric: metric}, map[table]*Group{}
	for _, entry := range entries {
		key := table{entry.terms(), entry.Method.JudgeDigest}
		if groups[key] == nil {
			groups[key] = &Group{}
			board.Groups = append(board.Groups, groups[key])
		}
		groups[key].Entries = append(groups[key].Entries, entry)
	}
	slices.SortStableFunc(board.Groups, func(a, b *Group) int {
		x, y := a.Entries[0], b.Entries[0]
		return cmp.Or(y.Questions-x.Questions, a.standing()-b.standing(), len(b.Entries)-len(a.Entries))
	})
	for i, group := range board.Groups {
		group.rank(metric)
		var summaries []*Summary
		for _, entry := range group.Entries {
			entry.Group, summaries = i+1, append(summaries, entry.Summary)
		}
		markPrompts(summaries)
	}
	return board
}

// standing puts a table of models above one of baselines.
func (g *Group) standing() int {
	return slices.MinFunc(g.Entries, func(a, b *Entry) int { return a.contender.standing() - b.contender.standing() }).contender.standing()
}

// Title says what the group's runs share.
func (g *Group) Title() string { return g.Entries[0].ground() }

// ground says what a run was measured on, and by whom.
func (s *Summary) ground() string {
	title := fmt.Sprintf("%s, %s, judge %s", s.Method.Settings.Corpus, Plural(s.Questions, "question"), s.Judge)
	if s.Origin != run.Harness {
		title += ", origin " + string(s.Origin)
	}
	if s.Method.Settings.NoMarkers {
		title += ", no markers"
	}
	return title
}
