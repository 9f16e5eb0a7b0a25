package ledger

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/width"

	"citetrap/internal/document"
	"citetrap/internal/prose"
	"citetrap/internal/records"
	"citetrap/internal/text"
	"citetrap/verify"
)

// The limits of the files that are read.
const (
	maxAnswerBytes = 256 << 10
	maxSourceBytes = 8 << 20
)

// Text is an answer or a source.
type Text struct {
	Name    string
	Content string
	// places names the page or paragraph of each line that was taken from a document that has no lines, such as a PDF.
	places []string
}

// ReadAnswer reads the answer to be checked. "-" is stdin.
func ReadAnswer(path string, stdin io.Reader) (Text, error) {
	file, err := records.OpenOr(path, stdin)
	if err != nil {
		return Text{}, err
	}
	defer file.Close()
	content, err := records.TextIn(path, file, maxAnswerBytes)
	return Text{Name: path, Content: text.Unstyled(content)}, err
}

// ReadSource reads prose, code, settings, a table, a log or a document. "-" is text on stdin.
func ReadSource(path string, stdin io.Reader) (Text, error) {
	file, err := records.OpenOr(path, stdin)
	if err != nil {
		return Text{}, err
	}
	defer file.Close()
	kind := document.TypeOf(path)
	if kind != "text/html" && !strings.HasPrefix(kind, "application/") {
		buffered := bufio.NewReader(file)
		head, _ := buffered.Peek(512) // a reader's error comes again
		binary := kind == "" && filepath.Ext(path) != "" && bytes.Contains(head, []byte{0, 0})
		content, err := records.TextIn(path, buffered, maxSourceBytes)
		if kind == "text/markdown" {
			content = document.AsItLooks(content)
		} else if err != nil && binary {
			err = document.Refusal(path)
		}
		return Text{Name: path, Content: text.Unstyled(content)}, err
	}
	raw, err := io.ReadAll(io.LimitReader(file, document.MaxBytes+1))
	var d document.Document
	if err == nil {
		d, err = document.Read(raw, kind)
	}
	if err == nil && len(d.Blocks) == 0 {
		err = errors.New("it holds no text; a scan must be recognised first")
	}
	if err != nil {
		return Text{}, fmt.Errorf("%s: %w", path, err)
	}
	source, heading := Text{Name: path}, ""
	var lines []string
	for _, block := range d.Blocks {
		if block.Heading != heading {
			heading = block.Heading
			lines, source.places = append(lines, "# "+heading), append(source.places, block.Place)
		}
		lines, source.places = append(lines, text.OneLine(block.Text), ""), append(source.places, block.Place, block.Place)
	}
	if source.Content = strings.Join(lines, "\n"); len(source.Content) > maxSourceBytes {
		return Text{}, fmt.Errorf("%s: its text is larger than the limit of %d KiB", path, maxSourceBytes>>10)
	}
	return source, nil
}

func (t Text) evidence(line int, words string) *Evidence {
	if t.places != nil {
		return &Evidence{Source: t.Name, Place: t.places[line-1], Text: verify.Shorten(words)}
	}
	return &Evidence{Source: t.Name, Line: line, Text: verify.Shorten(words)}
}

func (t Text) extension() string { return strings.ToLower(filepath.Ext(t.Name)) }

// opening is as much of a source as tells what kind it is.
func (t Text) opening() string { return t.Content[:min(len(t.Content), 1<<16)] }

// statements reads a source as its kind of file asks.
func (t Text) statements() []prose.Statement {
	switch extension := t.extension(); {
	case extension == ".csv" || extension == ".tsv":
		// A table that cannot be read as one is still read line by line.
		if rows, err := t.rows(); err == nil {
			return rows
		}
	case extension == "" || document.TypeOf(t.Name) != "":
		return prose.Read(t.Content, prose.Options{Literal: true})
	}
	content, step := jsontext.Value(t.Content), 1
	if t.extension() == ".json" && !strings.Contains(strings.TrimSpace(t.Content), "\n") {
		// Indented, JSON on one line shows which key is inside which.
		_, step = content.Indent(), 0 // what is not JSON stays as it is
	}
	var lines []prose.Statement
	for i, line := range strings.Split(string(content), "\n") {
		if code := text.OneLine(line); code != "" {
			indent := len(line) - len(strings.TrimLeft(line, " \t"))
			at := i*step + 1
			lines = append(lines, prose.Statement{Form: prose.Code, Text: code, Lines: [2]int{at, at}, Indent: indent, Opens: true})
		}
	}
	return lines
}

// bounded cuts each endless sentence, row or line.
func bounded(statements []prose.Statement) (pieces []prose.Statement) {
	for _, s := range statements {
		if len(s.Text) > verify.PassageBytes && s.Form == prose.Row {
			s.Form = prose.Sentence
		}
		for _, piece := range (document.Document{Blocks: []document.Block{{Text: s.Text}}}).Cut(verify.PassageBytes) {
			s.Text = piece.Text
			pieces = append(pieces, s)
		}
	}
	return pieces
}

// rows reads a table. A title or a note above its header is a heading.
func (t Text) rows() (rows []prose.Statement, err error) {
	err = records.EachCells(width.Fold.String(t.Content), func(line int, header, cells []string) error {
		for i, cell := range cells {
			cells[i] = decimalComma().ReplaceAllString(cell, "$1.$2")
		}
		row := prose.Statement{Form: prose.Row, Text: strings.Join(cells, " | "), Lines: [2]int{line, line}, Cells: cells, Columns: header}
		if header == nil {
			row.Form = prose.Heading
		}
		rows = append(rows, row)
		return nil
	})
	return rows, err
}

// decimalComma is that of 8,40, and not that of 8,400.
var decimalComma = text.Pattern(`^(-?\d+),(\d\d?)$`)
