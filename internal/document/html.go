package document

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
	"golang.org/x/net/html/charset"

	"citetrap/internal/text"
)

var (
	// unread elements hold no text, or only the furniture of a site.
	unread = []atom.Atom{
		atom.Script, atom.Style, atom.Noscript, atom.Template, atom.Svg, atom.Iframe,
		atom.Nav, atom.Footer, atom.Button, atom.Select, atom.Datalist, atom.Audio, atom.Video, atom.Canvas,
		atom.Noembed, atom.Noframes, atom.Rp, atom.Rt, atom.Annotation, atom.AnnotationXml,
	}
	headings = []atom.Atom{atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6}
	// apart elements start a new block.
	apart = []atom.Atom{
		atom.P, atom.Div, atom.Li, atom.Dt, atom.Dd, atom.Pre, atom.Blockquote, atom.Section, atom.Article, atom.Aside,
		atom.Header, atom.Main, atom.Ul, atom.Ol, atom.Table, atom.Tr, atom.Td, atom.Th, atom.Caption, atom.Figcaption,
		atom.Summary, atom.Address, atom.Hr, atom.Figure, atom.Details, atom.Center, atom.Legend, atom.Dialog,
	}
	forms = map[atom.Atom]form{atom.Pre: code, atom.Dt: term}
	// scripts holds the look of each part of a MathML element that raises or sinks one.
	scripts = map[string][]look{"msup": {0, raised}, "msub": {0, sunk}, "msubsup": {0, sunk, raised}}
)

// mostText bounds what the headers and spans of a table can multiply a page into.
const mostText = 4 * MaxBytes

func readHTML(content []byte, contentType string) (_ Document, err error) {
	content = bytes.TrimPrefix(content, []byte("\ufeff"))
	// charset looks at 1 KiB only, and would take the rest of UTF-8 for Windows-1252.
	if !utf8.Valid(content) {
		encoding, _, _ := charset.DetermineEncoding(content, contentType)
		if content, err = encoding.NewDecoder().Bytes(content); err != nil {
			return Document{}, fmt.Errorf("the HTML cannot be read: %w", err)
		}
	}
	w := walker{styles: &styles{}}
	err = w.page(content)
	return w.Document, err
}

// walker gathers a page's text into blocks.
type walker struct {
	Document
	styles        *styles
	pending       []byte
	heading, line string
	form          form
	table         table
	written       int
	// inline keeps all the text in pending, with a line for each block.
	inline bool
}

// page adds the text of some HTML in UTF-8.
func (w *walker) page(content []byte) error {
	root, err := html.Parse(bytes.NewReader(content))
	if err != nil {
		return fmt.Errorf("the HTML cannot be read: %w", err)
	}
	for n := range root.Descendants() {
		if n.DataAtom == atom.Style && n.FirstChild != nil && n.Parent.DataAtom != atom.Noscript && attribute(n, "media") != "print" {
			w.styles.read(n.FirstChild.Data)
		}
	}
	w.styles.strayS = bytes.Count(content, []byte("<s>")) > bytes.Count(content, []byte("</s>"))
	w.walk(root)
	if w.endBlock(); w.written > mostText {
		return ErrTooLarge
	}
	return nil
}

func (w *walker) walk(n *html.Node) {
	if w.written > mostText || w.unseen(n) {
		return
	}
	isHeading := slices.Contains(headings, n.DataAtom)
	isBlock := isHeading || slices.Contains(apart, n.DataAtom)
	if isBlock {
		w.endBlock()
		w.line = cmp.Or(attribute(n, lineAttribute), w.line)
		outer := w.form
		w.form = cmp.Or(forms[n.DataAtom], outer)
		defer func() { w.endBlock(); w.form = outer }()
	}
	switch set := w.styles.of(n); {
	case n.Type == html.TextNode:
		w.write(n.Data)
	case n.DataAtom == atom.Br && w.form == code:
		w.write("\n")
	case n.DataAtom == atom.Br:
		w.write(" ")
	case n.DataAtom == atom.Title:
		w.Title = w.textOf(n)
	case isHeading && !w.inline:
		w.heading = strings.TrimRight(w.textOf(n), " ¶")
		if n.DataAtom == atom.H1 && w.Title == "" {
			w.Title = w.heading
		}
	case n.DataAtom == atom.Tr && holdsData(n):
		w.row(n)
	case set != 0 && !isBlock:
		w.shift(n, set)
	case n.DataAtom == atom.Table:
		outer := w.table
		w.table = table{}
		w.children(n)
		w.table = outer
	default:
		w.children(n)
	}
}

func (w *walker) children(n *html.Node) {
	looks := scripts[n.Data]
	for child := range n.ChildNodes() {
		if len(looks) == 0 {
			w.walk(child)
		} else if child.Type == html.ElementNode {
			w.shift(child, looks[0])
			looks = looks[1:]
		}
	}
}

// shift writes an element that may be raised or sunk.
func (w *walker) shift(n *html.Node, set look) {
	inner := w.textOf(n)
	switch {
	case set&raised != 0 && linkedLabel().MatchString(inner) && links(n):
	case set&raised != 0:
		w.write(superscript(w.pending, inner))
	case set&sunk != 0:
		w.write(subscript(w.pending, inner))
	default:
		w.write(inner)
	}
	// The space before the next word is often inside the tag.
	if last := n.LastChild; last != nil && last.Type == html.TextNode && strings.TrimRight(last.Data, " \n\u00a0") != last.Data {
		w.write(" ")
	}
}

// links reports whether an element is, holds or fills a link.
func links(n *html.Node) bool {
	for inner := range n.Descendants() {
		if attribute(inner, "href") != "" {
			return true
		}
	}
	return attribute(n, "href") != "" || attribute(n.Parent, "href") != "" && n.PrevSibling == nil && n.NextSibling == nil
}

// unseen reports whether an element is hidden, struck out, a site's furniture or a link that marks a note.
func (w *walker) unseen(n *html.Node) bool {
	if n.Type != html.ElementNode {
		return false
	}
	role := attribute(n, "role")
	return slices.Contains(unread, n.DataAtom) || w.styles.of(n)&(undisplayed|struck) != 0 || role == "navigation" || role == "doc-noteref" || role == "doc-backlink" ||
		n.DataAtom == atom.A && (strings.Contains(attribute(n, "class"), "footnote-ref") || n.FirstChild != nil && anchorSign().MatchString(n.FirstChild.Data))
}

// anchorSign is the text of a link to its own place, back from a note, or to a note of Markdown's.
var anchorSign = text.Pattern(`^(?:[¶§#]|↩.?|\^\w*)$`)

func (w *walker) write(s string) {
	w.pending, w.written = append(w.pending, s...), w.written+len(s)
}

func (w *walker) endBlock() {
	switch {
	case len(w.pending) == 0:
	case w.inline:
		w.pending = append(w.pending, '\n')
	default:
		place := "line " + w.line
		if w.line == "" {
			place = fmt.Sprint("paragraph ", len(w.Blocks)+1)
		}
		w.add(Block{w.heading, string(w.pending), place, w.form})
		w.pending = w.pending[:0]
	}
}

func (w *walker) textOf(n *html.Node) string {
	inner := walker{styles: w.styles, inline: true}
	inner.children(n)
	return text.OneLine(string(inner.pending))
}

func attribute(n *html.Node, key string) string {
	for _, a := range n.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}
