package deberta

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"slices"

	"citetrap/internal/records"
)

// tensorFile reads a safetensors file piece by piece, so that the word
// embeddings, a third of it, never have to be in memory.
type tensorFile struct {
	name    string
	file    io.ReaderAt
	start   int64
	tensors map[string]tensorEntry
}

type tensorEntry struct {
	Type    string   `json:"dtype"`
	Shape   []int    `json:"shape"`
	Offsets [2]int64 `json:"data_offsets"`
}

var bytesPerNumber = map[string]int{"F32": 4, "F16": 2, "BF16": 2}

func readTensorIndex(name string, file io.ReaderAt) (*tensorFile, error) {
	var size uint32 // The format has 64 bits here, and limits the index to 100 MB.
	t := &tensorFile{name: name, file: file}
	err := binary.Read(io.NewSectionReader(file, 0, 4), binary.LittleEndian, &size)
	if err == nil {
		index := make([]byte, min(size, records.MaxRecordBytes))
		if _, err = file.ReadAt(index, 8); err == nil {
			err = records.Decode(index, &t.tensors)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s is not a safetensors file: %w", name, err)
	}
	t.start = 8 + int64(size)
	return t, nil
}

func (t *tensorFile) check(name string, shape ...int) error {
	entry, ok := t.tensors[name]
	switch {
	case !ok:
		return fmt.Errorf("%s has no tensor %s", t.name, name)
	case !slices.Equal(entry.Shape, shape):
		return fmt.Errorf("%s: tensor %s has shape %v, but config.json implies %v", t.name, name, entry.Shape, shape)
	case bytesPerNumber[entry.Type] == 0:
		return fmt.Errorf("%s: tensor %s holds %s numbers, not F32, F16 or BF16", t.name, name, entry.Type)
	}
	return nil
}

// readInto fills numbers from a checked tensor, after skipping some.
func (t *tensorFile) readInto(numbers []float32, name string, skip int) error {
	entry := t.tensors[name]
	size := bytesPerNumber[entry.Type]
	raw := make([]byte, len(numbers)*size)
	if _, err := t.file.ReadAt(raw, t.start+entry.Offsets[0]+int64(skip*size)); err != nil {
		return fmt.Errorf("%s is cut off at tensor %s: %w", t.name, name, err)
	}
	switch entry.Type {
	case "F32":
		for i := range numbers {
			numbers[i] = math.Float32frombits(binary.LittleEndian.Uint32(raw[4*i:]))
		}
	case "BF16":
		for i := range numbers {
			numbers[i] = math.Float32frombits(uint32(binary.LittleEndian.Uint16(raw[2*i:])) << 16)
		}
	case "F16":
		for i := range numbers {
			// The factor moves the exponent from half precision's bias to single's.
			half := uint32(binary.LittleEndian.Uint16(raw[2*i:]))
			numbers[i] = math.Float32frombits(half&0x8000<<16|half&0x7fff<<13) * 0x1p112
		}
	}
	return nil
}
