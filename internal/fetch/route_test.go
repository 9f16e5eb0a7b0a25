package fetch

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"testing"
)

// cutOff returns a client that neither resolves nor dials: no host exists, and only these zones do.
func cutOff(t *testing.T, options Options, proxy string, zones ...string) *Client {
	c, missing := NewClient(options), &net.DNSError{IsNotFound: true}
	t.Cleanup(c.Close)
	c.direct.DialContext = func(context.Context, string, string) (net.Conn, error) { return nil, missing }
	c.lookupNS = func(_ context.Context, name string) ([]*net.NS, error) {
		if !slices.Contains(zones, name) {
			return nil, missing
		}
		return nil, nil
	}
	c.proxy = func(*url.URL) (address *url.URL, err error) {
		if proxy != "" {
			address, err = url.Parse(proxy)
		}
		return address, err
	}
	return c
}

func TestUnresolvedNames(t *testing.T) {
	archive, asked := serve(t, http.NotFound)
	options := allowed()
	options.Archive, options.Guard = archive, Guard{IsPublic: netip.Addr.IsLoopback}
	for _, c := range []struct {
		host, zones string
		internal    bool
	}{
		{"wiki.firm.invalid", "invalid. firm.invalid.", true},
		{"wiki.firm.invalid", "", true},
		{"blog.gone.invalid", "invalid.", false},
		{"firm.invalid", "invalid. firm.invalid.", false},
		{"www.firm.invalid", "invalid. firm.invalid.", false},
	} {
		client, before := cutOff(t, options, "", strings.Fields(c.zones)...), asked.Load()
		client.archive.proxy = client.proxy
		page, _ := client.Get(t.Context(), "http://"+c.host)
		// The archive's own URL stands in, since a name under .invalid is never sent.
		_, err := client.Archived(t.Context(), archive, page)
		if sent := asked.Load() > before; err != nil || page.Failure != Dead || sent == c.internal {
			t.Errorf("%+v: sent is %v: %+v, %v", c, sent, page, err)
		}
	}
}

func TestProxy(t *testing.T) {
	proxy, asked := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/login" {
			w.WriteHeader(http.StatusProxyAuthRequired)
		}
		fmt.Fprint(w, r.Host)
	})
	options := allowed()
	options.Guard.AllowHosts = []string{"allowed.invalid"}
	client := cutOff(t, options, proxy)
	if page, _ := client.Get(t.Context(), "http://other.invalid/"); page.OK() || asked.Load() != 0 {
		t.Errorf("a guarded host went through the proxy: %+v", page)
	}
	if page, _ := client.Get(t.Context(), "http://allowed.invalid/"); string(page.Body) != "allowed.invalid" || len(page.PrivateHosts) != 1 {
		t.Errorf("an allowed host: %+v", page)
	}
	if page, _ := client.Get(t.Context(), "http://allowed.invalid/login"); page.Failure != BehindProxy {
		t.Errorf("a proxy that wants a password: %+v", page)
	}

	// Only the wording of a failure is asked for here; nothing is dialled.
	options.Guard.IsPublic = netip.Addr.IsLoopback
	public, lost := &url.URL{Scheme: "http", Host: "127.0.0.1"}, errors.New("connection refused")
	for proxy, want := range map[string]Failure{proxy: BehindProxy, "": Unreachable} {
		if client := cutOff(t, options, proxy); client.unanswered(public, lost, client.direct).Failure != want {
			t.Errorf("with proxy %q it is not %s", proxy, want)
		}
	}
}
