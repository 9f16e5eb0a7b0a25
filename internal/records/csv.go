package records

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"
)

// eachRow calls visit for every row of a CSV file as a spreadsheet saves it or a person types it, as an object of
// its cells. A blank cell is left out, unless its column is known. Rows above the header are skipped.
func eachRow(path string, file io.Reader, columns Columns, visit func(Place, Value) error) error {
	content, err := readCSV(path, file)
	if err != nil {
		return err
	}
	separator, header, headerLine := columns.find(content)
	header = columns.names(header)
	known := make([]bool, len(header))
	for i, name := range header {
		if known[i] = columns.knows(name); known[i] && slices.Index(header, name) != i {
			return fmt.Errorf("%s: two columns stand for %q; remove one", Place{Path: path, Line: headerLine}, name)
		}
	}
	err = eachCells(content, separator, headerLine, func(line int, cells []string) error {
		if line <= headerLine || slices.Equal(columns.names(cells), header) {
			return nil
		} else if len(cells) > len(header) && !blank(cells[len(header):]) {
			return fmt.Errorf("the row has %d cells and the header %d; put quotation marks around a cell that holds %q",
				len(cells), len(header), separator)
		}
		row := Value{Kind: '{'}
		cells = append(cells, make([]string, len(header))...)
		for i, name := range header {
			if cell := strings.TrimSpace(cells[i]); cell != "" || known[i] {
				row.Items = append(row.Items, Value{Kind: '"', Key: name, Text: cell})
			}
		}
		return visit(Place{Path: path, Line: line}, row)
	})
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// EachCells calls visit for the rows of a table with any columns. The header is nil for the rows above it.
func EachCells(content string, visit func(line int, header, cells []string) error) error {
	separator, header, headerLine := Columns{}.find(content)
	return eachCells(content, separator, headerLine, func(line int, cells []string) error {
		if line < headerLine {
			return visit(line, nil, cells)
		} else if line > headerLine {
			return visit(line, header, cells)
		}
		return nil
	})
}

// eachCells skips empty rows. Its errors name the line.
func eachCells(content string, separator rune, headerLine int, visit func(line int, cells []string) error) error {
	if line := unclosedQuote(content, separator); line >= max(headerLine, 1) {
		return fmt.Errorf("line %d: a cell starts with a quotation mark and does not end with one; "+
			"put the whole cell in quotation marks and double those inside it", line)
	}
	reader := newCSV(content, separator)
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if line, _ := reader.FieldPos(0); !blank(cells) {
			if err := visit(line, cells); err != nil {
				return fmt.Errorf("line %d: %w", line, err)
			}
		}
	}
}

// readCSV, unlike ReadText, keeps leading lines, so that places are right.
func readCSV(path string, file io.Reader) (string, error) {
	raw, err := io.ReadAll(io.LimitReader(Text(file), MaxRecordBytes+1))
	switch {
	case err != nil:
		return "", named(path, err)
	case len(raw) > MaxRecordBytes:
		return "", fmt.Errorf("%s: the file is larger than the limit of %d MiB", path, MaxRecordBytes>>20)
	}
	content := lineEnds.Replace(string(raw))
	for i, line := range strings.Split(content, "\n") {
		if !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
			return "", fmt.Errorf(`%s: the text is not UTF-8; save the file as "CSV UTF-8"`, Place{Path: path, Line: i + 1})
		}
	}
	return content, nil
}

func newCSV(content string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(content))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes, reader.TrimLeadingSpace = separator, -1, true, separator != '\t'
	return reader
}

// unclosedQuote returns the line of a quoted cell that never closes, or 0. The
// reader that lets people type marks inside a cell would swallow the next rows.
func unclosedQuote(content string, separator rune) int {
	reader := newCSV(content, separator)
	reader.LazyQuotes = false
	for {
		_, err := reader.Read()
		var fault *csv.ParseError
		if errors.As(err, &fault) && errors.Is(err, csv.ErrQuote) {
			return fault.StartLine
		}
		if err != nil && fault == nil {
			return 0
		}
	}
}

func blank(cells []string) bool { return strings.TrimSpace(strings.Join(cells, "")) == "" }
