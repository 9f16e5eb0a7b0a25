package fetch

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"citetrap/internal/retry"
)

// From `printf hello | sha256sum`.
const helloSum = "2cf24dba5fb0a30e26e83b2ac5b9e29e1b161e5c1fa7425e73043362938b9824"

func TestDownload(t *testing.T) {
	defer func(was time.Duration) { longestSilence = was }(longestSilence)
	defer func(was retry.Pauses) { downloadPauses = was }(downloadPauses)
	downloadPauses = retry.Pauses{}
	var flaky atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/moved":
			http.Redirect(w, r, "/hello", http.StatusFound)
		case "/hello":
			fmt.Fprint(w, "hello")
		case "/flaky":
			switch flaky.Add(1) {
			case 1:
				w.WriteHeader(http.StatusServiceUnavailable)
			case 2:
				w.Header().Set("Content-Length", "5")
				fmt.Fprint(w, "he")
			default:
				fmt.Fprint(w, "hello")
			}
		case "/other":
			fmt.Fprint(w, "goodbye")
		case "/cut":
			w.Header().Set("Content-Length", "5")
			fmt.Fprint(w, "he")
		case "/silent":
			<-r.Context().Done()
		default:
			http.NotFound(w, r)
		}
	}))
	defer server.Close()
	t.Setenv("HF_ENDPOINT", server.URL+"/")

	for name, wantErr := range map[string]string{
		"hello": "", "moved": "", "flaky": "", "other": "its SHA-256 is", "cut": "unexpected EOF", "absent": "404 Not Found", "silent": "sent nothing",
	} {
		t.Run(name, func(t *testing.T) {
			if longestSilence = time.Minute; name == "silent" {
				longestSilence = 20 * time.Millisecond
			}
			dir := t.TempDir()
			file := File{URL: HuggingFace(name), Path: filepath.Join(dir, "greeting"), SHA256: helloSum}
			var progress strings.Builder
			err := Download(t.Context(), file, &progress)
			if wantErr != "" {
				left, _ := os.ReadDir(dir)
				if err == nil || !strings.Contains(err.Error(), wantErr) || len(left) > 0 {
					t.Fatalf("got %v and files %v, want %q and none", err, left, wantErr)
				}
				return
			}
			if got, _ := os.ReadFile(file.Path); err != nil || string(got) != "hello" || !strings.HasSuffix(progress.String(), "Downloading greeting\n") {
				t.Fatalf("got %q, %v, progress %q", got, err, progress.String())
			}
			file.URL = HuggingFace("absent")
			if err := Download(t.Context(), file, io.Discard); err != nil {
				t.Errorf("a cached file was fetched again: %v", err)
			}
		})
	}
}

func TestTheTokenGoesOnlyToTheHub(t *testing.T) {
	defer func(was retry.Pauses) { downloadPauses = was }(downloadPauses)
	downloadPauses = retry.Pauses{}
	store := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, "hello"+r.Header.Get("Authorization"))
	}))
	defer store.Close()
	var requests atomic.Int64
	hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.Header.Get("Authorization") != "Bearer hf_secret":
			w.WriteHeader(http.StatusUnauthorized)
		case requests.Add(1) == 1:
			w.Header().Set("Retry-After", "1")
			w.WriteHeader(http.StatusTooManyRequests)
		default:
			http.Redirect(w, r, store.URL, http.StatusFound)
		}
	}))
	defer hub.Close()
	t.Setenv("HF_ENDPOINT", hub.URL)
	var said strings.Builder
	download := func(token, address string) error {
		t.Setenv("HF_TOKEN", token)
		return Download(t.Context(), File{URL: address, Path: filepath.Join(t.TempDir(), "greeting"), SHA256: helloSum}, &said)
	}
	for _, address := range []string{HuggingFace("file"), store.URL} {
		if err := download("hf_secret\n", address); err != nil {
			t.Error(err)
		}
	}
	fmt.Fprintln(&said, download("hf_wrong", HuggingFace("file")), download("hf_bro\nken", HuggingFace("file")))
	if got := said.String(); strings.Contains(got, "hf_") || !strings.Contains(got, "trying again in 1s") || !strings.Contains(got, "401 Unauthorized (a valid HF_TOKEN") {
		t.Error(got)
	}
}
