package document

import (
	"errors"
	"fmt"
	"strings"

	"citetrap/internal/records"
	"citetrap/internal/text"
)

// readCSV names each cell by its column, as a row of an HTML table does.
func readCSV(source string) (d Document, err error) {
	written := 0
	err = records.EachCells(source, func(line int, header, cells []string) error {
		var parts []string
		for i, cell := range cells {
			if cell = text.OneLine(cell); cell != "" && i < len(header) && strings.TrimSpace(header[i]) != "" {
				parts = append(parts, strings.TrimSpace(header[i])+": "+cell)
			} else if cell != "" {
				parts = append(parts, cell)
			}
		}
		row := sentenceOf(parts)
		if written += len(row); written > mostText {
			return ErrTooLarge
		}
		d.add(Block{Text: row, Place: fmt.Sprint("line ", line)})
		return nil
	})
	return d, err
}

func sentenceOf(cells []string) string {
	return strings.TrimSuffix(strings.Join(cells, "; "), ".") + "."
}

// readNotebook reads Jupyter's cells, and what they printed.
func readNotebook(source string) (Document, error) {
	var notebook records.Value
	if err := records.Decode([]byte(source), &notebook); err != nil {
		return Document{}, err
	} else if !notebook.Has("cells") {
		return Document{}, errors.New(`the notebook has no "cells"; save it with a current Jupyter`)
	}
	joined := func(lines records.Value) string {
		var all strings.Builder
		for _, line := range lines.List() {
			all.WriteString(line.Text)
		}
		return lineEnds.Replace(text.Unstyled(all.String()))
	}
	w := walker{styles: &styles{}}
	for i, cell := range notebook.Get("cells").List() {
		from, place := len(w.Blocks), fmt.Sprint("cell ", i+1)
		if cell.Word("cell_type") != "markdown" {
			w.add(Block{w.heading, joined(cell.Get("source")), place, code})
		} else if err := w.markdown(joined(cell.Get("source"))); err != nil {
			return Document{}, fmt.Errorf("%s: %w", place, err)
		}
		for _, output := range cell.Get("outputs").List() {
			w.add(Block{w.heading, joined(output.Get("text", "data.text/markdown", "data.text/plain")), place, code})
		}
		for at := from; at < len(w.Blocks); at++ {
			w.Blocks[at].Place = place
		}
	}
	return w.Document, nil
}
