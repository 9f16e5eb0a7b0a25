package nli

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"citetrap/internal/test/debertatest"
	"citetrap/judge/nli/deberta"
)

func open(t testing.TB, name string, progress io.Writer) (*Judge, error) {
	t.Helper()
	j, err := New(t.Context(), name, progress)
	if err != nil {
		return nil, err
	}
	t.Cleanup(func() { j.Close() })
	return j, j.Load(t.Context())
}

func TestDownloads(t *testing.T) {
	dir := debertatest.Write(t)
	var requests atomic.Int64
	hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		content, _ := os.ReadFile(filepath.Join(dir, path.Base(r.URL.Path)))
		switch strings.Split(r.URL.Path, "/")[2] {
		case "absent":
			w.WriteHeader(http.StatusNotFound)
		case "bart":
			content = bytes.Replace(content, []byte("deberta-v2"), []byte("bart"), 1)
		case "moods":
			content = bytes.Replace(content, []byte("entailment"), []byte("joy"), 1)
		}
		_, _ = w.Write(content)
	}))
	defer hub.Close()
	t.Setenv("HF_ENDPOINT", hub.URL)
	t.Setenv("CITETRAP_CACHE", t.TempDir())

	for _, c := range []struct {
		name, failure string
		requests      int64
	}{
		{"owner/tiny", "", 3},
		{"owner/tiny", "", 0},
		{"owner/absent", "404 Not Found\nChoose how to go on", 1},
		{"owner/bart", "not a DeBERTa-v3 classifier", 1},
		{"owner/moods", "is no entailment model", 1},
		{"../../outside", "is not a folder", 0},
		{t.TempDir(), deberta.ConfigFile, 0},
		{"", "its SHA-256 is", 1},
	} {
		requests.Store(0)
		_, err := open(t, c.name, nil)
		if (err == nil) != (c.failure == "") || !strings.Contains(fmt.Sprint(err), c.failure) || requests.Load() != c.requests {
			t.Errorf("%q gave %v after %d requests", c.name, err, requests.Load())
		}
	}
}

func TestADamagedDownloadIsRefused(t *testing.T) {
	tiny := debertatest.Write(t)
	hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.ServeFile(w, r, filepath.Join(tiny, path.Base(r.URL.Path)))
	}))
	defer hub.Close()
	t.Setenv("HF_ENDPOINT", hub.URL)
	t.Setenv("CITETRAP_CACHE", t.TempDir())
	whole, err := digest(tiny)
	if err != nil {
		t.Fatal(err)
	}
	pinned["known"] = release{repository: "owner/known", revision: "main", digest: whole}
	defer delete(pinned, "known")

	for _, name := range []string{"known", "owner/other"} {
		if _, err := open(t, name, nil); err != nil {
			t.Fatal(err)
		}
		dir, _ := Locate(t.Context(), name, nil)
		weights, _ := os.ReadFile(filepath.Join(dir, deberta.WeightsFile))
		weights[len(weights)/2] ^= 1
		if err := os.WriteFile(filepath.Join(dir, deberta.WeightsFile), weights, 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := open(t, name, nil); err == nil || !strings.Contains(err.Error(), "delete "+dir) {
			t.Errorf("%s, with one bit changed, gave %v", name, err)
		}
	}
}
