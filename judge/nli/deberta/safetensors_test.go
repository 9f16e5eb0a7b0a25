package deberta

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestHalfPrecision(t *testing.T) {
	const index = `{"h":{"dtype":"F16","shape":[4],"data_offsets":[0,8]},"b":{"dtype":"BF16","shape":[2],"data_offsets":[8,12]},"__metadata__":{"format":"pt"}}`
	path := filepath.Join(t.TempDir(), WeightsFile)
	content := slices.Concat([]byte{byte(len(index)), 0, 0, 0, 0, 0, 0, 0}, []byte(index+"\x00\x3c\x00\xc1\xff\x7b\x01\x00"+"\x80\x3f\x20\xc0"))
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	file, _ := os.Open(path)
	defer file.Close()
	tensors, err := readTensorIndex(path, file)
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string][]float32{"h": {1, -2.5, 65504, 0x1p-24}, "b": {1, -2.5}} {
		var r weightReader
		if got := r.read(tensors, name, len(want)); !slices.Equal(got, want) {
			t.Errorf("%s is %v (%v), want %v", name, got, r.err, want)
		}
	}
}
