package fetch

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"citetrap/internal/records"
)

// Failure says why a URL gave no answer.
type Failure string

// The failures.
const (
	// Invalid is no http or https URL, and Refused is one that the guard stopped.
	Invalid Failure = "invalid"
	Refused Failure = "refused"
	// Unreachable may pass, as a timeout does. Dead will not: no such host, or endless redirects.
	Unreachable Failure = "unreachable"
	Dead        Failure = "dead"
	// BehindProxy is no answer on a machine that has a proxy, which says nothing about the site.
	BehindProxy Failure = "behind_proxy"
	// NotCached is a miss in the cache while offline.
	NotCached Failure = "not_cached"
)

// Page is what came of asking for a URL: an answer of any status, or a failure.
type Page struct {
	// URL is where the redirects ended.
	URL         string `json:"url"`
	Status      int    `json:"status,omitempty"`
	ContentType string `json:"content_type,omitempty"`
	// Truncated says that Body stops at the size limit.
	Truncated bool `json:"truncated,omitempty"`
	// PrivateHosts lists the hosts on the way that were reached only because they are allowed.
	PrivateHosts []string `json:"private_hosts,omitempty"`
	// MayBeInternal says that the URL's host did not resolve, though it may on another network.
	MayBeInternal bool    `json:"may_be_internal,omitempty"`
	Failure       Failure `json:"failure,omitempty"`
	Cause         string  `json:"cause,omitempty"`
	Body          []byte  `json:"body,omitempty"`
}

// OK reports whether the server sent the page.
func (p Page) OK() bool { return p.Failure == "" && p.Status/100 == 2 }

// Problem words the failure or the status.
func (p Page) Problem() string {
	if p.Failure != "" {
		return p.Cause
	}
	return strings.TrimSpace(fmt.Sprintf("HTTP %d %s", p.Status, http.StatusText(p.Status)))
}

// passing reports whether asking again may give another result.
func (p Page) passing() bool {
	return p.Failure == Unreachable || p.Status == http.StatusTooManyRequests || p.Status == http.StatusRequestTimeout || p.Status/100 == 5
}

// cached returns the stored page, if this run may use it. Offline, every stored
// outcome is replayed; online, one that may have changed is asked for again.
func (c *Client) cached(address string) (Page, bool) {
	if c.options.Cache == "" {
		return Page{}, false
	}
	var page Page
	raw, err := os.ReadFile(c.cachePath(address))
	if err != nil || records.Decode(raw, &page) != nil || page.URL == "" {
		return Page{}, false
	}
	for _, host := range page.PrivateHosts {
		if !c.options.Guard.allows(host) {
			return Page{}, false
		}
	}
	stale := page.Failure != "" || page.passing() || page.Truncated && int64(len(page.Body)) < c.options.MaxBytes
	return page, c.options.Offline || !stale
}

func (c *Client) store(address string, page Page) error {
	// A refusal depends on this run's flags, and must not replace a page that another run was allowed.
	if _, err := os.Stat(c.cachePath(address)); c.options.Cache == "" || page.Failure == Refused && err == nil {
		return nil
	}
	return records.Write(c.cachePath(address), page)
}

func (c *Client) cachePath(address string) string {
	sum := sha256.Sum256([]byte(address))
	return filepath.Join(c.options.Cache, hex.EncodeToString(sum[:16])+".json")
}
