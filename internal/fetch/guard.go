package fetch

import (
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"sync"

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
