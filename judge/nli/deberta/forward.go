package deberta

import (
	"context"
	"math"
	"slices"

	"citetrap/judge/nli/matrix"
)

// workspace is the memory of one pass. The tokens of all its inputs are stacked
// as rows, so that each weight is read once for all of them.
type workspace struct {
	input                                 matrix.Input
	state, query, key, value, mixed, next matrix.View
	inner                                 matrix.View
	attention                             attentionSpace
}

func newView(rows, columns int) matrix.View {
	return matrix.View{Data: make([]float32, rows*columns), Stride: columns}
}

func (m *Model) workspace(tokens int) *workspace {
	// Attention starts a tile at each input's first token, so the last may overhang.
	rows, hidden := max(tokens, m.config.MaxTokens)+matrix.TileRows, m.config.Hidden
	if w, ok := m.workspaces.Get().(*workspace); ok && len(w.state.Data) >= rows*hidden {
		return w
	}
	w := &workspace{inner: newView(rows, m.config.Inner), attention: newAttentionSpace(m.config)}
	for _, v := range []*matrix.View{&w.state, &w.query, &w.key, &w.value, &w.mixed, &w.next} {
		*v = newView(rows, hidden)
	}
	return w
}

// Classify returns the logits of each input, on one core. Inputs come from Join and
// hold at most MaxTokens. An input's result does not depend on the others.
func (m *Model) Classify(ctx context.Context, inputs [][]int32) ([][]float32, error) {
	tokens := slices.Concat(inputs...)
	rows, hidden := len(tokens), m.config.Hidden
	w := m.workspace(rows)
	defer m.workspaces.Put(w)

	for row, token := range tokens {
		if err := m.tensors.readInto(w.state.Data[row*hidden:][:hidden], wordEmbeddings, int(token)*hidden); err != nil {
			return nil, err
		}
	}
	clear(w.next.Data[:rows*hidden])
	m.inputNorm.apply(w.state.Data[:rows*hidden], w.next.Data)

	for i := range m.layers {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		m.attend(&m.layers[i], w, inputs, rows)
		if i == len(m.layers)-1 {
			w.keepFirstTokens(inputs)
			rows = len(inputs)
		}
		m.layers[i].feedForward(w, rows)
	}
	return m.logits(w, rows), nil
}

// keepFirstTokens drops the rows that the classifier does not read.
func (w *workspace) keepFirstTokens(inputs [][]int32) {
	start := 0
	for row, input := range inputs {
		for _, v := range []matrix.View{w.state, w.mixed} {
			copy(v.From(row, 0).Data[:v.Stride], v.From(start, 0).Data)
		}
		start += len(input)
	}
}

func (w *workspace) quantise(v matrix.View, rows int) *matrix.Input {
	w.input.Set(v.Data[:rows*v.Stride], v.Stride)
	return &w.input
}

func (l *layer) feedForward(w *workspace, rows int) {
	state := w.state.Data[:rows*w.state.Stride]
	l.mix.Apply(w.next.Data, w.quantise(w.mixed, rows))
	l.mixNorm.apply(state, w.next.Data)
	l.expand.Apply(w.inner.Data, w.quantise(w.state, rows))
	matrix.GELU(w.inner.Data[:rows*w.inner.Stride])
	l.contract.Apply(w.next.Data, w.quantise(w.inner, rows))
	l.contractNorm.apply(state, w.next.Data)
}

func (m *Model) logits(w *workspace, rows int) [][]float32 {
	hidden := m.config.Hidden
	m.pooler.Apply(w.next.Data, w.quantise(w.state, rows))
	matrix.GELU(w.next.Data[:rows*hidden])
	logits := make([][]float32, rows)
	for row := range logits {
		logits[row] = slices.Clone(m.classBias)
		for class := range logits[row] {
			for i, weight := range m.classWeights[class*hidden:][:hidden] {
				logits[row][class] += weight * w.next.Data[row*hidden+i]
			}
		}
	}
	return logits
}

type layerNorm struct {
	gain, bias []float32
	epsilon    float64
}

// apply adds update to x and normalises each row.
func (n layerNorm) apply(x, update []float32) {
	width := len(n.gain)
	for start := 0; start < len(x); start += width {
		row, added, bias := x[start:][:width], update[start:][:width], n.bias[:width]
		var sum, squares float64
		for i := range row {
			row[i] += added[i]
			v := float64(row[i])
			sum += v
			squares += v * v
		}
		mean := sum / float64(width)
		centre, scale := float32(mean), float32(1/math.Sqrt(squares/float64(width)-mean*mean+n.epsilon))
		for i, gain := range n.gain {
			row[i] = (row[i]-centre)*scale*gain + bias[i]
		}
	}
}
