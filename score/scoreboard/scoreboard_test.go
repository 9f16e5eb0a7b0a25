// Package scoreboard counts what a citetrap binary makes of every labelled set, and compares the counts with testdata/scoreboard.golden.
//
//	go test ./score/scoreboard -v                                text on every set, and nli on the small ones
//	go test ./score/scoreboard -v -timeout 0 -all -update        record every row, and the tables of docs/measurements.md
//	go test ./score/scoreboard -v -run Scoreboard/nli/cases -mistakes FILE
//	go test ./score/scoreboard -v -update -binary RELEASE        count the last release, in rows of its own
package scoreboard

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"citetrap/internal/test/testenv"
	"citetrap/score"
)

var (
	update       = flag.Bool("update", false, "record the rows that were run, and rewrite the tables of docs/measurements.md")
	all          = flag.Bool("all", false, "run nli on the large sets too")
	blind        = flag.Bool("blind", false, "run the new_* sets, which are a first try only until someone tunes on them")
	release      = flag.String("binary", "", "count the release at this absolute `path`, in rows of its own")
	mistakesFile = flag.String("mistakes", "", "write every miss to this `file`")
	firstRated   = flag.Int("rated", 0, "take only the first `N` of rated_replies; the row is then neither compared nor recorded")
)

// set is labelled data, and how to count it.
type set struct {
	name  string
	count func(*trial)
	// small sets are cheap enough for nli in every run, and blind ones run only with -blind.
	small, blind bool
}

var sets = []set{
	{name: "cases", count: ownFile("cases.yaml", countCases), small: true},
	{name: "shared_cases", count: sharedCases},
	{name: "rule_replies", count: ownFile("rule_replies.yaml", countCases)},
	{name: "rule_claims", count: ownFile("rule_claims.jsonl", countPairs)},
	{name: "rule_answers", count: ownFile("rule_answers.jsonl", countPairs)},

	{name: "submissions", count: sharedFile("submissions.jsonl", countSubmissions), small: true},
	{name: "model_submissions", count: sharedFile("model_submissions.jsonl", countSubmissions)},
	{name: "varied_submissions", count: ownFile("varied_submissions.jsonl", countSubmissions)},
	{name: "new_submissions", count: ownFile("new_submissions.jsonl", countSubmissions), blind: true},

	{name: "short_answers", count: sharedFile("short_answers.jsonl", countReplies), small: true},
	{name: "support_replies", count: sharedFile("support_replies.jsonl", countReplies), small: true},
	{name: "docs_answers", count: sharedFile("docs_answers.jsonl", countReplies)},
	{name: "chat_answers", count: sharedFile("chat_answers.jsonl", countReplies)},
	{name: "frontier_replies", count: sharedFile("frontier_replies.jsonl", countReplies)},
	{name: "varied_replies", count: ownFile("varied_replies.jsonl", countReplies)},
	{name: "new_replies", count: ownFile("new_replies.jsonl", countReplies), blind: true},
	{name: "rated_replies", count: sharedFile("rated_replies.jsonl", countRated)},

	{name: "labels/factcheck_gpt", count: sharedFile("labels/factcheck_gpt.jsonl", countPairs)},
	{name: "labels/fever_symmetric", count: sharedFile("labels/fever_symmetric.jsonl", countPairs)},
	{name: "labels/vitaminc", count: sharedFile("labels/vitaminc.jsonl", countPairs)},
	{name: "labels/wice", count: sharedFile("labels/wice.jsonl", countPairs)},
	{name: "labels/mean", count: meanOfLabels},
	{name: "attribution", count: heldOutAttribution},
	{name: "answers", count: heldOutAnswers},
}

func sharedFile(name string, count func(*trial, string)) func(*trial) {
	return func(t *trial) { count(t, testenv.Shared(t, name)) }
}

func ownFile(name string, count func(*trial, string)) func(*trial) {
	return func(t *trial) { count(t, "testdata/"+name) }
}

func TestScoreboard(t *testing.T) {
	recorded := readBoard(t)
	s := &progress{recorded: recorded, board: maps.Clone(recorded)}
	for _, judge := range []string{"text", "nli"} {
		t.Run(judge, func(t *testing.T) {
			useCache(t, judge)
			for _, set := range sets {
				t.Run(set.name, func(t *testing.T) { s.run(t, judge, set) })
			}
		})
	}
}

// progress is what the sets of one run of the test share.
type progress struct {
	// board is recorded, with the rows that have been run in the place of theirs.
	recorded, board board
	mistakes        strings.Builder
}

func (s *progress) run(t *testing.T, judge string, set set) {
	switch {
	case set.blind && !*blind:
		t.Skip("runs only with -blind")
	case judge == "nli" && !set.small && !set.blind && !*all:
		t.Skip("runs only with -all")
	}
	trial := &trial{T: t, progress: s, judge: judge, column: judge}
	if *release != "" {
		trial.column = "release " + judge
	}
	set.count(trial)
	at := place{trial.column, set.name}
	t.Logf("%s\n%s", at, trial.row)
	if *mistakesFile != "" {
		check(t, os.WriteFile(*mistakesFile, []byte(s.mistakes.String()), 0o644))
	}
	if trial.partial || t.Failed() {
		return
	}
	switch s.board[at] = trial.row; {
	case *update:
		// A long run that is stopped keeps its finished rows, and another run's are not undone.
		latest := readBoard(t)
		latest[at] = trial.row
		latest.write(t)
	case !slices.Equal(trial.row, s.recorded[at]):
		t.Errorf("the counts differ from those in %s; if the change is meant, record it with -update\n%s", goldenFile, s.recorded[at])
	}
}

// trial is one judge on one set.
type trial struct {
	*testing.T
	*progress
	judge, column string
	row           row
	// partial says that only a part of the set was taken.
	partial bool
}

func (t *trial) record(measure string, value any) {
	t.row = append(t.row, entry{measure, fmt.Sprint(value)})
}

// recordShare leaves out what the set has no labels for.
func (t *trial) recordShare(measure string, s share) {
	if s.of > 0 {
		t.record(measure, s)
	}
}

// miss notes a mistake for a person to read, with the claims that show it.
func (t *trial) miss(id, what string, claims ...score.Claim) {
	fmt.Fprintf(&t.mistakes, "%s %s: %s\n", strings.TrimPrefix(t.Name(), "TestScoreboard/"), id, what)
	for _, c := range claims {
		fmt.Fprintf(&t.mistakes, "\t%s %q %v: %s\n", c.Label, c.Text, c.PassageIDs, c.Reason)
	}
}

// share counts how many of some things are hits.
type share struct{ hits, of int }

func (s *share) add(hit bool) bool {
	if s.of++; hit {
		s.hits++
	}
	return hit
}

func (s *share) addDoubtful(claims []score.Claim) {
	for _, c := range claims {
		s.add(c.Label == score.Doubtful)
	}
}

func (s share) String() string { return fmt.Sprintf("%d of %d", s.hits, s.of) }

func isAccused(c score.Claim) bool { return c.Label.Fault() != "" }

// distrusted reports whether a claim is accused, or the claims are held not to back the answer.
func distrusted(v score.Verdict) bool {
	return v.Cause != "" || slices.ContainsFunc(v.Claims, isAccused)
}

func where[T any](all []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(one T) bool { return !keep(one) })
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
