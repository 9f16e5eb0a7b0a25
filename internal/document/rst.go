package document

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"citetrap/internal/text"
)

var (
	directive = text.Pattern(`^\.\. +([\w:-]+) ?::(?: +(.*))?$`)
	option    = text.Pattern(`^ *:[\w-]+:(?: |$)`)
	// substitution defines a name, such as |days|. A longer one could multiply the text.
	substitution = text.Pattern(`(?m)^\.\. (\|[^|\n]{2,}\|) +replace:: +(.{1,60})$`)
	// opensItem is a bullet or a field, which needs no blank line above it.
	opensItem = text.Pattern(`^ *(?:[-*+] |(?:\d+|#)\. |:[\w ]+:(?: |$))`)
	// tableBorder is the top of a grid table or of a simple one.
	tableBorder = text.Pattern(`^(?:\+[-+]+\+|=+(?: +=+)+)$`)
	// inlineMarkup captures the words of a literal, a role, a link or emphasis, and none of a note's marker.
	inlineMarkup = text.Pattern("``(.+?)``|(?::[\\w:.-]+:)?`[~!]?([^`]+?)(?:\\s+<[^`<>]+>)?`_{0,2}|" +
		`\B\*\*?([^\s*](?:[^*]*[^\s*])?)\*\*?\B| ?\[(?:\d+|#\w*)\]_`)

	codeDirectives   = []string{"code", "code-block", "sourcecode", "parsed-literal", "doctest", "math", "csv-table"}
	unreadDirectives = []string{
		"toctree", "contents", "index", "meta", "raw", "image", "include", "literalinclude", "highlight", "module", "currentmodule", "rst-class",
	}
	// namingDirectives are Sphinx's, for one thing in an interface.
	namingDirectives = strings.Fields("data attribute property function method class exception decorator macro member type var " +
		"option cmdoption envvar confval setting describe object")
)

// deepestIndent bounds how often nested directives read a line.
const deepestIndent = 200

// underlines reports whether a line makes a heading of the one above it.
func underlines(line, above string) bool {
	return isRule(line) && !isRule(above) && len(line) >= min(len(strings.TrimSpace(above)), 4)
}

func isRule(line string) bool {
	line = strings.TrimRight(line, " ")
	return len(line) > 2 && strings.ContainsAny(line[:1], "=-~^*#+'\"`_:.") && strings.Trim(line, line[:1]) == ""
}

// rstReader reads reStructuredText. Its lines have no spaces at the end, and the last is empty.
type rstReader struct {
	Document
	lines []string
}

func readRST(source string) (Document, error) {
	var r rstReader
	pairs := []string{"\t", "        "}
	for _, found := range substitution().FindAllStringSubmatch(source, -1) {
		pairs = append(pairs, found[1]+"_", found[2], found[1], found[2])
	}
	for line := range strings.SplitSeq(strings.NewReplacer(pairs...).Replace(source)+"\n", "\n") {
		r.lines = append(r.lines, strings.TrimRight(line, " "))
	}
	r.read(0, len(r.lines)-1, "")
	return r.Document, nil
}

func (r *rstReader) read(at, end int, heading string) {
	for next := 0; at < end; at = next {
		line, place := strings.TrimSpace(r.lines[at]), fmt.Sprint("line ", at+1)
		switch next = at + 1; {
		case line == "", line == ":orphan:", isRule(line):
		case underlines(r.lines[next], line):
			heading = unmarked(line)
			r.Title = cmp.Or(r.Title, heading)
		case indentOf(r.lines[at]) > deepestIndent:
			r.add(Block{Heading: heading, Text: line, Place: place})
		case line == ".." || strings.HasPrefix(line, ".. ") && !strings.HasPrefix(line, ".. ["):
			// What is no directive is a comment or a link's target.
			next = r.endOfBody(next, indentOf(r.lines[at]))
			if found := directive().FindStringSubmatch(line); found != nil {
				r.directive(found[1], Block{heading, unmarked(found[2]), place, term}, at+1, next)
			}
		case strings.HasPrefix(line, ">>>"), tableBorder().MatchString(line):
			next = at + slices.Index(r.lines[at:], "")
			for i := at; line[0] != '>' && i < next; i++ {
				r.lines[i] = inlineMarkup().ReplaceAllString(r.lines[i], "$1$2$3")
			}
			r.addCode(at, next, heading)
		default:
			next = r.paragraph(at, Block{Heading: heading, Place: place})
		}
	}
}

// paragraph reads one, with the code that it may introduce, and returns the line after.
func (r *rstReader) paragraph(at int, block Block) (next int) {
	for next = at + 1; r.lines[next] != "" && !opensItem().MatchString(r.lines[next]); next++ {
		if indentOf(r.lines[next]) > indentOf(r.lines[at]) && !opensItem().MatchString(r.lines[at]) {
			block.form = term
			break
		}
	}
	words, introduces := strings.CutSuffix(strings.Join(r.lines[at:next], " "), "::")
	if block.Text = unmarked(words); introduces && block.Text != "" {
		block.Text += ":"
	}
	if r.add(block); !introduces {
		return next
	}
	end := r.endOfBody(next, max(indentOf(r.lines[next-1]), len(opensItem().FindString(r.lines[next-1]))))
	r.addCode(next, end, block.Heading)
	return end
}

// directive reads the lines of its body. lead holds its argument.
func (r *rstReader) directive(name string, lead Block, from, end int) {
	kind := strings.TrimPrefix(name[strings.LastIndexByte(name, ':')+1:], "auto")
	optionsSpeak := slices.Contains(namingDirectives, kind) || kind == "csv-table"
	for from < end && !optionsSpeak && option().MatchString(r.lines[from]) {
		from++
	}
	switch {
	case slices.Contains(unreadDirectives, kind):
		return
	case slices.Contains(codeDirectives, kind):
		r.addCode(from, end, lead.Heading)
		return
	case slices.Contains(namingDirectives, kind):
		lead.Heading, _, _ = strings.Cut(lead.Text, "(")
	default:
		lead.Text = name + ": " + lead.Text
	}
	r.add(lead)
	r.read(from, end, lead.Heading)
}

// endOfBody returns the first line from one on that is not indented past a column.
func (r *rstReader) endOfBody(at, column int) int {
	for at < len(r.lines)-1 && (r.lines[at] == "" || indentOf(r.lines[at]) > column) {
		at++
	}
	return at
}

func (r *rstReader) addCode(from, end int, heading string) {
	for from < end && r.lines[from] == "" {
		from++
	}
	var lines []string
	for _, line := range r.lines[from:end] {
		lines = append(lines, line[min(indentOf(line), indentOf(r.lines[from])):])
	}
	r.add(Block{heading, strings.Join(lines, "\n"), fmt.Sprint("line ", from+1), code})
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

func unmarked(words string) string {
	return text.OneLine(inlineMarkup().ReplaceAllString(words, "$1$2$3"))
}
