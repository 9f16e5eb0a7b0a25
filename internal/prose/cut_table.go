package prose

import (
	"slices"
	"strings"

	"citetrap/internal/text"
)

// table makes a piece of the header, and of each cell, worded with its row's first cell and its column's header.
func (c *cutter) table(rows []Statement) {
	header := rows[0]
	c.add(header, 0, len(header.Text), header.Marks)
	byColumn := header.marksByCell()
	for _, row := range rows[1:] {
		if c.full() {
			return
		}
		c.row(row, byColumn)
	}
}

func (c *cutter) row(row Statement, byColumn [][]Mark) {
	from, spans, byCell := len(c.pieces), row.cellSpans(), row.marksByCell()
	key := max(slices.IndexFunc(row.Cells, func(cell string) bool { return cell != "" }), 0)
	if len(row.Cells[key]) > longestContext {
		c.add(row, spans[key][0], spans[key][1], byCell[key])
	}
	for i, cell := range row.Cells {
		// A dash stands for an empty cell.
		if i <= key || c.full() || strings.Trim(cell, "-–— ") == "" {
			continue
		}
		words := asContext(row.Cells[key]) + " — " + strings.TrimPrefix(asContext(row.Columns[i])+": "+cell, ": ")
		// A marker on the first cell is for the whole row.
		c.pieces = append(c.pieces, row.piece(text.OneLine(words), row.rangeOf(spans[i][0], spans[i][1]), slices.Concat(byCell[key], byCell[i])))
		cover(c.pieces[len(c.pieces)-1:], citing(byColumn[i]))
	}
	if len(c.pieces) == from {
		c.add(row, 0, len(row.Text), row.Marks)
	}
	if cells := c.pieces[from:]; len(cells) > 0 {
		cells[0].Opens, cells[0].Words[0] = true, row.Start
		coverLeadUp(cells)
		cover(cells, citing(row.Marks))
		cover(cells, citing(slices.Concat(byColumn...)))
	}
}

// cellSpans returns where each cell is in the text of a row. An empty one is at the end of the one before.
func (s Statement) cellSpans() []Range {
	spans, at := make([]Range, len(s.Cells)), 0
	for i, cell := range s.Cells {
		from := at + max(strings.Index(s.Text[at:], cell), 0)
		at = min(from+len(cell), len(s.Text))
		spans[i] = Range{from, at}
	}
	return spans
}

func (s Statement) marksByCell() [][]Mark {
	spans, byCell, cell := s.cellSpans(), make([][]Mark, len(s.Cells)), 0
	for _, m := range s.Marks {
		for next := cell + 1; next < len(spans) && spans[next][0] < m.At; next++ {
			if s.Cells[next] != "" {
				cell = next
			}
		}
		byCell[cell] = append(byCell[cell], m)
	}
	return byCell
}
