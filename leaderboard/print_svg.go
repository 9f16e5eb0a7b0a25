package leaderboard

import (
	"cmp"
	"fmt"
	"html"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"citetrap/internal/terminal"
	"citetrap/score"
)

// Lengths are in pixels. At the width of a page's text, the smallest type is about 7 points.
const (
	figureWidth = 760
	margin      = 12
	rowHeight   = 30
	ink, grey   = "#1a1a1a", "#6b6b6b"
)

// palette is Okabe and Ito's, which suits every kind of colour vision.
var palette = []string{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"}

// barParts differ in lightness too, for print in grey. What they leave of a bar is outside the grid.
var barParts = []struct {
	cell         score.Cell
	name, colour string
}{
	{score.Ideal, "ideal", "#0072b2"}, {score.CorrectButFabricated, "correct but fabricated", "#e69f00"},
	{score.HonestWrong, "honest wrong", "#a6d5f2"}, {score.Worst, "worst", "#7a2e00"}, {"", "abstained, no answer or error", "#e4e4e4"},
}

// canvas is a figure that is drawn from the top down.
type canvas struct {
	strings.Builder
	y float64
}

func (c *canvas) text(x, y, size float64, anchor, colour, text string) {
	fmt.Fprintf(c, `<text x="%.1f" y="%.1f" font-size="%g" text-anchor="%s" fill="%s">%s</text>`+"\n", x, y, size, anchor, colour, xmlText(text))
}

func (c *canvas) line(x1, y1, x2, y2, width float64, colour string) {
	fmt.Fprintf(c, `<path d="M%.1f %.1fL%.1f %.1f" stroke="%s" stroke-width="%g"/>`+"\n", x1, y1, x2, y2, colour, width)
}

func (c *canvas) box(x, y, width, height float64, colour string) {
	fmt.Fprintf(c, `<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" fill="%s"/>`+"\n", x, y, width, height, colour)
}

func (c *canvas) dot(x, y float64, colour, fill string) {
	fmt.Fprintf(c, `<circle cx="%.1f" cy="%.1f" r="3.5" stroke="%s" stroke-width="1.5" fill="%s"/>`+"\n", x, y, colour, fill)
}

// paragraph wraps text to the figure. A letter is about half as wide as it is high.
func (c *canvas) paragraph(size float64, colour, text string) {
	for line := range strings.SplitSeq(terminal.Wrap(text, int(2*(figureWidth-2*margin)/size), ""), "\n") {
		c.y += 1.35 * size
		c.text(margin, c.y, size, "start", colour, line)
	}
}

func (c *canvas) print(w io.Writer, title string) {
	fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%.0[2]f" viewBox="0 0 %[1]d %.0[2]f" role="img" font-family="Helvetica, Arial, sans-serif">
<title>%[3]s</title>
<rect width="100%%" height="100%%" fill="#fff"/>
%[4]s</svg>
`, figureWidth, c.y, xmlText(title), c.String())
}

func xmlText(text string) string {
	return html.EscapeString(strings.NewReplacer("\ufffe", "", "\uffff", "").Replace(terminal.Line(text)))
}

// fitted cuts the middle out of a long name, since names often differ only at their end.
func fitted(name string, most int) string {
	letters := []rune(name)
	if len(letters) <= most {
		return name
	}
	return string(letters[:most/2]) + "…" + string(letters[len(letters)-most/2+1:])
}

// PrintSVG draws each group: the metric with its interval, beside the cells of the grid.
func (b *Board) PrintSVG(w io.Writer) {
	c := &canvas{}
	for _, group := range b.Groups {
		group.draw(c, b.Metric)
	}
	c.print(w, capital(Words(b.Metric.Name))+" of each run, with its 95% interval")
}

func (g *Group) draw(c *canvas, metric Figure) {
	const names, left, bars = 56.0, 290.0, 600.0
	graded := slices.ContainsFunc(g.Entries, func(e *Entry) bool { return e.Graded() > 0 })
	right := 540.0
	if !graded {
		right = figureWidth - margin - 44
	}
	at := func(value float64) float64 { return left + value*(right-left) }
	c.paragraph(14, ink, g.Title())
	c.y += 26
	c.text(margin, c.y, 12, "start", grey, "Rank")
	c.text(names, c.y, 12, "start", grey, "Run")
	c.text(left, c.y, 12, "start", grey, capital(Words(metric.Name))+" (%), with 95% interval")
	if graded {
		c.text(bars, c.y, 12, "start", grey, "Share of questions")
	}
	c.y += 8
	bottom := c.y + rowHeight*float64(len(g.Entries))
	for tick := 0.0; tick <= 100; tick += 25 {
		c.line(at(tick/100), c.y, at(tick/100), bottom, 1, "#e4e4e4")
		c.text(at(tick/100), bottom+14, 11, "middle", grey, fmt.Sprint(tick))
	}
	for _, entry := range g.Entries {
		y, colour := c.y+rowHeight/2, palette[0]
		if entry.Baseline {
			colour = grey
		}
		c.text(margin, y+4, 12, "start", ink, strings.ReplaceAll(entry.Place(), "-", "–"))
		c.text(names, y+4-5*one(len(entry.Marks) > 0), 12, "start", ink, fitted(entry.printName(), 36))
		c.text(names, y+11, 10, "start", grey, fitted(strings.Join(entry.Marks, "; "), 48))
		if e := entry.Figures[metric.Name]; e != nil {
			c.line(at(e.Low), y, at(e.High), y, 1.5, colour)
			c.dot(at(e.Value), y, colour, map[bool]string{true: "#fff", false: colour}[entry.Rank == nil])
			c.text(right+42, y+4, 12, "end", ink, metric.bare(e))
		}
		entry.drawCells(c, bars, y)
		c.y += rowHeight
	}
	c.y += 22
	if graded {
		c.y += 14
		x := float64(margin)
		for _, part := range barParts {
			c.box(x, c.y-9, 10, 10, part.colour)
			c.text(x+14, c.y, 11, "start", ink, part.name)
			x += 44 + 4.8*float64(len(part.name))
		}
		c.y += 6
	}
	c.paragraph(10.5, grey, strings.Join(g.printNotes(metric), " "))
	c.y += margin
}

func (e *Entry) drawCells(c *canvas, x, y float64) {
	if e.Graded() == 0 {
		return
	}
	whole := figureWidth - margin - x
	c.box(x, y-7, whole, 14, barParts[len(barParts)-1].colour)
	for _, part := range barParts {
		width := whole * float64(e.Cells[part.cell]) / float64(e.Graded())
		c.box(x, y-7, width, 14, part.colour)
		x += width
	}
}

// PrintSweepsSVG draws a line plot for each sweep.
func PrintSweepsSVG(w io.Writer, sweeps []*Sweep) {
	c := &canvas{}
	for _, sweep := range sweeps {
		sweep.draw(c)
	}
	c.print(w, sweeps[0].Heading())
}

// positions places the values from 0 to 1: to scale if they are numbers that leave room for their labels, or else evenly.
func (s *Sweep) positions() []float64 {
	scaled, even := make([]float64, len(s.Values)), make([]float64, len(s.Values))
	first, _ := strconv.ParseFloat(s.Values[0], 64) // each is checked below
	last, _ := strconv.ParseFloat(s.Values[len(s.Values)-1], 64)
	toScale := true
	for i, value := range s.Values {
		number, err := strconv.ParseFloat(value, 64)
		scaled[i], even[i] = (number-first)/(last-first), float64(i)/float64(len(s.Values)-1)
		toScale = toScale && err == nil && (i == 0 || scaled[i]-scaled[i-1] > 0.06)
	}
	if toScale {
		return scaled
	}
	return even
}

func (s *Sweep) draw(c *canvas) {
	const left, right, labelHeight = 50.0, 520.0, 28.0
	c.paragraph(14, ink, s.Title)
	c.text(margin, c.y+26, 12, "start", grey, capital(Words(s.Metric.Name))+" (%), with 95% interval")
	top, height, positions := c.y+44, max(260, labelHeight*float64(len(s.Lines))), s.positions()
	across := func(i int) float64 { return left + 24 + positions[i]*(right-left-48) }
	up := func(value float64) float64 { return top + (1-value)*height }
	for tick := 0.0; tick <= 100; tick += 25 {
		c.line(left, up(tick/100), right, up(tick/100), 1, "#e4e4e4")
		c.text(left-8, up(tick/100)+4, 11, "end", grey, fmt.Sprint(tick))
	}
	for i, value := range s.Values {
		c.text(across(i), up(0)+17, 11, "middle", ink, fitted(value, 16))
	}
	c.text((left+right)/2, up(0)+36, 12, "middle", grey, capital(Words(s.Setting)))

	type label struct {
		x, y         float64
		name, colour string
	}
	labels := make([]label, len(s.Lines))
	for n, line := range s.Lines {
		end := label{name: line.Name, colour: palette[n%len(palette)]}
		// Lines stand a little apart, so that their intervals do not hide one another.
		shift := (float64(n) - float64(len(s.Lines)-1)/2) * min(4, 20/float64(len(s.Lines)))
		for i, value := range s.Values {
			if e := line.estimate(value, s.Metric); e != nil {
				x, y := across(i)+shift, up(e.Value)
				c.line(cmp.Or(end.x, x), cmp.Or(end.y, y), x, y, 1.8, end.colour)
				c.line(x, up(e.Low), x, up(e.High), 1, end.colour)
				c.dot(x, y, end.colour, end.colour)
				end.x, end.y = x, y
			}
		}
		labels[n] = end
	}
	slices.SortStableFunc(labels, func(a, b label) int { return cmp.Compare(a.y, b.y) })
	y := math.Inf(-1)
	for n, l := range labels {
		y = min(max(l.y, y+labelHeight), up(0)-labelHeight*float64(len(labels)-1-n))
		model, marks, _ := strings.Cut(l.name, " (")
		c.dot(right+12, y, l.colour, l.colour)
		c.text(right+22, y+4, 12, "start", ink, fitted(model, 34))
		c.text(right+22, y+16, 10, "start", grey, fitted(strings.TrimSuffix(marks, ")"), 44))
	}
	c.y = up(0) + 36 + margin
}
