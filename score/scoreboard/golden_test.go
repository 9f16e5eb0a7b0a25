package scoreboard

import (
	"cmp"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
)

const goldenFile = "testdata/scoreboard.golden"

// board holds every row. In the golden file each is a paragraph: its place, then a line for each entry.
type board map[place]row

// place names a row by its judge, such as "text" or "release nli", and its set.
type place struct{ column, set string }

func (p place) String() string { return p.set + ", " + p.column }

type row []entry

type entry struct{ measure, value string }

func (r row) String() string {
	var lines strings.Builder
	for _, e := range r {
		lines.WriteString("\t" + e.measure + ": " + e.value + "\n")
	}
	return lines.String()
}

func (r row) value(measure string) string {
	if at := slices.IndexFunc(r, func(e entry) bool { return e.measure == measure }); at >= 0 {
		return r[at].value
	}
	return ""
}

func readBoard(t testing.TB) board {
	t.Helper()
	content, err := os.ReadFile(goldenFile)
	check(t, err)
	b, at := board{}, place{}
	for line := range strings.Lines(string(content)) {
		if trimmed := strings.TrimSpace(line); strings.HasPrefix(line, "\t") {
			measure, value, _ := strings.Cut(trimmed, ": ")
			b[at] = append(b[at], entry{measure, value})
		} else {
			at.set, at.column, _ = strings.Cut(trimmed, ", ")
		}
	}
	return b
}

func (b board) write(t testing.TB) {
	t.Helper()
	order := func(p place) int { return slices.IndexFunc(sets, func(s set) bool { return s.name == p.set }) }
	places := slices.SortedFunc(maps.Keys(b), func(p, q place) int { return cmp.Or(order(p)-order(q), cmp.Compare(p.column, q.column)) })
	paragraphs := make([]string, len(places))
	for i, at := range places {
		paragraphs[i] = at.String() + "\n" + b[at].String()
	}
	check(t, os.WriteFile(goldenFile, []byte(strings.Join(paragraphs, "\n")), 0o644))
}
