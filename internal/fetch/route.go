package fetch

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"syscall"
)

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
