package leaderboard

import (
	"encoding/csv"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"citetrap/agent/episode"
	"citetrap/run"
)

func TestFormatsForPrint(t *testing.T) {
	const name = `=a_b & <c> 5% é模`
	dir := t.TempDir()
	for folder, c := range map[string]struct {
		cells    string
		searches int
	}{name: {"30i 10f", 10}, "two": {"20i 19w 1n", 2}, "one": {"10i 30h", 1}} {
		written(t, dir+"/"+folder, letters(c.cells), func(m *run.Manifest) { m.Settings.Model, m.Settings.Rules = name, episode.NewRules(c.searches) })
	}
	board, err := Load(Verdicts{}, IdealRate, dir)
	check(t, err)
	sweeps, err := board.Across("max-searches")
	check(t, err)
	if len(sweeps) != 1 || len(sweeps[0].Lines) != 1 || !slices.Equal(sweeps[0].Values, []string{"1", "2", "10"}) {
		t.Fatalf("got %+v", sweeps)
	}

	var tables, figures, sheet strings.Builder
	board.PrintLaTeX(&tables)
	PrintSweepsLaTeX(&tables, sweeps)
	golden(t, "tables.tex", tables.String())

	board.PrintSVG(&figures)
	PrintSweepsSVG(&figures, sweeps)
	named := 0
	for decoder := xml.NewDecoder(strings.NewReader(figures.String())); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		}
		check(t, err)
		if text, _ := token.(xml.CharData); string(text) == name {
			named++
		}
	}
	if named != 2 {
		t.Errorf("the figures hold the name %d times", named)
	}

	check(t, board.PrintCSV(&sheet))
	rows, err := csv.NewReader(strings.NewReader(sheet.String())).ReadAll()
	check(t, err)
	if len(slices.Compact(slices.Sorted(slices.Values(rows[0])))) != len(rows[0]) {
		t.Errorf("a column is there twice: %q", rows[0])
	}
	for column, want := range map[string]string{"run": "'" + name, "ideal_rate": "0.750000", "max_searches": "10", "temperature": "", "claims_invented": "10"} {
		if got := rows[1][slices.Index(rows[0], column)]; got != want {
			t.Errorf("%s is %q, want %q", column, got, want)
		}
	}
}
