// Package web serves the viewer and its JSON API, and holds the rules by which any citetrap server listens.
package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"time"
)

const (
	// DefaultPort is none that a local model server takes.
	DefaultPort = 8642
	// TokenEnv names the variable that holds the token, which a command line would show to other users.
	TokenEnv = "CITETRAP_TOKEN"

	shortestToken = 16
	stopWithin    = 5 * time.Second
)

// Address says where to listen. The zero value is a free port on loopback.
type Address struct {
	Host string
	Port int
	// OrAnyPort takes a free port when Port is in use.
	OrAnyPort bool
	// Token, if set, is asked of every request. Any host but loopback needs one.
	Token string
}

// Listener is a bound address.
type Listener struct {
	socket net.Listener
	token  string
}

// Listen binds an address. The caller calls Serve or Close.
func Listen(a Address) (*Listener, error) {
	host := strings.Trim(cmp.Or(a.Host, "127.0.0.1"), "[]")
	switch {
	case a.Token == "" && !IsLoopback(host):
		return nil, fmt.Errorf("--host %s lets other machines in, so it needs a token: set %s to a secret of at least %d characters", host, TokenEnv, shortestToken)
	case a.Token != "" && len(a.Token) < shortestToken:
		return nil, fmt.Errorf("%s has %d characters, and needs at least %d", TokenEnv, len(a.Token), shortestToken)
	}
	socket, err := net.Listen("tcp", net.JoinHostPort(host, strconv.Itoa(a.Port)))
	if err != nil && a.OrAnyPort {
		socket, err = net.Listen("tcp", net.JoinHostPort(host, "0"))
	}
	if err != nil {
		return nil, fmt.Errorf("%w; choose another --host or --port (0 takes a free one)", err)
	}
	return &Listener{socket, a.Token}, nil
}

// URL returns the server's address, without the token or a final slash.
func (l *Listener) URL() string {
	address := *l.socket.Addr().(*net.TCPAddr)
	if address.IP.IsUnspecified() {
		address.IP = net.IPv4(127, 0, 0, 1)
	}
	return (&url.URL{Scheme: "http", Host: address.String()}).String()
}

// NeedsToken reports whether requests must bring the token.
func (l *Listener) NeedsToken() bool { return l.token != "" }

// Close gives up the address.
func (l *Listener) Close() error { return l.socket.Close() }

// Serve answers the requests that pass the guard until ctx ends, which also ends
// their contexts. It then waits briefly for them, and returns nil.
func (l *Listener) Serve(ctx context.Context, handler http.Handler) error {
	server := &http.Server{
		Handler:           guard{handler, l.token},
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       2 * time.Minute,
	}
	// A browser opens connections ahead of need, and Shutdown would wait for them.
	var unused sync.Map
	server.ConnState = func(conn net.Conn, state http.ConnState) {
		if state == http.StateNew {
			unused.Store(conn, nil)
		} else {
			unused.Delete(conn)
		}
	}
	server.RegisterOnShutdown(func() {
		for conn := range unused.Range {
			_ = conn.(net.Conn).Close()
		}
	})
	failure := make(chan error, 1)
	go func() { failure <- server.Serve(l.socket) }()
	select {
	case err := <-failure:
		return err
	case <-ctx.Done():
	}
	patience, cancel := context.WithTimeout(context.Background(), stopWithin)
	defer cancel()
	if err := server.Shutdown(patience); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}

// IsLoopback reports whether only this machine can reach a host.
func IsLoopback(host string) bool {
	address, err := netip.ParseAddr(strings.Trim(host, "[]"))
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}
