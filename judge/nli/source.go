package nli

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"citetrap/internal/cache"
	"citetrap/internal/fetch"
	"citetrap/internal/records"
	"citetrap/judge/nli/deberta"
)

// modelFiles starts with the smallest, which tells whether the rest are of use.
var modelFiles = []string{deberta.ConfigFile, deberta.TokenizerFile, deberta.WeightsFile}

// release is a model on the Hugging Face hub.
type release struct {
	repository, revision string
	// sums holds the SHA-256 of each of modelFiles, if the release is pinned.
	sums [3]string
	// digest is what the function of that name gives for those files, so that the judge has its identity before a download.
	digest string
}

// pinned holds the known models by their short names. The default's is empty, and the adapter is made for it.
var pinned = map[string]release{
	"": {"MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli", "6f5cf0a2b59cabb106aca4c287eed12e357e90eb", [3]string{
		"a6c616d6dabeacf90fd0e776c741d3f0f30a05533ccf0bd3b5b62e94cfaa8d57",
		"05402ffae6dd382a8491b1d29bfc139bec5d332662e86a026f433ce54c25c202",
		"06d6fd89edd4f97816831626daafbdb0b029cf63bae8edc0bccab1d64e2e7707",
	}, "619826c7e85e5cb9e7198234802aa792a592fdd1d7cb26e77b789b6823b7bb77"},
	"large": {"MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli", "b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7", [3]string{
		"7f9d420b616691c5b575bab8839719aefbddc656d8e1316519414b097ce43e3d",
		"7aa118770f066a74530d161c7d0b994d0629cc0ff3a0df213f184192773f960a",
		"c03cd208bf920b4fbbb182a0535859a566e8acc3477d2b536bf87b769978524b",
	}, "b0ba79b702ac41a5c2aeadaa8c2b6810972dba5db48e33a5b37bb93ed47c7b7e"},
}

var repositoryName = regexp.MustCompile(`^\w[\w.-]*/\w[\w.-]*$`)

// shortName spells a pinned model one way, whether its name or the digest of its files shows what it is.
func shortName(name, digest string) string {
	for short, r := range pinned {
		if digest == r.digest || name == r.repository && !isFolder(name) {
			return short
		}
	}
	return name
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Locate returns the folder of a model, and downloads it first if need be.
func Locate(ctx context.Context, name string, progress io.Writer) (string, error) {
	r, known := pinned[name]
	switch {
	case known:
	case isFolder(name):
		return name, nil
	case repositoryName.MatchString(name):
		r = release{repository: name, revision: "main"}
	default:
		return "", fmt.Errorf("%q is not a folder, \"large\", or a model's OWNER/NAME on Hugging Face", name)
	}
	dir := filepath.Join(cache.Dir(), "models", filepath.FromSlash(r.repository), r.revision)
	for i, file := range modelFiles {
		address := fetch.HuggingFace(r.repository + "/resolve/" + r.revision + "/" + file)
		wanted := fetch.File{URL: address, Path: filepath.Join(dir, file), SHA256: r.sums[i]}
		if err := fetch.Download(ctx, wanted, cmp.Or(progress, io.Discard)); err != nil {
			return "", fmt.Errorf("%s: %w\n%s", r.repository, err, waysOn("a copy of its "+strings.Join(modelFiles, ", ")))
		}
		if _, err := classesOf(dir); err != nil {
			return "", err
		}
	}
	return dir, nil
}

// waysOn lists what to do without the model. No other judge is ever taken unasked, since its figures would differ.
func waysOn(folder string) string {
	return fmt.Sprintf(`Choose how to go on:
  --judge nli:FOLDER   %s
  --judge llm:MODEL    a model at an endpoint
  --judge text         needs nothing, but compares words and not meaning`, folder)
}

// checkedDigest returns the digest of a model's folder. A downloaded one must have the digest that is pinned, or that it first had.
func checkedDigest(name, dir string) (string, error) {
	found, err := digest(dir)
	if err != nil || dir == name {
		return found, err
	}
	wanted, path := pinned[name].digest, filepath.Join(dir, "digest.json")
	if wanted == "" {
		if wanted, err = records.Read[string](path); errors.Is(err, fs.ErrNotExist) {
			return found, records.Write(path, found)
		}
	}
	if found != wanted {
		return "", fmt.Errorf("its files have changed since they were downloaded; delete %s to download them again", dir)
	}
	return found, nil
}

// digest identifies a model by its content, wherever it lies.
func digest(dir string) (string, error) {
	hash := sha256.New()
	for _, name := range modelFiles {
		file, err := os.Open(filepath.Join(dir, name))
		if err != nil {
			return "", err
		}
		_, err = io.Copy(hash, file)
		if err := cmp.Or(err, file.Close()); err != nil {
			return "", err
		}
	}
	return hex.EncodeToString(hash.Sum(nil)), nil
}
