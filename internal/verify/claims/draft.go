package claims

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extended "github.com/yuin/goldmark/extension/ast"
	segments "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"citetrap/internal/verify"
)

// Skipped is a link or a marker of a draft that yields nothing to check.
type Skipped struct {
	Line   int    `json:"line"`
	Link   string `json:"link"`
	Reason string `json:"reason"`
}

// mark is a place in a paragraph that cites something: a URL, or a label such as "1" or "^note".
type mark struct {
	at, line   int
	url, label string
	// worded says that the link's text is a part of the sentence.
	worded bool
}

// paragraph is the plain text of a paragraph, a list item or a table row, without its citation markers.
type paragraph struct {
	text  string
	marks []mark
}

var (
	// Markdown would read [1][2] as one link with the text 1.
	touchingMarkers = verify.Pattern(`(\[\d{1,3}\])(\[\d{1,3}\])`)
	bareMarker      = verify.Pattern(`\[(\^[^\]\s]+|\d{1,3}(?:\s*[,;–-]\s*\d{1,3})*)\]$`)
	markerText      = verify.Pattern(`(?i)^[\[(^\s]*(?:\d{1,3}|[*†‡↗]|(?:sources?|ref(?:erence)?|link|cite|citation|pdf)\s*\d*|(?:https?://|www\.)\S+|[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}(?:/\S*)?)?[\])\s]*$`)
	// beforeMarker ends the text before a link that only names a source.
	beforeMarker = verify.Pattern(`(?i)(?:[(\[]\s*(?:see|via|from|per)?|\b(?:sources?|see(?: also)?|via)\s*:|[—–]\s*(?:see|via)?|[.!?]["”’)]*\s+see(?: also)?)\s*$`)
	// statement is a link's text that says something, unlike the name or title of a source.
	statement    = verify.Pattern(`\b[a-z]{2,} [^A-Z\s]\S* [^A-Z\s]|[$€£%]`)
	bibliography = verify.Pattern(`(?i)^(?:sources?|references?|citations?|bibliography|works cited|further reading|see also|(?:foot|end)?notes|links)(?: used| cited)?:?$`)
	listedAs     = verify.Pattern(`^\s*\[(\d{1,3})\]`)
)

// draft gathers the paragraphs of a Markdown text, and what its labels stand for.
type draft struct {
	source []byte
	breaks []int
	// listed holds the URLs of each footnote and numbered reference.
	listed     map[string][]string
	footnotes  map[int]string
	paragraphs []paragraph
	// unused holds the links of the lists of sources, until a claim cites them.
	unused []Skipped
	// inList is true under a heading such as "References".
	inList bool
}

// citationsIn pairs each link and footnote of a Markdown text with the words that it is cited for.
func citationsIn(markdown string) ([]Citation, []Skipped) {
	for range 2 {
		markdown = touchingMarkers().ReplaceAllString(markdown, "$1 $2")
	}
	d := &draft{source: []byte(markdown), listed: map[string][]string{}, footnotes: map[int]string{}}
	for at, b := range d.source {
		if b == '\n' {
			d.breaks = append(d.breaks, at)
		}
	}
	// The library finds bare URLs only on hosts with a lettered top-level domain, and without ports.
	bareURLs := extension.NewLinkify(extension.WithLinkifyURLRegexp(regexp.MustCompile(`^https?://[^\s<>"\]|]*[^\s<>"\]|.,;:!?*_]`)))
	parser := goldmark.New(goldmark.WithExtensions(extension.Table, extension.Footnote, bareURLs)).Parser()
	root := parser.Parse(segments.NewReader(d.source))
	if notes, ok := root.LastChild().(*extended.FootnoteList); ok {
		for note := notes.FirstChild(); note != nil; note = note.NextSibling() {
			footnote := note.(*extended.Footnote)
			d.footnotes[footnote.Index] = "^" + string(footnote.Ref)
		}
	}
	d.walk(root, "")
	return d.citations()
}

// walk reads the blocks under a node. label is the footnote or numbered reference that they belong to.
func (d *draft) walk(node ast.Node, label string) {
	position := 0
	for block := node.FirstChild(); block != nil; block = block.NextSibling() {
		switch block := block.(type) {
		case *extended.Footnote:
			d.walk(block, d.footnotes[block.Index])
		case *ast.ListItem:
			if list := node.(*ast.List); d.inList && list.IsOrdered() {
				label = fmt.Sprint(list.Start + position)
			}
			position++
			d.walk(block, label)
		case *ast.Heading:
			d.inList = false
			d.add(block, "")
		case *ast.Paragraph, *ast.TextBlock, *extended.TableRow:
			d.add(block, label)
		default:
			d.walk(block, label)
		}
	}
}

