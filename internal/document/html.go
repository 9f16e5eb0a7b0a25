package document

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
	"golang.org/x/net/html/charset"
)

var (
	// unread elements hold no text, or only the furniture of a site.
	unread = []atom.Atom{
		atom.Script, atom.Style, atom.Noscript, atom.Template, atom.Svg, atom.Iframe,
		atom.Nav, atom.Footer, atom.Button, atom.Select,
	}
	headings = []atom.Atom{atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6}
	// apart elements start a new block.
	apart = []atom.Atom{
		atom.P, atom.Div, atom.Li, atom.Dt, atom.Dd, atom.Pre, atom.Blockquote, atom.Section, atom.Article, atom.Aside,
		atom.Header, atom.Main, atom.Ul, atom.Ol, atom.Table, atom.Tr, atom.Td, atom.Th, atom.Caption, atom.Figcaption,
		atom.Summary, atom.Address, atom.Hr,
	}
)

func readHTML(content []byte, contentType string) (Document, error) {
	var reader io.Reader = bytes.NewReader(bytes.TrimPrefix(content, []byte("\ufeff")))
	// charset looks at 1 KiB only, and would take the rest of UTF-8 for Windows-1252.
	if !utf8.Valid(content) {
		encoding, _, _ := charset.DetermineEncoding(content, contentType)
		reader = encoding.NewDecoder().Reader(reader)
	}
	root, err := html.Parse(reader)
	if err != nil {
		return Document{}, fmt.Errorf("the HTML cannot be read: %w", err)
	}
	var w walker
	w.walk(root)
	w.endBlock()
	return w.Document, nil
}

// walker gathers a page's text into blocks.
type walker struct {
	Document
	pending       strings.Builder
	heading, line string
	// columns are the headers of the table being read.
	columns []string
}

func (w *walker) walk(n *html.Node) {
	isHeading := slices.Contains(headings, n.DataAtom)
	if isHeading || slices.Contains(apart, n.DataAtom) {
		w.endBlock()
		w.line = cmp.Or(attribute(n, lineAttribute), w.line)
		defer w.endBlock()
	}
	switch {
	case n.Type == html.TextNode:
		w.pending.WriteString(n.Data)
	case hidden(n):
	case n.DataAtom == atom.Br:
		w.pending.WriteByte(' ')
	case n.DataAtom == atom.Title:
		w.Title = textOf(n)
	case isHeading:
		w.heading = strings.TrimRight(textOf(n), " ¶")
		if n.DataAtom == atom.H1 && w.Title == "" {
			w.Title = w.heading
		}
	case n.DataAtom == atom.Tr && holdsData(n):
		w.row(n)
	default:
		if n.DataAtom == atom.Table {
			w.columns = nil
		}
		for child := range n.ChildNodes() {
			w.walk(child)
		}
	}
}

// row names each cell by its column, so that a row makes sense apart from its table.
func (w *walker) row(tr *html.Node) {
	var cells []string
	header := true
	for cell := range tr.ChildNodes() {
		if cell.Type == html.ElementNode {
			cells, header = append(cells, textOf(cell)), header && cell.DataAtom == atom.Th
		}
	}
	if header && len(cells) > 1 {
		w.columns = cells
		return
	}
	for i, cell := range cells {
		if len(cells) == len(w.columns) && cell != "" && w.columns[i] != "" {
			cells[i] = w.columns[i] + ": " + cell
		}
	}
	if row := strings.Join(slices.DeleteFunc(cells, func(cell string) bool { return cell == "" }), "; "); row != "" {
		w.pending.WriteString(strings.TrimSuffix(row, ".") + ".")
	}
}

// holdsData is false for a row that only lays out a page.
func holdsData(tr *html.Node) bool {
	for n := range tr.Descendants() {
		if n.DataAtom == atom.Table || slices.Contains(headings, n.DataAtom) {
			return false
		}
	}
	return true
}

func (w *walker) endBlock() {
	place := "line " + w.line
	if w.line == "" {
		place = fmt.Sprint("paragraph ", len(w.Blocks)+1)
	}
	w.add(w.heading, w.pending.String(), place)
	w.pending.Reset()
}

func textOf(n *html.Node) string {
	var inner walker
	for child := range n.ChildNodes() {
		inner.walk(child)
	}
	inner.endBlock()
	return oneLine(inner.Text())
}

func hidden(n *html.Node) bool {
	return slices.Contains(unread, n.DataAtom) || attribute(n, "role") == "navigation" ||
		slices.ContainsFunc(n.Attr, func(a html.Attribute) bool { return a.Key == "hidden" })
}

func attribute(n *html.Node, key string) string {
	for _, a := range n.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}
