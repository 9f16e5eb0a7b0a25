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
	"citetrap/internal/stats"
	"citetrap/judge"
	"citetrap/run"
	"citetrap/score/correction"
)

// Board is the runs of a folder, in groups that can be ranked together.
type Board struct {
	Folders
	Metric Figure
	Groups []*Group
	// Problems names each run that is left out, and why.
	Problems []error

	// commonNotes says what limits the tables of Common.
	commonNotes []string
}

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

// Load ranks the runs in and below some paths, as Rank does.
func Load(verdicts Verdicts, metricName string, paths ...string) (*Board, error) {
	folders, err := Find(verdicts, paths...)
	if err != nil {
		return nil, err
	}
	return folders.Rank(metricName)
}

// Rank ranks the runs by a metric. Without a name that is ideal_rate, or faithfulness when every run
// is of briefs or lacks gold answers. A damaged run is a problem of the board, not an error.
func (f Folders) Rank(metricName string) (*Board, error) {
	metric, err := Metric(cmp.Or(metricName, IdealRate))
	if err != nil {
		return nil, err
	}
	board, err := f.rankBy(metric)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", strings.Join(f.Paths, ", "), err)
	}
	if metricName == "" && !slices.ContainsFunc(board.Entries(), func(e *Entry) bool { return e.Cells != nil && !e.Briefs }) {
		return f.Rank(Faithfulness)
	}
	return board, nil
}

func (f Folders) rankBy(metric Figure) (*Board, error) {
	dirs := f.Dirs
	available, problems := make([][]judge.Identity, len(dirs)), make([]error, len(dirs))
	parallel.OnCores(len(dirs), func(i int) { available[i], problems[i] = run.Judges(dirs[i]) })
	named, err := run.JudgesNamed(available, f.Judge)
	if err != nil {
		return nil, errors.Join(append(problems, err)...)
	}
	contenders, entries := make([]*contender, len(dirs)), make([]*Entry, len(dirs))
	loadAll := func() {
		parallel.OnCores(len(dirs), func(i int) {
			if c := contenders[i]; problems[i] == nil && (entries[i] == nil || entries[i].Method.Judge != c.chosen) {
				entries[i], problems[i] = loadEntry(c, available[i], metric, f.Corrections)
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

	rows, unpooled := f.poolTrials(slices.DeleteFunc(entries, func(e *Entry) bool { return e == nil }), metric)
	board := f.arrange(rows, metric, append(problems, unpooled...))
	for _, group := range board.Groups {
		shared := group.Entries[0].Runs()[0].terms()
		group.HeldBack = heldBack(contendersOf(group.Entries), peers[shared], best[shared])
	}
	return board, nil
}

func contendersOf(rows []*Entry) (all []*contender) {
	for _, r := range runsOf(rows) {
		all = append(all, r.contender)
	}
	return all
}

// Folder holds the row's run, or its trials.
func (e *Entry) Folder() string {
	if e.trials != nil {
		return run.TrialOf(e.Dir)
	}
	return e.Dir
}

// Opened opens a row's run or trials, under the judge that its figures are from.
func (b *Board) Opened(e *Entry) (*Judged, error) { return b.Judged(e.Folder(), e.Method.JudgeDigest) }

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
	err = records.Decode(c.Measures[metric.Name], &measures)
	if err != nil || len(measures.Lenient) != c.Summary.Questions-c.Summary.Pending {
		return nil, fmt.Errorf("%s: the file is damaged; delete it", cachePath(dir, identity))
	}
	entry := &Entry{Summary: c.Summary, Dir: dir, contender: from}
	entry.setMeasures(metric, measures)
	return entry, nil
}

// setMeasures takes the metric on each scored question. Only finished runs are tested, so theirs line up.
func (e *Entry) setMeasures(metric Figure, m measures) {
	e.series, e.WithoutErrors = m.series(), nil
	mean := pairedMeans(m.Lenient, m.Lenient)[0]
	if e.Errors > 0 && mean > cmp.Or(e.Figures[metric.Name], &stats.Estimate{}).Value+1e-9 {
		e.WithoutErrors = &mean
	}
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

// tableKey is all that the runs of one table share.
type tableKey struct {
	terms
	judge judge.Identity
}

// arrange ranks the rows of each table. It passes over the problems that are nil.
func (f Folders) arrange(rows []*Entry, metric Figure, problems []error) *Board {
	board := &Board{Folders: f, Metric: metric, Problems: slices.DeleteFunc(problems, func(err error) bool { return err == nil })}
	for _, e := range slices.Concat(rows, runsOf(rows)) {
		e.Name = f.Names[e.Folder()]
	}
	for _, entries := range groupBy(rows, func(e *Entry) tableKey { return tableKey{e.terms(), e.Method.Judge.Key()} }) {
		board.Groups = append(board.Groups, &Group{Entries: entries})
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
