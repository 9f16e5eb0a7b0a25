package matrix

// View is a row-major matrix inside a larger slice.
type View struct {
	Data   []float32
	Stride int
}

// From returns the view whose first element is at row and column.
func (v View) From(row, column int) View {
	return View{v.Data[row*v.Stride+column:], v.Stride}
}

// Multiply sets TileRows rows of out to the product of a and b, where a has depth
// columns. It writes whole tiles, so out and b need room for PadColumns columns.
func Multiply(out, a, b View, depth, columns int) {
	columns = PadColumns(columns)
	// The kernels check no bounds.
	_ = out.Data[(TileRows-1)*out.Stride+columns-1]
	_ = a.Data[(TileRows-1)*a.Stride+depth-1]
	_ = b.Data[(depth-1)*b.Stride+columns-1]
	for column := 0; column < columns; {
		column += multiplyTiles(out.From(0, column), a, b.From(0, column), depth, columns-column)
	}
}

// PadColumns rounds a number of columns up to whole tiles.
func PadColumns(columns int) int { return (columns + TileColumns - 1) / TileColumns * TileColumns }

// multiplyTilePlain does as many of the columns as one kernel takes, and says how many.
func multiplyTilePlain(out, a, b View, depth, _ int) int {
	for row := range TileRows {
		var sums [TileColumns]float32
		for k, factor := range a.Data[row*a.Stride:][:depth] {
			for column, v := range (*[TileColumns]float32)(b.Data[k*b.Stride:]) {
				sums[column] += factor * v
			}
		}
		copy(out.Data[row*out.Stride:], sums[:])
	}
	return TileColumns
}
