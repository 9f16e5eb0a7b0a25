// Package document turns HTML, PDF, Markdown and plain text into pieces of text
// that each know their heading and their place.
package document

import (
	"errors"
	"fmt"
	"mime"
	"path/filepath"
	"strings"
)

// MaxBytes bounds one document, which is parsed in memory.
const MaxBytes = 64 << 20

// ErrTooLarge refuses a document of more than MaxBytes.
var ErrTooLarge = fmt.Errorf("the document is larger than the limit of %d MiB", MaxBytes>>20)

// ErrUnsupported refuses a content type that Read does not know.
var ErrUnsupported = errors.New("it is not HTML, PDF, Markdown or plain text")

// Document is the readable text of a file or a web page.
type Document struct {
	// Title is empty when the document states none.
	Title  string
	Blocks []Block
}

// Block is a paragraph, a list item, a table row or a PDF page, on one line.
type Block struct {
	// Heading is the nearest one above the text.
	Heading string
	Text    string
	// Place is where the text starts: "line 12", "page 3" or "paragraph 7". A
	// Markdown code block has the line of the block before it.
	Place string
}

// TypeOf returns the content type that a file's name implies, or "" when Read
// knows no such files.
func TypeOf(name string) string {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".html", ".htm", ".xhtml":
		return "text/html"
	case ".md", ".markdown", ".mdx":
		return "text/markdown"
	case ".txt", ".text", ".rst":
		return "text/plain"
	case ".pdf":
		return "application/pdf"
	}
	return ""
}

// Read extracts the text of content. contentType is an HTTP Content-Type, with
// or without a charset. A document with no text, such as a scan, has no blocks.
func Read(content []byte, contentType string) (Document, error) {
	if len(content) > MaxBytes {
		return Document{}, ErrTooLarge
	}
	switch mediaType, _, _ := mime.ParseMediaType(contentType); mediaType {
	case "text/html", "application/xhtml+xml":
		return readHTML(content, contentType)
	case "application/pdf":
		return readPDF(content)
	case "text/markdown", "text/x-markdown":
		source, err := decode(content, contentType)
		if err != nil {
			return Document{}, err
		}
		return readMarkdown(source)
	case "text/plain":
		source, err := decode(content, contentType)
		return Plain(source), err
	}
	return Document{}, ErrUnsupported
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

func (d *Document) add(heading, text, place string) {
	if text = oneLine(text); text != "" {
		d.Blocks = append(d.Blocks, Block{heading, text, place})
	}
}

func oneLine(s string) string { return strings.Join(strings.Fields(s), " ") }
