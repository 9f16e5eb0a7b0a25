package terminal

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/rivo/uniseg"
)

// Table is rows of cells, the header first. Cells may hold untrusted text.
type Table [][]string

// Add appends a row.
func (t *Table) Add(cells ...string) { *t = append(*t, cells) }

// gutter is the space between two columns.
const gutter = 2

// Print writes the table with its columns aligned.
func (t Table) Print(w io.Writer) { t.print(w, gutter) }

func (t Table) widths() []int {
	var widths []int
	for _, row := range t {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], uniseg.StringWidth(oneLine(cell)))
		}
	}
	return widths
}

func (t Table) print(w io.Writer, gap int) {
	widths := t.widths()
	for _, row := range t {
		var line strings.Builder
		for i, cell := range row {
			cell = oneLine(cell)
			line.WriteString(cell + strings.Repeat(" ", widths[i]-uniseg.StringWidth(cell)+gap))
		}
		fmt.Fprintln(w, strings.TrimRight(line.String(), " "))
	}
}

// oneLine keeps a cell's spaces, which may align or indent it.
func oneLine(cell string) string { return breaks.Replace(Block(cell)) }

var breaks = strings.NewReplacer("\n", " ", "\t", " ")

// PrintMarkdown writes the table as GitHub's Markdown.
func (t Table) PrintMarkdown(w io.Writer) {
	for i, row := range t {
		cells := make([]string, len(row))
		for j, cell := range row {
			cells[j] = Markdown(cell)
		}
		fmt.Fprintf(w, "| %s |\n", strings.Join(cells, " | "))
		if i == 0 {
			fmt.Fprintf(w, "|%s|\n", strings.Join(slices.Repeat([]string{"---"}, len(row)), "|"))
		}
	}
}

var markup = strings.NewReplacer(`\`, `\\`, "|", `\|`, "*", `\*`, "_", `\_`, "`", "\\`", "<", `\<`, "[", `\[`, "&", `\&`, "~", `\~`, "$", `\$`)

// reference finds what GitHub turns into a mention or a link to an issue, even after a backslash.
var reference = regexp.MustCompile(`(?i)(@)(\w)|(#|\bGH-)(\d)`)

// Markdown escapes text so that it renders as itself, on one line. A space of no width keeps it from being a reference.
func Markdown(text string) string {
	return reference.ReplaceAllString(markup.Replace(Line(text)), "$1$3&#8203;$2$4")
}
