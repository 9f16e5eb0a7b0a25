package deberta

import (
	"bytes"
	"cmp"
	"fmt"
	"runtime"

	"golang.org/x/sync/errgroup"

	"citetrap/judge/nli/matrix"
)

// The shape of an adapter: the rank of its LoRA matrices, and the classes of its head for stance.
const (
	adapterRank = 16
	stanceCount = 3
)

func (m *Model) readWeights(adapter []byte) (err error) {
	if m.tensors, err = readTensorIndex(m.file.Name(), m.file); err != nil {
		return err
	}
	c := m.config
	r := weightReader{base: m.tensors, config: c, err: m.tensors.check(wordEmbeddings, c.Vocabulary, c.Hidden)}
	if adapter != nil {
		if r.adapter, err = readTensorIndex("the adapter", bytes.NewReader(adapter)); err != nil {
			return err
		}
		m.stances, m.faults = r.head(r.adapter, "stances", stanceCount), r.head(r.adapter, "faults", 1)
	}
	m.classes = r.head(cmp.Or(r.adapter, r.base), "classifier", len(c.Labels))
	m.inputNorm = r.norm("deberta.embeddings.LayerNorm")
	m.pooler = r.linear("pooler.dense", c.Hidden, c.Hidden)
	embeddings := r.read(r.base, "deberta.encoder.rel_embeddings.weight", 2*c.Buckets, c.Hidden)
	positionNorm := r.norm("deberta.encoder.LayerNorm")
	if r.err != nil {
		return r.err
	}
	positionNorm.apply(embeddings, make([]float32, len(embeddings)))
	var positions matrix.Input
	positions.Set(embeddings, c.Hidden)
	m.positionRows = c.positionRows()

	m.layers = make([]layer, c.Layers)
	var loading errgroup.Group
	loading.SetLimit(min(runtime.GOMAXPROCS(0), 4)) // Each holds a layer's floats meanwhile.
	for i := range m.layers {
		loading.Go(func() error {
			own := r
			m.layers[i] = own.layer(fmt.Sprintf("deberta.encoder.layer.%d.", i), &positions)
			return own.err
		})
	}
	return loading.Wait()
}

// weightReader keeps its first error, after which its results are empty.
type weightReader struct {
	// adapter is nil for a model without one.
	base, adapter *tensorFile
	config        config
	err           error
}

// read returns a whole tensor, which must have this shape.
func (r *weightReader) read(from *tensorFile, name string, shape ...int) []float32 {
	if r.err = cmp.Or(r.err, from.check(name, shape...)); r.err != nil {
		return nil
	}
	size := 1
	for _, n := range shape {
		size *= n
	}
	numbers := make([]float32, size)
	r.err = from.readInto(numbers, name, 0)
	return numbers
}

func (r *weightReader) head(from *tensorFile, name string, outputs int) head {
	return head{r.read(from, name+".weight", outputs, r.config.Hidden), r.read(from, name+".bias", outputs)}
}

func (r *weightReader) norm(name string) layerNorm {
	hidden := r.config.Hidden
	return layerNorm{r.read(r.base, name+".weight", hidden), r.read(r.base, name+".bias", hidden), r.config.Epsilon}
}

func (r *weightReader) linear(name string, inputs, outputs int) *matrix.Linear {
	weights, bias := r.read(r.base, name+".weight", outputs, inputs), r.read(r.base, name+".bias", outputs)
	if r.adapter != nil {
		r.merge(weights, name, inputs, outputs)
	}
	if r.err != nil {
		return nil
	}
	return matrix.NewLinear(weights, bias)
}

// merge adds to a layer's weights the product of the adapter's two thin matrices for it.
func (r *weightReader) merge(weights []float32, name string, inputs, outputs int) {
	down := matrix.View{Data: r.read(r.adapter, name+".down", adapterRank, inputs), Stride: inputs}
	up, change := newView(matrix.PadRows(outputs), adapterRank), newView(matrix.TileRows, inputs)
	copy(up.Data, r.read(r.adapter, name+".up", outputs, adapterRank))
	for row := 0; row < outputs && r.err == nil; row += matrix.TileRows {
		matrix.Multiply(change, up.From(row, 0), down, adapterRank, inputs)
		tile := weights[row*inputs : min(row+matrix.TileRows, outputs)*inputs]
		for i, v := range change.Data[:len(tile)] {
			tile[i] += v
		}
	}
}

func (r *weightReader) layer(prefix string, positions *matrix.Input) layer {
	hidden, inner := r.config.Hidden, r.config.Inner
	return layer{
		query:           r.linear(prefix+"attention.self.query_proj", hidden, hidden),
		key:             r.linear(prefix+"attention.self.key_proj", hidden, hidden),
		value:           r.linear(prefix+"attention.self.value_proj", hidden, hidden),
		mix:             r.linear(prefix+"attention.output.dense", hidden, hidden),
		mixNorm:         r.norm(prefix + "attention.output.LayerNorm"),
		expand:          r.linear(prefix+"intermediate.dense", hidden, inner),
		contract:        r.linear(prefix+"output.dense", inner, hidden),
		contractNorm:    r.norm(prefix + "output.LayerNorm"),
		positionQueries: r.project(prefix+"attention.self.query_proj", positions),
		positionKeys:    r.project(prefix+"attention.self.key_proj", positions),
	}
}

// project uses the base weights alone. Training would otherwise have to project every position for each example.
func (r *weightReader) project(name string, positions *matrix.Input) matrix.View {
	count, hidden := 2*r.config.Buckets, r.config.Hidden
	unadapted := weightReader{base: r.base, config: r.config, err: r.err}
	l := unadapted.linear(name, hidden, hidden)
	if r.err = unadapted.err; r.err != nil {
		return matrix.View{}
	}
	rows := newView(matrix.PadRows(count), hidden)
	l.Apply(rows.Data, positions)
	// A product may start at any column, and reads whole tiles from there.
	columns := newView(hidden, count+matrix.TileColumns)
	transpose(columns, rows, count, hidden)
	return columns
}
