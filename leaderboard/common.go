package leaderboard

import (
	"fmt"
	"slices"
	"strings"

	"citetrap/internal/parallel"
	"citetrap/judge"
	"citetrap/run"
)

// limitsMark is on the rows that have finished the fewest questions.
const limitsMark = "limits the table"

// Common ranks the board's runs again, each table on the questions that all its runs have finished.
func (b *Board) Common() *Board {
	runs, problems := b.Runs(), slices.Clone(b.Problems)
	unread := make([]error, len(runs))
	parallel.OnCores(len(runs), func(i int) { runs[i].opened, unread[i] = b.Open(runs[i].Dir) })
	var rows []*Entry
	var notes []string
	for _, table := range commonTables(runs) {
		ranked, note, leftOut := b.onCommonQuestions(table)
		rows, notes, problems = append(rows, ranked...), append(notes, note), append(problems, leftOut...)
	}
	common := b.arrange(rows, b.Metric)
	common.Problems = slices.DeleteFunc(append(problems, unread...), func(err error) bool { return err == nil })
	common.commonNotes = slices.DeleteFunc(notes, func(note string) bool { return note == "" })
	for _, group := range common.Groups {
		table := group.contenders()
		group.HeldBack = heldBack(table, table, bestJudge(table, table[0].chosen))
	}
	return common
}

// commonTables groups runs by all that they must share but their questions, and gives each the judge of its table.
func commonTables(runs []*Entry) (tables [][]*Entry) {
	runs = slices.DeleteFunc(slices.Clone(runs), func(e *Entry) bool { return e.opened == nil })
	shared := func(e *Entry) terms {
		t := e.terms()
		t.questions = ""
		return t
	}
	peers := map[terms][]*contender{}
	for _, e := range runs {
		peers[shared(e)] = append(peers[shared(e)], e.contender)
	}
	for _, contenders := range peers {
		chooseJudges(contenders)
	}
	for _, e := range runs {
		at := slices.IndexFunc(tables, func(table []*Entry) bool {
			return shared(table[0]) == shared(e) && table[0].contender.chosen.Key() == e.contender.chosen.Key()
		})
		if at < 0 {
			at, tables = len(tables), append(tables, nil)
		}
		tables[at] = append(tables[at], e)
	}
	return tables
}

// onCommonQuestions returns a table's rows, and a note on the runs that limit it. A run that has finished nothing is left out.
func (b *Board) onCommonQuestions(table []*Entry) (rows []*Entry, note string, problems []error) {
	finishedBy, counts, asked := map[string]int{}, map[string]int{}, 0
	table = slices.DeleteFunc(table, func(e *Entry) bool {
		ids := finished(e.opened, e.contender.chosen)
		if len(ids) == 0 {
			problems = append(problems, fmt.Errorf("%s has finished no question", e.Dir))
			return true
		}
		for _, id := range ids {
			finishedBy[id]++
		}
		counts[e.Dir], asked = len(ids), max(asked, len(e.opened.Questions))
		return false
	})
	if len(table) == 0 {
		return nil, "", problems
	}
	fewest := counts[slices.MinFunc(table, func(x, y *Entry) int { return counts[x.Dir] - counts[y.Dir] }).Dir]
	limits := func(e *Entry) bool { return counts[e.Dir] == fewest }
	var limiting []string
	for _, e := range table {
		if e.opened.KeepOnly(func(id string) bool { return finishedBy[id] == len(table) }); limits(e) {
			limiting = append(limiting, run.Name(e.Dir))
		}
	}
	shared, corpus := len(table[0].opened.Questions), table[0].Method.Settings.Corpus.Name
	cause := fmt.Sprintf("is limited by %s, with %d finished", strings.Join(limiting, ", "), fewest)
	if shared == 0 {
		return nil, "", append(problems, fmt.Errorf("the table of %s, since no question is finished by all its runs; it %s", corpus, cause))
	}
	rows, unpooled := b.poolTrials(b.summarizeOpened(table), b.Metric)
	if shared < asked {
		note = fmt.Sprintf("The table of %s holds the %d of %d questions that all its runs have finished, and the cost of those. It %s.",
			corpus, shared, asked, cause)
		for _, row := range rows {
			if slices.ContainsFunc(row.Runs(), limits) {
				row.Marks = append(row.Marks, limitsMark)
			}
		}
	}
	return rows, note, append(problems, unpooled...)
}

func finished(r *run.Run, identity judge.Identity) (ids []string) {
	for _, question := range r.Questions {
		if r.Verdict(identity, question.ID).Final() {
			ids = append(ids, question.ID)
		}
	}
	return ids
}

// summarizeOpened makes new entries from runs as they are in memory.
func (b *Board) summarizeOpened(runs []*Entry) []*Entry {
	entries := make([]*Entry, len(runs))
	parallel.OnCores(len(runs), func(i int) {
		r, from := runs[i].opened, runs[i].contender
		results, ids := resultsOf(r, from.chosen), questionIDs(r)
		entries[i] = &Entry{
			Summary: summarize(r, from.chosen, results, ids), Dir: r.Dir,
			series: b.Metric.measureAll(lineUp(results, ids)).series(), contender: from, opened: r,
		}
	})
	return entries
}
