package document

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extended "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/renderer/html"
	"go.yaml.in/yaml/v3"

	"citetrap/internal/prose"
	"citetrap/internal/text"
)

// lineAttribute carries a line of the Markdown through to its HTML.
const lineAttribute = "data-citetrap-line"

// A window is what is parsed at once, since the trees take many times the bytes of their source, and
// most for a table's cells. A link's definition counts only within its window.
const (
	windowBytes = 1 << 20
	windowCells = 30_000
)

var frontMatter = regexp.MustCompile(`(?s)\A---[ \t]*\n(.*?)\n---[ \t]*\n`)

// readMarkdown goes by way of HTML, which Markdown may also hold.
func readMarkdown(markdown string) (Document, error) {
	w := walker{styles: &styles{}}
	err := w.markdown(markdown)
	return w.Document, err
}

func (w *walker) markdown(markdown string) error {
	var front struct{ Title string }
	if match := frontMatter.FindStringSubmatch(markdown); match != nil && yaml.Unmarshal([]byte(match[1]), &front) == nil {
		markdown = strings.Repeat("\n", strings.Count(match[0], "\n")) + markdown[len(match[0]):]
	}
	// The HTML is only read for its text, never shown.
	renderer := goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough), goldmark.WithRendererOptions(html.WithUnsafe())).Renderer()
	var page bytes.Buffer
	for line, opening := 1, ""; markdown != ""; {
		length := window(markdown)
		source := []byte(opening + markdown[:length])
		root := prose.Parse(source)
		markLines(root, source, line-strings.Count(opening, "\n"))
		if length < len(markdown) {
			var unread int
			unread, opening = leaveOff(root, source)
			length -= unread
		}
		page.Reset()
		if err := renderer.Render(&page, source, root); err != nil {
			return err
		}
		if err := w.page(page.Bytes()); err != nil {
			return err
		}
		line, markdown = line+strings.Count(markdown[:length], "\n"), markdown[length:]
	}
	w.Title = cmp.Or(text.OneLine(front.Title), w.Title)
	return nil
}

// window returns the length of the first one, in whole lines.
func window(markdown string) (length int) {
	cells := 0
	for line := range strings.Lines(markdown) {
		if length, cells = length+len(line), cells+strings.Count(line, "|"); length > windowBytes || cells > windowCells {
			break
		}
	}
	return length
}

// leaveOff ends a window without a break in its last block. A short one is taken out of the tree, and its bytes
// are counted as unread. Of a long table or code block, the opening lines are returned to start the next window.
func leaveOff(root ast.Node, source []byte) (unread int, opening string) {
	last := root.LastChild()
	if last == nil || last.Pos() < 0 {
		return 0, ""
	}
	start := last.Pos()
	if last.Kind() == extended.KindTable {
		start = last.FirstChild().Pos()
	}
	rest := source[bytes.LastIndexByte(source[:start], '\n')+1:]
	if len(rest) < len(source)/2 {
		root.RemoveChild(root, last)
		return len(rest), ""
	}
	lines := bytes.SplitAfterN(rest, []byte("\n"), 3)
	switch code, fenced := last.(*ast.FencedCodeBlock); {
	case last.Kind() == extended.KindTable:
		return 0, string(lines[0]) + string(lines[1])
	case fenced && code.Lines().Len() > 0 && code.Lines().At(code.Lines().Len()-1).Stop == len(source):
		return 0, string(lines[0])
	}
	return 0, ""
}

func markLines(root ast.Node, source []byte, first int) {
	var breaks []int
	for at, b := range source {
		if b == '\n' {
			breaks = append(breaks, at)
		}
	}
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering && node.Type() == ast.TypeBlock && node.Pos() >= 0 {
			before, _ := slices.BinarySearch(breaks, node.Pos())
			node.SetAttributeString(lineAttribute, strconv.Itoa(first+before))
		}
		return ast.WalkContinue, nil
	})
}
