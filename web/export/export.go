// Package export writes runs for other tools, and as pages that need no server.
package export

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go"

	"citetrap/internal/records"
	"citetrap/leaderboard"
	"citetrap/run"
	"citetrap/web/page"
)

// Format is a kind of export. It is also the extension of its file.
type Format string

// The formats.
const (
	JSONL   Format = "jsonl"
	CSV     Format = "csv"
	Parquet Format = "parquet"
	HTML    Format = "html"
)

const parquetCreator = "citetrap"

var formats = []Format{JSONL, CSV, Parquet, HTML}

// ChooseFormat returns the named format, or else the one that out's extension names, or else JSONL.
func ChooseFormat(name, out string) (Format, error) {
	format := Format(strings.ToLower(name))
	switch byExtension := Format(strings.ToLower(strings.TrimPrefix(filepath.Ext(out), "."))); {
	case name == "" && slices.Contains(formats, byExtension):
		return byExtension, nil
	case name == "" && byExtension != "" && byExtension != "ndjson":
		return "", fmt.Errorf("%s: an export is .jsonl, .csv, .parquet or .html; to keep this name, give --format. For a figure or a table, see: citetrap leaderboard --format svg", out)
	case name == "":
		return JSONL, nil
	case !slices.Contains(formats, format):
		return "", fmt.Errorf("--format takes jsonl, csv, parquet or html, not %q", name)
	default:
		return format, nil
	}
}

// Export is a run, or a folder of runs, to write.
type Export struct {
	Board  *leaderboard.Board
	Format Format
	// NoTraces leaves out all text that could come from a passage.
	NoTraces bool
}

// Print writes the export as one file.
func (e Export) Print(w io.Writer) error {
	if e.Format == HTML {
		return e.printPage(w)
	}
	rows, err := e.Board.Rows()
	if err != nil {
		return err
	}
	if e.NoTraces {
		for i, row := range rows {
			rows[i] = row.WithoutText()
		}
	}
	switch e.Format {
	case CSV:
		return records.PrintCSV(w, e.Board.Records(rows))
	case Parquet:
		creator := parquet.CreatedBy(parquetCreator, run.Version, "")
		return parquet.Write(w, e.Board.Records(rows), parquet.Compression(&parquet.Snappy), creator)
	default:
		return records.PrintLines(w, rows)
	}
}

// Write writes the export to a file, or pages into a folder, and returns the file to open.
// It replaces nothing but an earlier export.
func (e Export) Write(out string) (string, error) {
	if e.Format == HTML && namesFolder(out) {
		return filepath.Join(out, indexPage), e.writePages(out)
	}
	if namesStream(out) {
		return out, records.WriteFile(out, e.Print)
	}
	path, err := destination(out)
	if err != nil {
		return "", err
	}
	return out, records.WriteFile(path, e.Print)
}

func (e Export) site(form page.Form) page.Site { return page.Site{Form: form, NoTraces: e.NoTraces} }
