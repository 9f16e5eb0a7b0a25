package leaderboard

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"citetrap/internal/parallel"
	"citetrap/run"
)

// limitsMark is on the rows that have finished the fewest questions.
const limitsMark = "limits the table"

// Common ranks the board's runs again, each table on the questions that all its runs have finished.
func (b *Board) Common() *Board {
	runs, problems := b.Runs(), slices.Clone(b.Problems)
	unread := make([]error, len(runs))
	parallel.OnCores(len(runs), func(i int) { runs[i].opened, unread[i] = b.Open(runs[i].Dir) })
	runs = slices.DeleteFunc(runs, func(e *Entry) bool { return e.opened == nil })
	for _, peers := range groupBy(runs, (*Entry).termsButQuestions) {
		chooseJudges(contendersOf(peers))
	}
	var rows []*Entry
	var notes []string
	for _, table := range groupBy(runs, func(e *Entry) tableKey { return tableKey{e.termsButQuestions(), e.contender.chosen.Key()} }) {
		ranked, note, leftOut := b.onCommonQuestions(table)
		rows, notes, problems = append(rows, ranked...), append(notes, note), append(problems, leftOut...)
	}
	common := b.arrange(rows, b.Metric, append(problems, unread...))
	common.commonNotes = slices.DeleteFunc(notes, func(note string) bool { return note == "" })
	for _, group := range common.Groups {
		table := contendersOf(group.Entries)
		group.HeldBack = heldBack(table, table, bestJudge(table, table[0].chosen))
	}
	return common
}

func (e *Entry) termsButQuestions() terms {
	t := e.terms()
	t.questions = ""
	return t
}

// onCommonQuestions returns a table's rows, and a note on the runs that limit it. A run that has finished nothing is left out.
func (b *Board) onCommonQuestions(table []*Entry) (rows []*Entry, note string, problems []error) {
	finishedBy, counts, asked := map[string]int{}, map[string]int{}, 0
	table = slices.DeleteFunc(table, func(e *Entry) bool {
		for _, question := range e.opened.Questions {
			if e.opened.Verdict(e.contender.chosen, question.ID).Final() {
				finishedBy[question.ID]++
				counts[e.Dir]++
			}
		}
		if counts[e.Dir] == 0 {
			problems = append(problems, fmt.Errorf("%s has finished no question", e.Dir))
			return true
		}
		asked = max(asked, len(e.opened.Questions))
		return false
	})
	if len(table) == 0 {
		return nil, "", problems
	}
	fewest := slices.Min(slices.Collect(maps.Values(counts)))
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

// summarizeOpened makes new entries from runs as they are in memory.
func (b *Board) summarizeOpened(runs []*Entry) []*Entry {
	entries := make([]*Entry, len(runs))
	parallel.OnCores(len(runs), func(i int) {
		r, from := runs[i].opened, runs[i].contender
		summary, results := summarize(r, from.chosen)
		entries[i] = &Entry{Summary: summary, Dir: r.Dir, contender: from, opened: r}
		entries[i].setMeasures(b.Metric, results.measure(b.Metric))
	})
	return entries
}
