package deberta

import (
	"context"
	"fmt"
	"slices"

	"citetrap/judge/nli/matrix"
)

// workspace is the memory of one pass, with a row for each token.
type workspace struct {
	input                                 matrix.Input
	state, query, key, value, mixed, next matrix.View
	inner                                 matrix.View
	// These serve one head of attention. scores and queryByPosition hold one tile of queries at a time.
	keyColumns, keyByPosition, scores, queryByPosition matrix.View
}

func newView(rows, columns int) matrix.View {
	return matrix.View{Data: make([]float32, rows*columns), Stride: columns}
}

func newWorkspace(c config) *workspace {
	rows := matrix.PadRows(c.MaxTokens)
	// The extra tile is room to overhang, and keeps rows off the same cache lines.
	tokens, positions := matrix.PadColumns(c.MaxTokens)+matrix.TileColumns, 2*c.Buckets+matrix.TileColumns
	w := &workspace{
		inner:           newView(rows, c.Inner),
		keyColumns:      newView(headSize, tokens),
		keyByPosition:   newView(rows, positions),
		scores:          newView(matrix.TileRows, tokens),
		queryByPosition: newView(matrix.TileRows, positions),
	}
	for _, v := range []*matrix.View{&w.state, &w.query, &w.key, &w.value, &w.mixed, &w.next} {
		*v = newView(rows, c.Hidden)
	}
	return w
}

// Output is what the model makes of one input.
type Output struct {
	// Classes holds the classifier's logits.
	Classes []float32 `json:"classes"`
	// Stances holds three logits for the text in question, and Faults one for each of its tokens. Both need an adapter.
	Stances []float32 `json:"stances,omitempty"`
	Faults  []float32 `json:"faults,omitempty"`
}

// Classify reads an input from Join, on one core.
func (m *Model) Classify(ctx context.Context, input Input) (Output, error) {
	rows, hidden := len(input.Tokens), m.config.Hidden
	if rows > m.config.MaxTokens {
		return Output{}, fmt.Errorf("the model reads at most %d tokens, and is given %d", m.config.MaxTokens, rows)
	}
	w := m.workspaces.Get().(*workspace)
	defer m.workspaces.Put(w)

	for row, token := range input.Tokens {
		if err := m.tensors.readInto(w.state.Data[row*hidden:][:hidden], wordEmbeddings, int(token)*hidden); err != nil {
			return Output{}, err
		}
	}
	clear(w.next.Data[:rows*hidden])
	m.inputNorm.apply(w.state.Data[:rows*hidden], w.next.Data)

	for i := range m.layers {
		if err := ctx.Err(); err != nil {
			return Output{}, err
		}
		m.attend(&m.layers[i], w, rows)
		if i == len(m.layers)-1 {
			// The heads need only the first token and the text in question.
			rows = 1 + input.To - input.From
			for _, v := range []matrix.View{w.state, w.mixed} {
				copy(v.Data[hidden:], v.Data[input.From*hidden:input.To*hidden])
			}
		}
		m.layers[i].feedForward(w, rows)
	}
	return m.output(w, w.state.Data[:rows*hidden]), nil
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

// output applies the heads to the last layer's vectors for the first token and the text in question.
func (m *Model) output(w *workspace, states []float32) Output {
	hidden := m.config.Hidden
	w.input.Set(states[:hidden], hidden)
	m.pooler.Apply(w.next.Data, &w.input)
	matrix.GELU(w.next.Data[:hidden])
	out := Output{Classes: m.classes.apply(w.next.Data[:hidden])}
	mean, count := make([]float32, hidden), float32(len(states)/hidden-1)
	for state := range slices.Chunk(states[hidden:], hidden) {
		out.Faults = append(out.Faults, m.faults.apply(state)...)
		for i, v := range state {
			mean[i] += v / count
		}
	}
	out.Stances = m.stances.apply(mean)
	return out
}

// head is a small dense layer. Its zero value gives nothing.
type head struct{ weights, bias []float32 }

func (h head) apply(x []float32) []float32 {
	logits := slices.Clone(h.bias)
	for class := range logits {
		for i, weight := range h.weights[class*len(x):][:len(x)] {
			logits[class] += weight * x[i]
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
		matrix.AddAndNormalise(x[start:][:width], update[start:], n.gain, n.bias, n.epsilon)
	}
}
