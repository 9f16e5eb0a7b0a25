package data

import (
	"embed"
	"strings"
)

//go:embed words/*.txt
var wordFiles embed.FS

// WordRows returns the rows of the word list words/NAME.txt, each split at
// spaces. Blank lines and lines that start with # are left out. The lists are
// built in, so an unknown name is a mistake in the program and panics.
func WordRows(name string) [][]string {
	content, err := wordFiles.ReadFile("words/" + name + ".txt")
	if err != nil {
		panic(err)
	}
	var rows [][]string
	for line := range strings.Lines(string(content)) {
		if row := strings.Fields(line); len(row) > 0 && !strings.HasPrefix(row[0], "#") {
			rows = append(rows, row)
		}
	}
	return rows
}
