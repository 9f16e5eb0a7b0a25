package llm

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"maps"
	"net/http"
	"net/http/httptrace"
	"time"
)

const (
	largestReply = 32 << 20
	// A first connection gets long enough to lose one packet, which is sent again after a second.
	firstConnection = 1800 * time.Millisecond
)

var (
	errTimeout      = errors.New("timed out")
	errTooLarge     = errors.New("the reply is larger than 32 MiB")
	errNoConnection = errors.New("nothing accepts a connection")
)

// exchange is one request and its reply.
type exchange struct {
	client *Client
	api    API
	// query is sent unless the base URL has its own.
	query     string
	sentTools bool

	status int
	header http.Header
	body   []byte
}

// NewHTTPClient returns a client for many requests to one address, which follows no redirect away from it.
func NewHTTPClient() *http.Client {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConns, transport.MaxIdleConnsPerHost = 0, 1024
	// Without pings, a dead HTTP/2 connection would hang every retry too.
	transport.HTTP2 = &http.HTTP2Config{SendPingTimeout: 30 * time.Second}
	// A conversation then leaves in one write.
	transport.WriteBufferSize = 32 << 10
	return &http.Client{Transport: transport, CheckRedirect: func(next *http.Request, via []*http.Request) error {
		// Keys and headers belong to one address, and a POST turned into a GET has lost its body.
		first := via[0]
		if next.URL.Scheme != first.URL.Scheme || next.URL.Host != first.URL.Host || next.Method != first.Method || len(via) > 3 {
			return http.ErrUseLastResponse
		}
		return nil
	}}
}

// run sends the request. It fails only when no whole reply arrived.
func (x *exchange) run(ctx context.Context, method, address string, body []byte) *Error {
	c := x.client
	ctx, cancel := context.WithTimeoutCause(ctx, c.options.Timeout, errTimeout)
	defer cancel()
	if !c.reached.Load() {
		var release func()
		ctx, release = c.connectSoon(ctx)
		defer release()
	}
	if err := x.do(ctx, method, address, body); err != nil {
		return c.connectionError(cmp.Or(context.Cause(ctx), err))
	}
	return nil
}

// connectSoon gives up on an address that swallows connections. The clock
// starts after the name lookup, which is slow on some healthy networks. A
// server that took any other connection is only busy.
func (c *Client) connectSoon(ctx context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	trace := &httptrace.ClientTrace{
		ConnectStart: func(_, _ string) {
			time.AfterFunc(firstConnection, func() {
				if !c.reached.Load() {
					cancel(errNoConnection)
				}
			})
		},
		ConnectDone: func(_, _ string, err error) {
			if err == nil {
				c.reached.Store(true)
			}
		},
		GotConn: func(httptrace.GotConnInfo) { c.reached.Store(true) },
	}
	return httptrace.WithClientTrace(ctx, trace), func() { cancel(nil) }
}

func (x *exchange) do(ctx context.Context, method, address string, body []byte) error {
	access := x.client.endpoint.access
	request, err := http.NewRequestWithContext(ctx, method, address, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.URL.User, request.URL.RawQuery = access.url.User, cmp.Or(access.url.RawQuery, x.query)
	request.Header = http.Header{"User-Agent": {"citetrap"}, "Accept": {"application/json"}, "Content-Type": {"application/json"}}
	keyHeader, scheme := "Authorization", "Bearer "
	if x.api == MessagesAPI {
		keyHeader, scheme = "X-Api-Key", ""
		request.Header.Set("Anthropic-Version", anthropicVersion)
	}
	if access.key != "" {
		request.Header.Set(keyHeader, scheme+access.key)
	}
	maps.Copy(request.Header, access.headers)
	response, err := x.client.http.Do(request)
	if err != nil {
		return err
	}
	reply, err := io.ReadAll(io.LimitReader(response.Body, largestReply+1))
	_ = response.Body.Close() // All that matters has been read.
	if err != nil {
		return err
	}
	if len(reply) > largestReply {
		return errTooLarge
	}
	x.status, x.header, x.body = response.StatusCode, response.Header, access.secrets.hideInReply(reply)
	return nil
}
