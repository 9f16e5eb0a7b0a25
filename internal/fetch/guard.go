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
	"sync"
	"syscall"

	"code.dny.dev/ssrf"
	"golang.org/x/net/publicsuffix"
)

var errRefused = errors.New("not a public address")

// Guard decides where a URL that a model wrote may lead. The zero value admits only the public internet.
type Guard struct {
	// AllowPrivate admits every address, and AllowHosts every address of these names or IP literals.
	AllowPrivate bool
	AllowHosts   []string
	// IsPublic replaces the table of public addresses, so that a test's own server can stand for the web.
	IsPublic func(netip.Addr) bool
}

// Check refuses an address that host resolved to, unless it is public or allowed.
func (g Guard) Check(host string, address netip.Addr) error {
	if g.public(address) || g.allows(host) {
		return nil
	}
	return fmt.Errorf("%s is %w; --allow-host %s admits it", address, errRefused, host)
}

func (g Guard) allows(host string) bool {
	return g.AllowPrivate || slices.ContainsFunc(g.AllowHosts, func(allowed string) bool { return hostName(allowed) == hostName(host) })
}

var specialRanges = sync.OnceValue(func() *ssrf.Guardian { return ssrf.New() })

func (g Guard) public(address netip.Addr) bool {
	if g.IsPublic != nil {
		return g.IsPublic(address)
	}
	// Where there is only IPv6, every IPv4 site is reached inside this prefix.
	if ssrf.IPv6NAT64Prefix.Contains(address) {
		address = netip.AddrFrom4([4]byte(address.AsSlice()[12:]))
	}
	return specialRanges().SafeAddr(address.Unmap()) == nil
}

func (g Guard) looksPublic(host string) bool {
	if address, err := netip.ParseAddr(host); err == nil {
		return g.public(address)
	}
	// A name under no public top-level domain, such as wiki.corp, is an intranet's.
	_, listed := publicsuffix.PublicSuffix(host[strings.LastIndexByte(host, '.')+1:])
	return listed && strings.Contains(host, ".") && !strings.HasSuffix(host, ".arpa")
}

// dial puts the guard between resolving a name and connecting, so that no
// spelling, redirect or second DNS answer gets round it.
func (c *Client) dial(ctx context.Context, network, hostPort string) (net.Conn, error) {
	host := hostName(hostPort)
	dialer := net.Dialer{Timeout: c.options.Timeout, Control: func(_, resolved string, _ syscall.RawConn) error {
		target, err := netip.ParseAddrPort(resolved)
		if err != nil {
			return err
		}
		if !c.options.Guard.public(target.Addr()) {
			c.private.Store(host, true)
		}
		c.private.LoadOrStore(host, false)
		return c.options.Guard.Check(host, target.Addr())
	}}
	return dialer.DialContext(ctx, network, hostPort)
}

// route uses the system's proxy only for an allowed host, since a proxy connects where the guard cannot see.
func (c *Client) route(target *url.URL) *http.Transport {
	if c.behindProxy(target) && c.options.Guard.allows(target.Host) {
		return c.proxied
	}
	return c.direct
}

func (c *Client) behindProxy(target *url.URL) bool {
	proxy, _ := c.proxy(target) // a malformed setting names no proxy
	return proxy != nil
}

// unanswered is the page of a request that got no answer. Behind a proxy, that says nothing about the site.
func (c *Client) unanswered(target *url.URL, err error, route http.RoundTripper) Page {
	page, host := c.failed(target, err), hostName(target.Host)
	switch {
	case route == c.proxied:
		page.Failure, page.Cause = BehindProxy, "the proxy did not deliver it: "+page.Cause
	case page.Failure != Refused && c.behindProxy(target) && c.options.Guard.looksPublic(host):
		page.Failure = BehindProxy
		page.Cause = fmt.Sprintf("it was not reached without the proxy, past which the address guard cannot see; --allow-host %s uses the proxy", host)
	}
	return page
}
