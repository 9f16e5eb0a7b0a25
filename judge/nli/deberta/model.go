// Package deberta runs a DeBERTa-v3 sequence classifier (He et al., 2021) from
// the files that Hugging Face's transformers library saves. Dense layers use
// 8-bit numbers; attention and everything else use 32-bit floats.
//
// The forward pass is written here because ONNX Runtime needs a native library and its 8-bit
// mode changes verdicts, while hugot's pure Go backend is about a hundred times slower.
package deberta

import (
	"os"
	"path/filepath"
	"sync"

	"golang.org/x/sync/errgroup"

	"citetrap/judge/nli/matrix"
)

// The files of a model's folder.
const (
	ConfigFile    = "config.json"
	TokenizerFile = "tokenizer.json"
	WeightsFile   = "model.safetensors"
)

const wordEmbeddings = "deberta.embeddings.word_embeddings.weight"

// Model is a loaded classifier. It is safe for concurrent use.
type Model struct {
	*Tokenizer
	config                   config
	file                     *os.File
	tensors                  *tensorFile
	positionRows             []int
	inputNorm                layerNorm
	layers                   []layer
	pooler                   *matrix.Linear
	classes, stances, faults head
	workspaces               sync.Pool
}

type layer struct {
	query, key, value, mix, expand, contract *matrix.Linear
	mixNorm, contractNorm                    layerNorm
	// The projected position embeddings, one column for each.
	positionQueries, positionKeys matrix.View
}

// Load reads the model in a folder, and merges into it an adapter that tools/train made for it, unless that is nil.
func Load(dir string, adapter []byte) (*Model, error) {
	c, err := readConfig(dir)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(filepath.Join(dir, WeightsFile))
	if err != nil {
		return nil, err
	}
	m := &Model{config: c, file: file, workspaces: sync.Pool{New: func() any { return newWorkspace(c) }}}
	var loading errgroup.Group
	loading.Go(func() (err error) {
		m.Tokenizer, err = LoadTokenizer(dir)
		return err
	})
	loading.Go(func() error { return m.readWeights(adapter) })
	if err := loading.Wait(); err != nil {
		_ = file.Close()
		return nil, err
	}
	return m, nil
}

// Close releases the weights file.
func (m *Model) Close() error { return m.file.Close() }
