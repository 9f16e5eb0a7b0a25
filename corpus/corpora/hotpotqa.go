package corpora

import (
	"context"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"

	"citetrap/corpus/source"
	"citetrap/internal/cache"
	"citetrap/internal/fetch"
)

const (
	copyVariable = "CITETRAP_HOTPOTQA"
	officialPath = "datasets/hotpotqa/hotpot_qa/resolve/1908d6afbbead072334abe2965f91bd2709910ab/distractor/validation-00000-of-00001.parquet"
)

// A variable, so that a test can serve a file of its own.
var officialSHA256 = "c20b638ca82b21d04fe12e14ff417ad05153d4d215a65de54497fca4e972f7c6"

func officialFile() fetch.File {
	return fetch.File{
		URL:    fetch.HuggingFace(officialPath),
		Path:   filepath.Join(cache.Dir(), "downloads", "hotpotqa-distractor-dev.parquet"),
		SHA256: officialSHA256,
	}
}

// NeedsDownload reports whether opening the named corpus may start a download.
func NeedsDownload(name string) bool {
	return fromHotpot(name) && os.Getenv(copyVariable) == "" && !fetch.Intact(officialFile())
}

// hotpotVersion identifies the content that readHotpot would read, without a download.
func hotpotVersion() (string, error) {
	path := os.Getenv(copyVariable)
	if path == "" {
		return officialSHA256, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return "", badCopy(err)
	}
	defer file.Close()
	// This runs at every start, and a CRC is several times quicker than SHA-256.
	sum := crc32.NewIEEE()
	size, err := io.Copy(sum, file)
	if err != nil {
		return "", badCopy(err)
	}
	return fmt.Sprint(size, sum.Sum32()), nil
}

// readHotpot reads these questions from the user's copy, or else from the official file.
func readHotpot(ctx context.Context, ids []string, progress io.Writer) (*source.Pool, error) {
	if path := os.Getenv(copyVariable); path != "" {
		pool, err := source.ReadDataSet(path, ids...)
		if err != nil {
			return nil, badCopy(err)
		}
		return pool, nil
	}
	official := officialFile()
	// The file is read rarely, and damage inside its text would pass unseen.
	if !fetch.Intact(official) {
		_ = os.Remove(official.Path)
	}
	if err := fetch.Download(ctx, official, progress); err != nil {
		return nil, fmt.Errorf("HotpotQA could not be fetched: %w\n"+
			"Set %s to a copy of its distractor dev set (JSON, JSON Lines or parquet),\n"+
			"or pass --corpus fiction, which needs no download", err, copyVariable)
	}
	return source.ReadDataSet(official.Path, ids...)
}

func badCopy(err error) error {
	return fmt.Errorf("the copy of HotpotQA that %s names cannot be used: %w\n"+
		"Name a copy of the whole distractor dev set, unset the variable to download it,\n"+
		"or pass --corpus fiction, which needs no download", copyVariable, err)
}
