// Package matrix holds the two matrix products that a transformer spends its
// time in, with vector kernels for amd64 and arm64 and plain Go for the rest.
// A row's result never depends on the rows beside it, so batching changes nothing.
package matrix

import "math"

const (
	// TileRows is how many rows a kernel works on at once. Inputs and outputs
	// need room for PadRows rows.
	TileRows = 6
	// TileColumns is the width of a panel of weights, and of a tile of Multiply.
	TileColumns = 16
	// Group is how many numbers share a scale. A few activations are far larger
	// than the rest, and one scale for a whole row would round the others away.
	Group = 64
	// stripPanels is how many panels one call of the 8-bit kernel covers.
	stripPanels = 4
)

// PadRows rounds a number of rows up to whole tiles.
func PadRows(rows int) int { return (rows + TileRows - 1) / TileRows * TileRows }

// inputBlock is one group of a tile of rows.
type inputBlock struct {
	values [TileRows][Group]int8
	scale  [TileRows]float32
	// offset is -128 times the row's sum, for instructions that take unsigned weights.
	offset [TileRows]int32
}

// weightBlock is one group of a panel, four inputs to a lane as dot-product instructions take them.
type weightBlock struct {
	values [Group / 4][TileColumns][4]int8
	scale  [TileColumns]float32
}

// Linear is a dense layer with 8-bit weights.
type Linear struct {
	groups int
	bias   []float32
	// blocks is ordered by strip, then group, then panel: the order of reading.
	blocks []weightBlock
}

// NewLinear quantises weights that hold one row for each output. The numbers of
// inputs and outputs must be multiples of Group.
func NewLinear(weights, bias []float32) *Linear {
	inputs := len(weights) / len(bias)
	l := &Linear{groups: inputs / Group, bias: bias}
	l.blocks = make([]weightBlock, l.groups*len(bias)/TileColumns)
	var values [Group]int8
	for output := range bias {
		panel, lane := output/TileColumns, output%TileColumns
		for group := range l.groups {
			block := &l.blocks[(panel/stripPanels*l.groups+group)*stripPanels+panel%stripPanels]
			block.scale[lane], _ = quantise(&values, (*[Group]float32)(weights[output*inputs+group*Group:]))
			for quad := range block.values {
				block.values[quad][lane] = [4]int8(values[quad*4:])
			}
		}
	}
	return l
}

// Input is a quantised matrix. Its zero value is ready for Set, which reuses its memory.
type Input struct {
	rows   int
	blocks []inputBlock
}

// Set quantises x, whose rows are width long.
func (in *Input) Set(x []float32, width int) {
	groups := width / Group
	in.rows = len(x) / width
	size := PadRows(in.rows) / TileRows * groups
	if cap(in.blocks) < size {
		in.blocks = make([]inputBlock, size)
	}
	in.blocks = in.blocks[:size]
	for row := range in.rows {
		at := row % TileRows
		for group := range groups {
			block := &in.blocks[row/TileRows*groups+group]
			scale, sum := quantise(&block.values[at], (*[Group]float32)(x[row*width+group*Group:]))
			block.scale[at], block.offset[at] = scale, -128*sum
		}
	}
}

// Apply writes the layer's output for each row of in to out.
func (l *Linear) Apply(out []float32, in *Input) {
	width, rows := len(l.bias), PadRows(in.rows)
	for row := range rows {
		copy(out[row*width:(row+1)*width], l.bias)
	}
	for column := 0; column < width; column += stripPanels * TileColumns {
		weights := l.blocks[column/TileColumns*l.groups:][:stripPanels*l.groups]
		for row := 0; row < rows; row += TileRows {
			addStrip(out[row*width+column:], width, in.blocks[row/TileRows*l.groups:][:l.groups], weights)
		}
	}
}

func addStripPlain(out []float32, stride int, in []inputBlock, weights []weightBlock) {
	for at := range weights {
		w, x := &weights[at], &in[at/stripPanels]
		for row := range TileRows {
			for lane := range TileColumns {
				var sum int32
				for quad := range w.values {
					a, b := (*[4]int8)(x.values[row][quad*4:]), &w.values[quad][lane]
					sum += int32(a[0])*int32(b[0]) + int32(a[1])*int32(b[1]) + int32(a[2])*int32(b[2]) + int32(a[3])*int32(b[3])
				}
				out[row*stride+at%stripPanels*TileColumns+lane] += float32(sum) * w.scale[lane] * x.scale[row]
			}
		}
	}
}

// roundingShift, added to a small float32, leaves the nearest integer in its low bits.
const roundingShift = 3 << 22

// quantisePlain scales x onto -127..127 and returns the scale and the sum of the values.
func quantisePlain(values *[Group]int8, x *[Group]float32) (scale float32, sum int32) {
	const signBit, tiny = 1 << 31, 1e-30
	largest := math.Float32bits(tiny)
	for _, v := range x {
		largest = max(largest, math.Float32bits(v)&^signBit)
	}
	inverse := 127 / math.Float32frombits(largest)
	for i, v := range x {
		values[i] = int8(math.Float32bits(float32(v*inverse) + roundingShift))
		sum += int32(values[i])
	}
	return 1 / inverse, sum
}
