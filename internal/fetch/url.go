package fetch

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"strings"
)

// Canonical returns a URL as it is sent, without its fragment, and its host. Of an invalid one it returns the text.
func Canonical(address string) (canonical, host string) {
	if target, err := parseURL(address); err == nil {
		return target.String(), hostName(target.Host)
	}
	return address, ""
}

func parseURL(address string) (*url.URL, error) {
	address, _, _ = strings.Cut(strings.TrimSpace(address), "#")
	target, err := url.Parse(address)
	if err != nil {
		return nil, fmt.Errorf("it is not a URL: %w", errors.Unwrap(err))
	}
	if target.Scheme != "http" && target.Scheme != "https" || target.Hostname() == "" {
		return nil, errors.New("it is not an http or https URL")
	}
	target.Host, target.Path = strings.ToLower(target.Host), cmp.Or(target.Path, "/")
	target.RawQuery = strings.ReplaceAll(target.RawQuery, " ", "%20")
	return target, nil
}

// hostName drops a port, brackets, capitals and the final dot.
func hostName(host string) string {
	if _, err := netip.ParseAddr(host); err != nil {
		host = (&url.URL{Host: host}).Hostname()
	}
	return strings.TrimSuffix(strings.ToLower(host), ".")
}
