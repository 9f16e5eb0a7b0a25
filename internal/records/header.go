package records

import (
	"slices"
	"strings"
)

// The header must be among this many rows at the top of the file.
const maxTitleRows = 20

// noSeparator reads a file of one column, whose commas are text.
const noSeparator = '\x1f'

// Columns describes the header of a CSV file.
type Columns struct {
	// Known are the names that tell the header from other rows.
	Known []string
	// Synonyms maps other spellings, in lower case, to a column's name.
	Synonyms map[string]string
}

// find returns the row near the top that names most of the known columns. Of equals it takes the first that
// is mostly filled and as wide as the rows below it. A lone cell is weak evidence, since a title may be that word.
func (c Columns) find(content string) (separator rune, header []string, line int) {
	separator, best := ',', []int{-1}
	for _, tried := range ",;\t|" + string(noSeparator) {
		var rows [][]string
		var lines []int
		reader := newCSV(content, tried)
		for cells, err := reader.Read(); err == nil && len(rows) < 2*maxTitleRows; cells, err = reader.Read() {
			at, _ := reader.FieldPos(0)
			rows, lines = append(rows, cells), append(lines, at)
		}
		for i, cells := range rows[:min(len(rows), maxTitleRows)] {
			alike := count(rows[i:], func(row []string) bool { return len(row) == len(cells) })
			// A row that groups the columns has fewer names than the header under it.
			filled, below := count(cells, isFilled), count(rows[min(i+1, len(rows)-1)], isFilled)
			if tried == noSeparator {
				alike /= 3
			} else if filled < 2 || 2*filled < len(cells) || below > filled+1 {
				alike = -1
			}
			if merit := []int{count(c.names(cells), c.knows), alike}; slices.Compare(merit, best) > 0 {
				best, separator, header, line = merit, tried, cells, lines[i]
			}
		}
	}
	return separator, header, line
}

func (c Columns) knows(name string) bool {
	return slices.ContainsFunc(c.Known, func(known string) bool { return sameKey(known, name) })
}

func (c Columns) names(cells []string) []string {
	names := make([]string, len(cells))
	for i, cell := range cells {
		names[i] = strings.Join(strings.Fields(strings.ToLower(strings.ReplaceAll(cell, "-", " "))), "_")
		if name, ok := c.Synonyms[names[i]]; ok {
			names[i] = name
		}
	}
	return names
}

func isFilled(cell string) bool { return strings.TrimSpace(cell) != "" }

func count[T any](all []T, counts func(T) bool) int {
	return len(slices.DeleteFunc(slices.Clone(all), func(one T) bool { return !counts(one) }))
}
