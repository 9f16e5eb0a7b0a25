// Package document turns a file or a web page into pieces of text that each know their heading and their place.
package document

import (
	"errors"
	"fmt"
	"mime"
	"path/filepath"
	"strings"
	"unicode"

	"citetrap/internal/text"
)

// MaxBytes bounds one document, which is parsed in memory.
const MaxBytes = 64 << 20

// ErrTooLarge refuses a document of more than MaxBytes.
var ErrTooLarge = fmt.Errorf("the document is larger than the limit of %d MiB", MaxBytes>>20)

// Formats names what Read knows.
const Formats = "HTML, PDF, Word (.docx), Markdown, reStructuredText, CSV, a notebook or plain text"

// ErrUnsupported refuses a content type that Read does not know.
var ErrUnsupported = errors.New("it is not " + Formats)

// Document is the readable text of a file or a web page.
type Document struct {
	// Title is empty when the document states none.
	Title  string
	Blocks []Block
}

// Block is a paragraph, a list item, a table row or a PDF page, on one line, or code with its line breaks.
type Block struct {
	// Heading is the nearest one above the text.
	Heading string
	Text    string
	// Place is where the text starts: "line 12", "page 3" or "paragraph 7". A
	// Markdown code block has the line of the block before it.
	Place string
	form  form
}

type form uint8

const (
	running form = iota
	code
	// term is what the next block defines.
	term
)

// The content types that have no short name.
const (
	wordType     = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
	notebookType = "application/x-ipynb+json"
)

var types = map[string]string{
	".html": "text/html", ".htm": "text/html", ".xhtml": "text/html", ".pdf": "application/pdf", ".docx": wordType,
	".md": "text/markdown", ".markdown": "text/markdown", ".mdx": "text/markdown", ".ipynb": notebookType,
	".txt": "text/plain", ".text": "text/plain", ".rst": "text/x-rst", ".csv": "text/csv", ".tsv": "text/csv",
}

// TypeOf returns the content type that a file's name implies, or "" when Read knows no such files.
func TypeOf(name string) string { return types[strings.ToLower(filepath.Ext(name))] }

// Refusal names the format of a file that is no document.
func Refusal(name string) error {
	return fmt.Errorf("%s: %s files are not read; save it as %s", name, filepath.Ext(name), Formats)
}

var textReaders = map[string]func(source string) (Document, error){
	"text/markdown": readMarkdown, "text/x-markdown": readMarkdown, notebookType: readNotebook, "text/csv": readCSV,
	"text/plain": func(source string) (Document, error) { return Plain(source), nil },
	"text/x-rst": readRST,
}

// Read extracts the text of content. contentType is an HTTP Content-Type, with
// or without a charset. A document with no text, such as a scan, has no blocks.
func Read(content []byte, contentType string) (Document, error) {
	switch mediaType, _, _ := mime.ParseMediaType(contentType); {
	case len(content) > MaxBytes:
		return Document{}, ErrTooLarge
	case mediaType == "text/html", mediaType == "application/xhtml+xml":
		return readHTML(content, contentType)
	case mediaType == "application/pdf":
		return readPDF(content)
	case mediaType == wordType:
		return readWord(content)
	case textReaders[mediaType] == nil:
		return Document{}, ErrUnsupported
	default:
		source, err := decode(content, contentType)
		if err != nil {
			return Document{}, err
		}
		return textReaders[mediaType](text.Unstyled(source))
	}
}

// Text returns the whole text, with a blank line after each heading and block.
func (d Document) Text() string {
	var parts []string
	heading := ""
	for _, block := range d.Blocks {
		if block.Heading != heading {
			heading = block.Heading
			parts = append(parts, heading)
		}
		parts = append(parts, block.Text)
	}
	return strings.Join(parts, "\n\n")
}

func (d *Document) add(block Block) {
	if block.form == code {
		block.Text = strings.TrimLeft(strings.TrimRightFunc(block.Text, unicode.IsSpace), "\n")
	} else {
		block.Text = text.OneLine(block.Text)
	}
	if block.Text != "" {
		d.Blocks = append(d.Blocks, block)
	}
}