func (d *draft) add(block ast.Node, label string) {
	f := flattener{draft: d}
	f.children(block)
	p := paragraph{string(f.text), f.marks}
	opening, _, _ := strings.Cut(p.text, "\n")
	numbered := block.Lines().Len() > 0 && listedAs().Match(d.source[block.Lines().At(0).Start:])
	switch alone := !slices.ContainsFunc(p.marks, func(m mark) bool { return m.at <= len(opening) }); {
	case alone && bibliography().MatchString(strings.TrimSpace(opening)):
		d.inList = true
	case label == "" && !numbered && (!d.inList || block.Parent().Kind() == ast.KindDocument && len(p.marks) > 0 && len(sentenceWords(p.text)) > longestEntry):
		d.paragraphs = append(d.paragraphs, p)
		return
	}
	for _, m := range p.marks {
		if m.url == "" {
			label = m.label
			continue
		}
		d.listed[label] = append(d.listed[label], m.url)
		d.unused = append(d.unused, Skipped{m.line, m.url, "it is in a list of sources, and no sentence cites it"})
	}
}

// longestEntry, in words, tells an entry in a list of sources from prose that goes on after the list.
const longestEntry = 25

func (d *draft) lineOf(node ast.Node) int {
	for node.Pos() < 0 && node.Parent() != nil {
		node = cmp.Or(node.PreviousSibling(), node.Parent())
	}
	before, _ := slices.BinarySearch(d.breaks, node.Pos())
	return before + 1
}

// flattener turns inline Markdown into text and marks.
type flattener struct {
	*draft
	text  []byte
	marks []mark
}

func (f *flattener) children(node ast.Node) {
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		f.inline(child)
	}
}

// lookBack is the end of the text so far, which is all that a pattern anchored there needs.
func (f *flattener) lookBack() []byte { return f.text[max(len(f.text)-60, 0):] }

func (f *flattener) inline(node ast.Node) {
	switch node := node.(type) {
	case *ast.Text:
		f.words(node)
	case *ast.AutoLink:
		if node.AutoLinkType == ast.AutoLinkURL {
			f.marks = append(f.marks, mark{at: len(f.text), line: f.lineOf(node), url: string(node.URL(f.source))})
		}
	case *extended.FootnoteLink:
		f.marks = append(f.marks, mark{at: len(f.text), line: f.lineOf(node), label: f.footnotes[node.Index]})
	case *ast.Link:
		f.link(node)
	case *ast.Image:
	case *extended.TableCell:
		f.children(node)
		f.text = append(f.text, cellBreak...)
	default:
		f.children(node)
	}
}

// cellBreak parts the cells of a row without parting the claim that they make together.
const cellBreak = " | "

func (f *flattener) words(node *ast.Text) {
	value := node.Value(f.source)
	if !node.IsRaw() {
		value = resolved(value)
	}
	for _, b := range value {
		f.text = append(f.text, b)
		if b != ']' || node.IsRaw() {
			continue
		}
		if marker := bareMarker().FindSubmatch(f.lookBack()); marker != nil {
			labels := labelsIn(string(marker[1]))
			f.text = f.text[:len(f.text)-len(marker[0])]
			for _, label := range labels {
				f.marks = append(f.marks, mark{at: len(f.text), line: f.lineOf(node), label: label})
			}
		}
	}
	if node.SoftLineBreak() || node.HardLineBreak() {
		f.text = append(f.text, '\n')
	}
}

func resolved(markdown []byte) []byte {
	return util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(markdown)))
}

// longestRange bounds what [1-3] may stand for.
const longestRange = 20

func labelsIn(marker string) []string {
	var labels []string
	for part := range strings.FieldsFuncSeq(marker, func(r rune) bool { return r == ',' || r == ';' || r == ' ' }) {
		var from, to int
		if n, _ := fmt.Sscanf(strings.ReplaceAll(part, "–", "-"), "%d-%d", &from, &to); n < 2 || to < from || to-from > longestRange {
			labels = append(labels, part)
			continue
		}
		for ; from <= to; from++ {
			labels = append(labels, fmt.Sprint(from))
		}
	}
	return labels
}

func (f *flattener) link(node *ast.Link) {
	start, marks := len(f.text), len(f.marks)
	before := string(f.lookBack())
	f.children(node)
	words := string(f.text[start:])
	next := ""
	if following, ok := node.NextSibling().(*ast.Text); ok {
		next = strings.TrimSpace(string(following.Value(f.source)))
	}
	trimmed := strings.TrimRight(before, " \n\"”’,;")
	afterStop := strings.TrimRight(trimmed, ".!?") != trimmed
	setOff := next == "" || strings.ContainsAny(next[:1], ".,;)]") || afterStop && 'A' <= next[0] && next[0] <= 'Z'
	ownCell := strings.HasSuffix(before, cellBreak) && node.NextSibling() == nil
	afterMarker := marks > 0 && f.marks[marks-1].at > start-3 && !f.marks[marks-1].worded
	named := setOff && (beforeMarker().MatchString(before) || afterMarker || (ownCell || afterStop) && !statement().MatchString(words))
	worded := !markerText().MatchString(words) && !named
	if !worded {
		f.text = f.text[:start]
	}
	f.marks = append(f.marks[:marks], mark{at: len(f.text), line: f.lineOf(node), url: string(resolved(node.Destination)), worded: worded})
}
