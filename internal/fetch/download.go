package fetch

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"citetrap/internal/cache"
	"citetrap/internal/retry"
	"citetrap/internal/terminal"
)

// A server that sends nothing for this long is given up on.
var longestSilence = 30 * time.Second

const (
	downloadTries = 5
	// longestHubWait is the window in which the hub counts requests.
	longestHubWait = 5 * time.Minute
	megabyte       = 1_000_000
)

var downloadPauses = retry.Pauses{First: 500 * time.Millisecond, Longest: longestRetryAfter}

// HuggingFace returns the address of a path such as "OWNER/MODEL/resolve/main/FILE"
// on the Hugging Face hub, or on the mirror that HF_ENDPOINT names.
func HuggingFace(path string) string {
	return strings.TrimRight(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), "/") + "/" + path
}

// File is something to download.
type File struct {
	URL string
	// Path is where it is kept. Nothing is put there before it is whole and checked.
	Path string
	// SHA256 is in hex. When it is empty, the content is not checked.
	SHA256 string
}

// Download fetches the file unless it is already at its path, and shows that on progress.
// HF_TOKEN goes with a request to the hub, and to no other host.
func Download(ctx context.Context, file File, progress io.Writer) error {
	if _, err := os.Stat(file.Path); err == nil {
		return nil
	}
	var failure error
	err := retry.Do(ctx, downloadPauses, func(tries int) (bool, time.Duration) {
		failure = cache.Place(file.Path, func(temporary string) error {
			out, err := os.Create(temporary)
			if err != nil {
				return err
			}
			return errors.Join(receive(ctx, file, out, progress), out.Sync(), out.Close())
		})
		setback, passing := errors.AsType[passingError](failure)
		again := passing && tries < downloadTries && setback.asked <= longestHubWait && ctx.Err() == nil
		if again {
			fmt.Fprintf(progress, "%s; trying again%s\n", terminal.Line(failure.Error()), after(setback.asked))
		}
		return again, setback.asked
	})
	if failure != nil {
		return fmt.Errorf("downloading %s: %w", filepath.Base(file.Path), cmp.Or(err, failure))
	}
	return nil
}

func after(wait time.Duration) string {
	if wait < time.Second {
		return ""
	}
	return " in " + wait.Round(time.Second).String()
}

// hubToken signs requests to the hub. Each hop of a redirect comes here afresh, so the token never follows one.
type hubToken struct{}

func (hubToken) RoundTrip(request *http.Request) (*http.Response, error) {
	if token := strings.TrimSpace(os.Getenv("HF_TOKEN")); token != "" && strings.HasPrefix(request.URL.String(), HuggingFace("")) {
		request = request.Clone(request.Context())
		request.Header.Set("Authorization", "Bearer "+token)
	}
	return http.DefaultTransport.RoundTrip(request)
}

// passingError is a busy server or a transfer that broke off. A server that
// cannot be reached at all is not one, so that being offline shows at once.
type passingError struct {
	error
	asked time.Duration
}

// Intact reports whether the file is at its path and still has its SHA-256.
func Intact(file File) bool {
	in, err := os.Open(file.Path)
	if err != nil {
		return false
	}
	defer in.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, in)
	return err == nil && hex.EncodeToString(hash.Sum(nil)) == file.SHA256
}

func receive(ctx context.Context, file File, out, progress io.Writer) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stall := time.AfterFunc(longestSilence, func() { cancel(fmt.Errorf("the server sent nothing for %s", longestSilence)) })
	defer stall.Stop()

	request, err := http.NewRequestWithContext(ctx, http.MethodGet, file.URL, nil)
	if err != nil {
		return err
	}
	response, err := (&http.Client{Transport: hubToken{}}).Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		err := fmt.Errorf("%s answered %d %s", request.URL.Redacted(), response.StatusCode, http.StatusText(response.StatusCode))
		refused := slices.Contains([]int{http.StatusUnauthorized, http.StatusForbidden, http.StatusTooManyRequests}, response.StatusCode)
		if refused && strings.HasPrefix(file.URL, HuggingFace("")) {
			err = fmt.Errorf("%w (a valid HF_TOKEN may help)", err)
		}
		if asked, _ := retry.Asked(response.Header); (Page{Status: response.StatusCode}).passing() {
			return passingError{err, asked}
		}
		return err
	}

	bar := announce(progress, filepath.Base(file.Path), response.ContentLength)
	defer bar.Close()
	hash, received := sha256.New(), 0
	_, err = io.Copy(io.MultiWriter(out, hash, arrival(func(bytes int) {
		stall.Reset(longestSilence)
		received += bytes
		bar.Set(received/megabyte, func() string { return "MB" }, false)
	})), response.Body)
	if err != nil {
		return passingError{error: err}
	}
	if got := hex.EncodeToString(hash.Sum(nil)); file.SHA256 != "" && got != file.SHA256 {
		return fmt.Errorf("its SHA-256 is %s, not %s, so it was discarded", got, file.SHA256)
	}
	return nil
}

// arrival is told how many bytes have arrived with each write.
type arrival func(bytes int)

func (a arrival) Write(p []byte) (int, error) {
	a(len(p))
	return len(p), nil
}

func announce(progress io.Writer, name string, size int64) *terminal.Bar {
	if size < megabyte {
		fmt.Fprintf(progress, "Downloading %s\n", name)
		return terminal.NewBar(nil, name, 0)
	}
	fmt.Fprintf(progress, "Downloading %s (%d MB)\n", name, size/megabyte)
	return terminal.NewBar(progress, name, int(size/megabyte))
}
