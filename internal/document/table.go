package document

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// mostColumns is the most that HTML lets a cell span.
const mostColumns = 1000

// table is what the rows read so far mean for the next.
type table struct {
	// columns are the headers, and inHeader says that the last row gave some.
	columns  []string
	inHeader bool
	// above is the last row, with a cell in each column that it spans.
	above []*cell
}

type cell struct {
	text   string
	header bool
	// rowsLeft counts the rows below that it spans, up to the end of its group.
	rowsLeft int
	group    *html.Node
}

// row names each cell by its column, so that a row makes sense apart from its table.
func (w *walker) row(tr *html.Node) {
	slots := w.layOut(tr)
	cells := slices.Compact(slices.Clone(slots))
	if len(cells) > 1 && !slices.ContainsFunc(cells, func(c *cell) bool { return !c.header && c.text != "" }) &&
		(cells[len(cells)-1].header || w.table.columns == nil) {
		w.table.addHeader(slots)
		if dataFollows(tr) {
			return
		}
		w.table.columns = nil
	}
	w.table.inHeader = false
	var parts []string
	start := 0
	for _, c := range cells {
		end := start
		for end < len(slots) && slots[end] == c {
			end++
		}
		// A cell that has its row to itself is a caption.
		if name := w.table.name(start, end); name != "" && c.text != "" && (len(cells) > 1 || end == 1 && !c.header) {
			parts = append(parts, name+": "+c.text)
		} else if c.text != "" {
			parts = append(parts, c.text)
		}
		start = end
	}
	if len(parts) > 0 {
		w.write(sentenceOf(parts))
	}
}

// layOut returns the cell in each column of a row: its own, or one that reaches down from above.
func (w *walker) layOut(tr *html.Node) (slots []*cell) {
	above := w.table.above
	for _, c := range slices.Compact(slices.Clone(above)) {
		c.rowsLeft--
	}
	reaches := func(c *cell) bool { return c.rowsLeft >= 0 && c.group == tr.Parent }
	inherit := func() {
		for len(slots) < len(above) && reaches(above[len(slots)]) {
			slots = append(slots, above[len(slots)])
		}
	}
	for n := range tr.ChildNodes() {
		// A cell that is not displayed keeps its column here, as the header over it may.
		if n.DataAtom != atom.Td && n.DataAtom != atom.Th {
			continue
		}
		c := &cell{header: n.DataAtom == atom.Th || tr.Parent.DataAtom == atom.Thead, group: tr.Parent}
		if !w.unseen(n) {
			c.text = w.textOf(n)
		}
		if rows, err := strconv.Atoi(strings.TrimSpace(attribute(n, "rowspan"))); err == nil && rows >= 0 {
			c.rowsLeft = int(uint16(rows - 1)) // 0 means all that follow
		}
		width, _ := strconv.Atoi(strings.TrimSpace(attribute(n, "colspan")))
		inherit()
		for range max(1, min(width, mostColumns-len(slots))) {
			slots = append(slots, c)
		}
	}
	for inherit(); len(slots) < len(above) && slices.ContainsFunc(above[len(slots):], reaches); inherit() {
		slots = append(slots, &cell{})
	}
	w.table.above = slots
	return slots
}

// addHeader sets the names of the columns, or adds to those of a header row just above.
func (t *table) addHeader(slots []*cell) {
	if !t.inHeader {
		t.columns, t.inHeader = nil, true
	}
	for i, c := range slots {
		if i == len(t.columns) {
			t.columns = append(t.columns, "")
		}
		if !strings.HasSuffix(" "+t.columns[i], " "+c.text) {
			t.columns[i] = strings.TrimSpace(t.columns[i] + " " + c.text)
		}
	}
}

// dataFollows is false in a table that has set all its cells as headers.
func dataFollows(tr *html.Node) bool {
	const mostHeaderRows = 5
	seen := 0
	for next := tr.NextSibling; next != nil && seen < mostHeaderRows; next = next.NextSibling {
		if next.DataAtom != atom.Tr {
			continue
		}
		seen++
		for n := range next.ChildNodes() {
			if n.DataAtom == atom.Td {
				return true
			}
		}
	}
	for group := tr.Parent.NextSibling; group != nil && seen < mostHeaderRows; group = group.NextSibling {
		if group.DataAtom == atom.Tbody {
			return true
		}
	}
	return false
}

func (t *table) name(start, end int) string {
	if end > len(t.columns) {
		return ""
	}
	return strings.Join(slices.Compact(slices.Clone(t.columns[start:end])), " and ")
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
