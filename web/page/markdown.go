package page

import (
	"fmt"
	"html/template"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	extended "github.com/yuin/goldmark/extension/ast"

	"citetrap/internal/prose"
	"citetrap/score"
)

// stretch is a piece of a rendered reply: one of our own tags, or text, which templates escape like any other.
type stretch struct {
	Tag  template.HTML
	Text string
	// Address is where a link or an image points. It is only ever shown.
	Address string
	owner
	// Ends says that a claim's words end here, which is where its sign goes.
	Ends bool
}

// tags holds what opens and closes each kind of node. Nothing else of a reply becomes markup.
var tags = map[ast.NodeKind][2]template.HTML{
	ast.KindParagraph: {"<p>", "</p>"}, ast.KindLinkReferenceDefinition: {"<p>", "</p>"}, ast.KindHeading: {"<h5>", "</h5>"},
	ast.KindBlockquote: {"<blockquote>", "</blockquote>"}, ast.KindThematicBreak: {"<hr>"},
	ast.KindList: {"<ul>", "</ul>"}, ast.KindListItem: {"<li>", "</li>"}, ast.KindTextBlock: {"<p>", "</p>"},
	ast.KindFencedCodeBlock: {"<pre>", "</pre>"}, ast.KindCodeSpan: {"<code>", "</code>"}, ast.KindEmphasis: {"<em>", "</em>"},
	extended.KindTable:       {`<div class="scroll"><table>`, "</table></div>"},
	extended.KindTableHeader: {"<thead><tr>", "</tr></thead>"}, extended.KindTableRow: {"<tr>", "</tr>"}, extended.KindTableCell: {"<td>", "</td>"},
}

// markdown renders a reply from the tree that its claims were cut from, so that each stays in its place.
type markdown struct {
	source []byte
	// owners has an entry for each byte of the source.
	owners    []owner
	address   string
	stretches []stretch
}

func render(reply string, claims []score.Claim) []stretch {
	m := &markdown{source: []byte(reply), owners: ownersOf(reply, claims)}
	m.node(prose.ParseReply(m.source))
	ended := map[int]bool{}
	for i, s := range slices.Backward(m.stretches) {
		if !s.Marker && !ended[s.Claim] && strings.TrimSpace(s.Text) != "" {
			m.stretches[i].Ends, ended[s.Claim] = true, true
		}
	}
	return m.stretches
}

func (m *markdown) node(node ast.Node) {
	pair := tags[node.Kind()]
	if list, ok := node.(*ast.List); ok && list.IsOrdered() {
		pair = [2]template.HTML{template.HTML(fmt.Sprintf(`<ol start="%d">`, list.Start)), "</ol>"} //nolint:gosec // It is a number.
	} else if emphasis, ok := node.(*ast.Emphasis); ok && emphasis.Level > 1 {
		pair = [2]template.HTML{"<b>", "</b>"}
	}
	m.tag(pair[0])
	switch node := node.(type) {
	case *ast.Text:
		if m.text(node.Segment.Start, node.Segment.Stop, node.IsRaw()); node.SoftLineBreak() || node.HardLineBreak() {
			m.add("\n", node.Segment.Stop)
		}
	case *ast.RawHTML:
		for _, line := range node.Segments.Sliced(0, node.Segments.Len()) {
			m.text(line.Start, line.Stop, true)
		}
	case *ast.FencedCodeBlock, *ast.LinkReferenceDefinition:
		for _, line := range node.Lines().Sliced(0, node.Lines().Len()) {
			m.text(line.Start, line.Stop, true)
		}
	case *ast.AutoLink:
		m.add(string(node.Label(m.source)), node.Pos()+1)
	case *ast.Link:
		m.link(node, node.Destination, node.Reference)
	case *ast.Image:
		m.add("Image: ", node.Pos())
		m.link(node, node.Destination, node.Reference)
	default:
		m.children(node)
	}
	m.tag(pair[1])
}

func (m *markdown) tag(tag template.HTML) {
	if tag != "" {
		m.stretches = append(m.stretches, stretch{Tag: tag})
	}
}

func (m *markdown) children(node ast.Node) {
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		m.node(child)
	}
}

// link keeps its brackets, since most are markers, and Markdown takes even [1][2] for one link.
func (m *markdown) link(node ast.Node, address []byte, reference *ast.ReferenceLink) {
	m.address = string(address)
	m.add("[", node.Pos())
	m.children(node)
	if m.add("]", node.Pos()); reference != nil && reference.Type == ast.ReferenceLinkFull {
		m.add("["+string(reference.Value)+"]", node.Pos())
	}
	m.address = ""
}

// text adds bytes of the source, cut wherever a claim or a marker begins or ends.
func (m *markdown) text(start, stop int, raw bool) {
	for end := start + 1; end <= stop; end++ {
		if end < stop && m.owners[end] == m.owners[start] {
			continue
		}
		text := string(m.source[start:end])
		if !raw {
			text = prose.Unescaped(m.source[start:end])
		}
		m.add(text, start)
		start = end
	}
}

// add gives text the owner of a byte of the source. It joins the stretch before it where it can; a tag always comes first.
func (m *markdown) add(text string, at int) {
	next := stretch{Text: text, Address: m.address, owner: m.owners[min(max(at, 0), len(m.owners)-1)]}
	if last := &m.stretches[len(m.stretches)-1]; last.Tag == "" && last.owner == next.owner && last.Address == next.Address {
		last.Text += text
	} else {
		m.stretches = append(m.stretches, next)
	}
}
