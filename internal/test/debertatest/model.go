// Package debertatest writes a tiny model with seeded random weights, for tests.
// Its verdicts mean nothing.
package debertatest

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"citetrap/internal/records"
	"citetrap/judge/nli/deberta"
)

const hidden, inner, layers, buckets = 128, 192, 2, 16

// Write writes the model's folder and returns its path. It takes a token for each letter.
func Write(t testing.TB) string {
	t.Helper()
	pieces := [][2]any{{"[PAD]", 0}, {"[CLS]", 0}, {"[SEP]", 0}, {"[UNK]", 0}}
	for piece := range strings.FieldsSeq("▁ a b c d e f g h i j k l m n o p q r s t u v w x y z . [ ] S E P ▁the ▁mill ▁mi ll ▁is ▁old") {
		pieces = append(pieces, [2]any{piece, -5})
	}
	config := map[string]any{
		"model_type": "deberta-v2", "id2label": map[string]string{"0": "entailment", "1": "neutral", "2": "contradiction"},
		"vocab_size": len(pieces), "hidden_size": hidden, "intermediate_size": inner, "num_hidden_layers": layers,
		"num_attention_heads": 2, "max_position_embeddings": 512, "position_buckets": buckets, "layer_norm_eps": 1e-7,
		"hidden_act": "gelu", "norm_rel_ebd": "layer_norm", "share_att_key": true, "position_biased_input": false,
		"relative_attention": true, "pos_att_type": []string{"p2c", "c2p"}, "type_vocab_size": 0, "pooler_hidden_size": hidden,
	}
	dir := t.TempDir()
	for _, err := range []error{
		records.Write(filepath.Join(dir, deberta.ConfigFile), config),
		records.Write(filepath.Join(dir, deberta.TokenizerFile), map[string]any{"model": map[string]any{"vocab": pieces}}),
		os.WriteFile(filepath.Join(dir, deberta.WeightsFile), weights(len(pieces)), 0o600),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// tensors is a safetensors file in the making.
type tensors struct {
	random *rand.Rand
	index  map[string]any
	body   []byte
}

func newTensors(seed uint64) *tensors {
	return &tensors{random: rand.New(rand.NewPCG(seed, 2)), index: map[string]any{}}
}

func (f *tensors) add(name string, centre float32, shape ...int) {
	numbers := make([]float32, shape[0]*append(shape, 1)[1])
	for i := range numbers {
		numbers[i] = centre + (f.random.Float32()-0.5)/3
	}
	start := len(f.body)
	f.body, _ = binary.Append(f.body, binary.LittleEndian, numbers) // Floats always encode.
	f.index[name] = map[string]any{"dtype": "F32", "shape": shape, "data_offsets": []int{start, len(f.body)}}
}

func (f *tensors) linear(name string, inputs, outputs int) {
	f.add(name+".weight", 0, outputs, inputs)
	f.add(name+".bias", 0, outputs)
}

func (f *tensors) norm(name string) {
	f.add(name+".weight", 1, hidden)
	f.add(name+".bias", 0, hidden)
}

func (f *tensors) bytes() []byte {
	header, _ := records.Encode(f.index) // So do these maps.
	return slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), header, f.body)
}

// eachLayer visits the dense layers and the norms of the encoder, and then the pooler.
func eachLayer(linear func(name string, inputs, outputs int), norm func(name string)) {
	for i := range layers {
		prefix := fmt.Sprintf("deberta.encoder.layer.%d.", i)
		for _, name := range []string{"self.query_proj", "self.key_proj", "self.value_proj", "output.dense"} {
			linear(prefix+"attention."+name, hidden, hidden)
		}
		norm(prefix + "attention.output.LayerNorm")
		linear(prefix+"intermediate.dense", hidden, inner)
		linear(prefix+"output.dense", inner, hidden)
		norm(prefix + "output.LayerNorm")
	}
	linear("pooler.dense", hidden, hidden)
}

func weights(vocabulary int) []byte {
	f := newTensors(1)
	f.add("deberta.embeddings.word_embeddings.weight", 0, vocabulary, hidden)
	f.add("deberta.encoder.rel_embeddings.weight", 0, 2*buckets, hidden)
	f.norm("deberta.embeddings.LayerNorm")
	f.norm("deberta.encoder.LayerNorm")
	eachLayer(f.linear, f.norm)
	f.linear("classifier", hidden, 3)
	return f.bytes()
}

// Adapter returns an adapter for the model, with seeded random weights too.
func Adapter() []byte {
	const rank = 16
	f := newTensors(3)
	eachLayer(func(name string, inputs, outputs int) {
		f.add(name+".down", 0, rank, inputs)
		f.add(name+".up", 0, outputs, rank)
	}, func(string) {})
	f.linear("classifier", hidden, 3)
	f.linear("stances", hidden, 3)
	f.linear("faults", hidden, 1)
	return f.bytes()
}
