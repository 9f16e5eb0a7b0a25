package prose

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	extended "github.com/yuin/goldmark/extension/ast"
)

// reader gathers the statements of a text, block by block.
type reader struct {
	Options
	source []byte
	// breaks holds -1 and then the offset of each line's end, so that each line lies between two.
	breaks          []int
	statements      []Statement
	heading, leadIn string
	sources         sourceList
	block           int
	// bare holds the markers that have no brackets, and cited the labels that have ended a sentence.
	bare  []Range
	cited map[string]bool
	// counted holds the offsets of the numbers that count a list's items.
	counted map[int]bool
}

// Read returns the statements of Markdown or plain text, in order.
func Read(markdown string, options Options) []Statement {
	r := &reader{Options: options, source: []byte(markdown), breaks: []int{-1}, cited: map[string]bool{}, counted: map[int]bool{}}
	if !options.Literal {
		blankHidden(r.source)
	}
	for at, b := range r.source {
		// Markdown may end a line with a carriage return alone, which the parser does not know.
		if b == '\n' || b == '\r' && !strings.HasPrefix(markdown[at+1:], "\n") {
			r.source[at] = '\n'
			r.breaks = append(r.breaks, at)
		}
	}
	r.breaks = append(r.breaks, len(markdown))
	r.statements = make([]Statement, 0, min(len(r.breaks), len(markdown)/64)+1)
	root := ParseReply(r.withoutFigures())
	r.blocks(root, Statement{})
	if bare := r.unbracketed(); bare != nil {
		r = &reader{Options: options, source: r.source, breaks: r.breaks, bare: bare, cited: r.cited, counted: r.counted}
		r.blocks(root, Statement{})
	}
	return r.statements
}

func (r *reader) lineAt(offset int) int {
	before, _ := slices.BinarySearch(r.breaks, offset)
	return min(max(before, 1), len(r.breaks)-1)
}

// lineOf returns the line of the original that holds an offset.
func (r *reader) lineOf(offset int) (start, end int) {
	number := r.lineAt(offset)
	return r.breaks[number-1] + 1, r.breaks[number]
}

// blocks reads what is under a node. like holds what its statements have in common.
func (r *reader) blocks(parent ast.Node, like Statement) {
	position := 0
	for block := parent.FirstChild(); block != nil; block = block.NextSibling() {
		r.block++
		switch block := block.(type) {
		case *ast.List:
			outer := r.leadIn
			if !strings.HasSuffix(r.leadIn, ":") {
				r.leadIn = ""
			}
			if before := r.sources; !like.Item && !before.titled && r.listsSources(block) {
				r.sources.open("Sources", false)
				r.blocks(block, like)
				r.sources = before
			} else {
				r.blocks(block, like)
			}
			if r.leadIn = ""; like.Item {
				r.leadIn = outer
			}
		case *ast.ListItem:
			item, leadIn := Statement{Item: true, Label: like.Label}, r.leadIn
			if list := parent.(*ast.List); list.IsOrdered() {
				item.Label = strconv.Itoa(list.Start + position)
			}
			r.blocks(block, item)
			position, r.leadIn = position+1, leadIn
		case *ast.Heading:
			r.addHeading(join(r.flatten(block)), true)
		case *ast.Paragraph, *ast.TextBlock:
			r.paragraph(block, like)
		case *ast.FencedCodeBlock:
			r.code(block)
		case *extended.Table:
			r.table(block)
		case *ast.LinkReferenceDefinition:
			r.definition(block)
		default:
			r.blocks(block, like)
		}
	}
}

// add completes a statement that has the text of l between two offsets.
func (r *reader) add(s Statement, l *line, from, to int) {
	s.Start = min(l.origin(from), len(r.source))
	s.End = min(max(l.origin(max(to-1, from))+1, s.Start), len(r.source))
	s.Lines = [2]int{r.lineAt(s.Start), r.lineAt(max(s.End-1, s.Start))}
	if start, end := r.lineOf(s.Start); s.Opens {
		opening := r.source[start:min(end, start+longestMarker)]
		s.Indent = len(opening) - len(bytes.TrimLeft(opening, " \t"))
	}
	s.Text, s.Heading, s.LeadIn = string(l.text[from:to]), r.heading, r.leadIn
	s.block, s.line, s.offset = r.block, l, from
	for i := range s.Marks {
		r.cited[s.Marks[i].Label] = r.cited[s.Marks[i].Label] || s.Marks[i].At > from
		s.Marks[i].At = min(max(s.Marks[i].At-from, 0), len(s.Text))
	}
	r.statements = append(r.statements, s)
}

// addWhole is add for all of l.
func (r *reader) addWhole(s Statement, l *line) {
	to := len(bytes.TrimRight(l.text, " "))
	s.Marks, s.Opens = l.marks, true
	r.add(s, l, to-len(bytes.TrimLeft(l.text[:to], " ")), to)
}

func (r *reader) addHeading(l *line, marked bool) {
	r.leadIn = ""
	r.block++
	r.addWhole(Statement{Form: Heading}, l)
	r.block++
	r.heading = r.statements[len(r.statements)-1].Text
	r.sources.open(r.heading, marked)
}

func (r *reader) code(block *ast.FencedCodeBlock) {
	s := Statement{Form: Code, Language: strings.ToLower(string(block.Language(r.source)))}
	for _, segment := range block.Lines().Sliced(0, block.Lines().Len()) {
		if code := spaces.Replace(strings.TrimRight(string(r.source[segment.Start:segment.Stop]), " \t\r\n")); code != "" {
			r.addWhole(s, &line{text: []byte(code), anchors: []anchor{{0, segment.Start}}})
		}
	}
}

func (r *reader) table(table *extended.Table) {
	s := Statement{Form: Heading}
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		f := flattener{reader: r, line: &line{anchors: []anchor{{0, max(row.Pos(), table.Pos(), 0)}}}}
		s.Cells = nil
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			start := len(f.text)
			f.children(cell)
			s.Cells = append(s.Cells, strings.TrimSpace(string(f.text[min(start, len(f.text)):])))
			f.text = append(f.text, cellBreak...)
		}
		f.truncate(len(bytes.TrimRight(f.text, cellBreak)))
		r.addWhole(s, f.line)
		if s.Form == Heading {
			s.Form, s.Columns = Row, s.Cells
		}
	}
	r.sources.hasText = true
}

func (r *reader) definition(block *ast.LinkReferenceDefinition) {
	start := block.Lines().At(0).Start
	url := Unescaped(block.Destination)
	l := &line{text: []byte(url), anchors: []anchor{{0, start}}, marks: []Mark{{URL: url, Line: r.lineAt(start)}}}
	r.addWhole(Statement{Form: Source, Label: string(block.Label)}, l)
}
