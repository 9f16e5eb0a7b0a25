package calibrate

import (
	"path/filepath"
	"testing"

	"citetrap/internal/test/testenv"
)

func TestEveryPublicSetIsRead(t *testing.T) {
	for _, folder := range []string{"attribution", "labels"} {
		paths, _ := filepath.Glob(filepath.Join(testenv.Shared(t, folder), "*.jsonl"))
		if files, err := ReadAll(paths, 0); err != nil || len(files) != 4 {
			t.Errorf("%s: %d files, %v", folder, len(files), err)
		}
	}
}
