package report

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"

	"citetrap/internal/document"
	"citetrap/internal/fetch"
)

const (
	// thinPage is the fewest characters that can show a claim to be absent.
	thinPage = 200
	// shortPage is the most characters of a page that is only a notice.
	shortPage = 1200
)

// source is a URL made ready to check claims against, or the reason why it cannot be.
type source struct {
	page *document.Document
	// tier and problem are set when there is no page, or when it may be only a part of the source.
	tier    Tier
	problem string
	// thin says that the page has very little text.
	thin        bool
	offlineMiss bool
	live        fetch.Page
	archived    fetch.Copy
}

// open fetches a URL, and turns to the archive when the live page is gone, walled or empty.
func open(ctx context.Context, web *fetch.Client, url string) (source, error) {
	live, err := web.Get(ctx, url)
	if err != nil {
		return source{}, err
	}
	s, lost := read(ctx, url, live)
	s.live = live
	if !lost {
		return s, ctx.Err()
	}
	archived, err := web.Archived(ctx, url, live)
	if err != nil {
		return source{}, err
	}
	if archived.Snapshot != "" {
		kept, lost := read(ctx, url, archived.Page)
		if !lost {
			kept.live, kept.archived = live, archived
			return kept, ctx.Err()
		}
		archived.Lack = "the archived copy is no better"
	}
	if archived.Lack != "" {
		s.problem += "; " + archived.Lack
	}
	if archived.Failure == fetch.NotCached {
		s.tier, s.offlineMiss = Unverified, true
	}
	return s, nil
}

// walls are the statuses with which sites turn programs away. 999 is LinkedIn's.
var walls = []int{
	http.StatusUnauthorized, http.StatusPaymentRequired, http.StatusForbidden, http.StatusTooManyRequests,
	http.StatusUnavailableForLegalReasons, 999,
}

// read makes a source of a response. lost says that an archived copy could do better.
func read(ctx context.Context, url string, response fetch.Page) (s source, lost bool) {
	switch {
	case response.Failure == fetch.NotCached, response.Failure == fetch.BehindProxy:
		return source{tier: Unverified, problem: response.Problem(), offlineMiss: response.Failure == fetch.NotCached}, false
	case response.Failure == fetch.Refused:
		return source{tier: Broken, problem: "refused: " + response.Problem()}, false
	case slices.Contains(walls, response.Status):
		return source{tier: SnippetOnly, problem: "the site blocks automated fetching (" + response.Problem() + ")"}, true
	}
	d, err := extract(ctx, response)
	content := d.Text()
	size := utf8.RuneCountInString(content)
	tooThin := fmt.Sprintf("the page has only %d characters of text, so it may need JavaScript or be a scan", size)
	tooLarge := "the source is larger than --max-bytes, and the claim is not in the part that was read"
	switch {
	case size < shortPage && response.Status != http.StatusNotFound && botCheck().MatchString(d.Title+"\n"+content):
		return source{tier: SnippetOnly, problem: "the site shows a check for robots in place of the page"}, true
	case !response.OK():
		return source{tier: Broken, problem: response.Problem()}, true
	case response.Truncated && (err != nil || size < thinPage):
		return source{tier: Unverified, problem: tooLarge}, false
	case err != nil:
		return source{tier: Unverified, problem: "the source cannot be read: " + err.Error()}, false
	case saysNotFound(url, d, content):
		return source{tier: Broken, problem: fmt.Sprintf("the page says that it was not found, though with status %d", response.Status)}, true
	case size == 0:
		return source{tier: Unverified, problem: tooThin}, true
	case size < thinPage:
		return source{page: &d, tier: Unverified, problem: tooThin, thin: true}, true
	case response.Truncated:
		return source{page: &d, tier: Unverified, problem: tooLarge}, false
	}
	return source{page: &d}, false
}

func extract(ctx context.Context, response fetch.Page) (document.Document, error) {
	body, contentType := response.Body, response.ContentType
	mediaType, parameters, _ := mime.ParseMediaType(contentType)
	switch sniffed := http.DetectContentType(body); {
	case mediaType == "", strings.HasSuffix(mediaType, "octet-stream"), sniffed == "application/pdf":
		contentType = sniffed
	case strings.HasSuffix(mediaType, "json"), strings.HasSuffix(mediaType, "csv"):
		contentType = "text/plain; charset=" + cmp.Or(parameters["charset"], "utf-8")
	case strings.HasSuffix(mediaType, "xml"):
		contentType = mime.FormatMediaType("text/html", parameters)
	}
	// A cut through a character would make the whole page look like another character set.
	tail := max(len(body)-utf8.UTFMax, 0)
	if cut := slices.IndexFunc(body[tail:], func(b byte) bool { return b >= 0xC0 }); response.Truncated && cut >= 0 {
		body = body[:tail+cut]
	}
	// A long PDF must not hold up Ctrl-C.
	var d document.Document
	done := make(chan error, 1)
	go func() {
		var err error
		d, err = document.Read(body, contentType)
		done <- err
	}()
	select {
	case err := <-done:
		if errors.Is(err, document.ErrUnsupported) {
			err = fmt.Errorf("%w, but %s", err, contentType)
		}
		return d, err
	case <-ctx.Done():
		return document.Document{}, ctx.Err()
	}
}
