package deberta

import (
	"math"

	"citetrap/judge/nli/matrix"
)

// attend fills w.mixed from w.state.
func (m *Model) attend(l *layer, w *workspace, tokens int) {
	state := w.quantise(w.state, tokens)
	l.query.Apply(w.query.Data, state)
	l.key.Apply(w.key.Data, state)
	l.value.Apply(w.value.Data, state)
	for column := 0; column < m.config.Hidden; column += headSize {
		m.attendHead(l, w, tokens, column)
	}
}

// attendHead is disentangled attention: a score adds query by key, query by the
// position between them, and key by that position.
func (m *Model) attendHead(l *layer, w *workspace, tokens, column int) {
	query, key, value := w.query.From(0, column), w.key.From(0, column), w.value.From(0, column)
	zero := m.config.MaxTokens
	// byPosition multiplies a tile with only the positions that its distances reach.
	byPosition := func(out, tile, positions matrix.View, least, greatest int) {
		first, last := m.positionRows[zero+max(least, 1-tokens)], m.positionRows[zero+min(greatest, tokens-1)]
		matrix.Multiply(out.From(0, first), tile, positions.From(column, first), headSize, last-first+1)
	}
	transpose(w.keyColumns, key, tokens, headSize)
	for j := 0; j < tokens; j += matrix.TileRows {
		byPosition(w.keyByPosition.From(j, 0), key.From(j, 0), l.positionQueries, 1-j-matrix.TileRows, tokens-1-j)
	}
	factor := float32(1 / math.Sqrt(3*headSize))
	for i := 0; i < tokens; i += matrix.TileRows {
		matrix.Multiply(w.scores, query.From(i, 0), w.keyColumns, headSize, tokens)
		byPosition(w.queryByPosition, query.From(i, 0), l.positionKeys, i+1-tokens, i+matrix.TileRows-1)
		for row := range min(matrix.TileRows, tokens-i) {
			scores := w.scores.From(row, 0).Data[:tokens]
			addPositions(scores, w.queryByPosition.From(row, 0).Data, w.keyByPosition, m.positionRows[:zero+i+row+1])
			matrix.Softmax(scores, factor)
		}
		matrix.Multiply(w.mixed.From(i, column), w.scores, value, tokens, headSize)
	}
}

// addPositions takes the position of the first key from the end of rows, and so on backwards.
func addPositions(scores, ofQuery []float32, ofKeys matrix.View, rows []int) {
	for j := range scores {
		position := rows[len(rows)-1-j]
		scores[j] += ofQuery[position] + ofKeys.Data[j*ofKeys.Stride+position]
	}
}

func transpose(out, in matrix.View, rows, columns int) {
	for row := range rows {
		for column, v := range in.Data[row*in.Stride:][:columns] {
			out.Data[column*out.Stride+row] = v
		}
	}
}
