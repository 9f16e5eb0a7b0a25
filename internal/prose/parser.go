package prose

import (
	"bytes"
	"regexp"
	"sync"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// goldmark's time is quadratic in the depth of nesting, in the length of a paragraph
// and in the size of a ragged table. These bounds keep it linear in the whole text.
const (
	deepest      = 32
	longestBlock = 4096
)

// Parse returns the tree of a Markdown document, with its tables and its HTML.
func Parse(source []byte) ast.Node { return documentParser().Parse(text.NewReader(source)) }

// ParseReply returns the tree that a reply's statements are cut from.
func ParseReply(source []byte) ast.Node { return proseParser().Parse(text.NewReader(source)) }

var (
	documentParser = sync.OnceValue(func() parser.Parser {
		struck := util.Prioritized(twoTildes{extension.NewStrikethroughParser()}, 500)
		return newParser(parser.DefaultBlockParsers(), append(parser.DefaultInlineParsers(), struck), paragraphs{})
	})
	// proseParser takes what is indented, or wrapped in a tag, as the prose that it mostly is.
	proseParser = sync.OnceValue(func() parser.Parser {
		var blocks []util.PrioritizedValue
		for priority, block := range []parser.BlockParser{
			parser.NewSetextHeadingParser(), parser.NewThematicBreakParser(), parser.NewListParser(), parser.NewListItemParser(),
			parser.NewATXHeadingParser(), parser.NewFencedCodeBlockParser(), parser.NewBlockquoteParser(),
			anyIndent{parser.NewParagraphParser()},
		} {
			blocks = append(blocks, util.Prioritized(block, priority))
		}
		// The library finds bare URLs only on hosts with a lettered top-level domain, and without ports.
		address := regexp.MustCompile(`^https?://[^\s<>"\]|]*[^\s<>"\]|.,;:!?*_]`)
		bareURLs := util.Prioritized(extension.NewLinkifyParser(extension.WithLinkifyURLRegexp(address)), 999)
		return newParser(blocks, append(parser.DefaultInlineParsers(), bareURLs), paragraphs{losesNoCell: true})
	})
)

func newParser(blocks, inlines []util.PrioritizedValue, transformer paragraphs) parser.Parser {
	for i := range blocks {
		blocks[i].Value = shallow{blocks[i].Value.(parser.BlockParser)}
	}
	for i := range inlines {
		inlines[i].Value = short{inlines[i].Value.(parser.InlineParser)}
	}
	return parser.NewParser(
		parser.WithBlockParsers(blocks...), parser.WithInlineParsers(inlines...),
		parser.WithParagraphTransformers(util.Prioritized(transformer, 0)),
	)
}

type anyIndent struct{ parser.BlockParser }

func (anyIndent) CanAcceptIndentedLine() bool { return true }

// twoTildes leaves a single one alone, which more often marks a range or a rough figure.
type twoTildes struct{ parser.InlineParser }

func (p twoTildes) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	if line, _ := block.PeekLine(); !bytes.HasPrefix(line, []byte("~~")) {
		return nil
	}
	return p.InlineParser.Parse(parent, block, pc)
}

// shallow leaves what is nested too deep as text.
type shallow struct{ parser.BlockParser }

func (p shallow) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if len(pc.OpenedBlocks()) > deepest && p.Trigger() != nil && parent.Kind() != ast.KindList {
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, reader, pc)
}

// short leaves an endless heading or cell as text. A paragraph is never that long, since it is cut.
type short struct{ parser.InlineParser }

func (p short) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	if lines := parent.Lines(); lines.At(lines.Len()-1).Stop-lines.At(0).Start > 2*longestBlock {
		return nil
	}
	return p.InlineParser.Parse(parent, block, pc)
}

func (p short) CloseBlock(parent ast.Node, block text.Reader, pc parser.Context) {
	if closer, ok := p.InlineParser.(parser.CloseBlocker); ok {
		closer.CloseBlock(parent, block, pc)
	}
}

// paragraphs finds the table and the link definitions in a paragraph, and cuts a long one.
type paragraphs struct {
	// losesNoCell leaves a table as text if a row is wider than its header, since Markdown drops the cells past that.
	losesNoCell bool
}

func (p paragraphs) Transform(node *ast.Paragraph, reader text.Reader, pc parser.Context) {
	source := reader.Source()
	if mayBeTable(node.Lines(), source) && (!p.losesNoCell || !hasWiderRow(node.Lines(), source)) {
		extension.NewTableParagraphTransformer().Transform(node, reader, pc)
	}
	if node.Parent() == nil {
		return
	}
	pieces := []*ast.Paragraph{node}
	for i, lines := range cut(node.Lines(), source) {
		if i > 0 {
			pieces = append(pieces, ast.NewParagraph())
			pieces[i].SetPos(lines.At(0).Start)
			node.Parent().InsertAfter(node.Parent(), pieces[i-1], pieces[i])
		}
		pieces[i].SetLines(lines)
	}
	for _, piece := range pieces {
		parser.LinkReferenceParagraphTransformer.Transform(piece, reader, pc)
	}
}

// mayBeTable is false where filling each row up to the widest would make more cells than there are bytes.
func mayBeTable(lines *text.Segments, source []byte) bool {
	widest, size := 0, 0
	for _, line := range lines.Sliced(0, lines.Len()) {
		widest, size = max(widest, bytes.Count(line.Value(source), []byte("|"))), size+line.Len()
	}
	return widest > 0 && widest*lines.Len() <= size
}

// hasWiderRow reports whether a line has more cells than the first rule of dashes above it.
func hasWiderRow(lines *text.Segments, source []byte) bool {
	columns := 0
	for _, line := range lines.Sliced(0, lines.Len()) {
		row := bytes.Trim(line.Value(source), " \t\r\n")
		inner := bytes.TrimRight(bytes.TrimPrefix(row, []byte("|")), "| ")
		switch cells := 1 + bytes.Count(inner, []byte("|")) - bytes.Count(inner, []byte(`\|`)); {
		case columns == 0 && len(bytes.Trim(row, "|:- ")) == 0:
			columns = cells
		case columns > 0 && cells > columns:
			return true
		}
	}
	return false
}

// cut parts lines into runs of at most longestBlock bytes. It returns nothing if they fit in one.
func cut(lines *text.Segments, source []byte) (runs []*text.Segments) {
	if lines.Len() == 0 || lines.At(lines.Len()-1).Stop-lines.At(0).Start <= longestBlock {
		return nil
	}
	end := 0
	for _, line := range lines.Sliced(0, lines.Len()) {
		for line.Start < line.Stop {
			if line.Start >= end {
				runs, end = append(runs, text.NewSegments()), line.Start+breakIn(source[line.Start:lines.At(lines.Len()-1).Stop])
			}
			runs[len(runs)-1].Append(text.NewSegment(line.Start, min(line.Stop, end)))
			line.Start = min(line.Stop, end)
		}
	}
	return runs
}

// breakIn returns the best place to end a run: after a sentence, a line or a word.
func breakIn(rest []byte) int {
	if len(rest) <= longestBlock {
		return len(rest)
	}
	for _, mark := range []string{".\n", "]\n", ". ", "\n", "。", " "} {
		if at := bytes.LastIndex(rest[:longestBlock], []byte(mark)); at > longestBlock/4 {
			return at + len(mark)
		}
	}
	end := longestBlock
	for end > longestBlock-utf8.UTFMax && !utf8.RuneStart(rest[end]) {
		end--
	}
	return end
}
