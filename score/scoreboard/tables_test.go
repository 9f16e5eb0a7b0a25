package scoreboard

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"citetrap/internal/test/testenv"
)

// table is what stands between <!-- scoreboard: NAME --> and <!-- /scoreboard --> in docs/measurements.md.
type table struct {
	sets []string
	// omits holds the measures that are left to the golden file.
	omits []string
}

var tables = map[string]table{
	"people": {
		sets:  slices.Concat(claimSets, []string{"labels/mean", "attribution", "answers"}),
		omits: []string{trueAccepted, othersRejected},
	},
	"rated":       {sets: []string{"rated_replies"}},
	"submissions": {sets: []string{"new_submissions", "submissions", "model_submissions"}},
	"replies":     {sets: []string{"new_replies", "frontier_replies", "support_replies", "chat_answers", "docs_answers", "short_answers"}},
	"cases":       {sets: []string{"cases", "shared_cases", "rule_replies", "rule_claims", "rule_answers"}, omits: []string{failing}},
}

var columns = []string{"nli", "release nli", "text"}

func (table table) render(b board) string {
	var page strings.Builder
	page.WriteString("| set | measure | `nli` | the last release's `nli` | `text` |\n|---|---|---|---|---|\n")
	for _, set := range table.sets {
		name := "`" + set + "`"
		for _, measure := range table.measures(b, set) {
			cells := []string{name, measure}
			for _, column := range columns {
				cells = append(cells, b[place{column, set}].value(measure))
			}
			fmt.Fprintln(&page, strings.ReplaceAll("| "+strings.Join(cells, " | ")+" |", "|  ", "| "))
			name = ""
		}
	}
	return page.String()
}

func (table table) measures(b board, set string) (measures []string) {
	for _, column := range columns {
		for _, e := range b[place{column, set}] {
			if !slices.Contains(measures, e.measure) && !slices.Contains(table.omits, e.measure) {
				measures = append(measures, e.measure)
			}
		}
	}
	return measures
}

// It runs after TestScoreboard, as its file is named later, and so sees what -update has recorded.
func TestTheManualAgrees(t *testing.T) {
	path := filepath.Join(testenv.Root(), "docs", "measurements.md")
	content, err := os.ReadFile(path)
	check(t, err)
	page, recorded := string(content), readBoard(t)
	for name, table := range tables {
		opening := "<!-- scoreboard: " + name + " -->\n"
		got := regexp.MustCompile("(?s)" + opening + ".*?<!-- /scoreboard -->").FindString(page)
		switch want := opening + table.render(recorded) + "<!-- /scoreboard -->"; {
		case got == "":
			t.Errorf("%s lacks the marks of the table %q", path, name)
		case *update:
			page = strings.Replace(page, got, want, 1)
		case got != want:
			t.Errorf("%s differs from %s; run go test ./score/scoreboard -run Manual -update to write:\n%s", path, goldenFile, want)
		}
	}
	if page != string(content) {
		check(t, os.WriteFile(path, []byte(page), 0o644))
	}
}
