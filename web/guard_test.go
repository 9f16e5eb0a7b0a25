package web

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

const testToken = "a token, with spaces"

var noContent = http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) })

func guarded(token, method, target string, headers ...string) *httptest.ResponseRecorder {
	request, reply := httptest.NewRequest(method, target, nil), httptest.NewRecorder()
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		request.Header.Set(name, value)
	}
	guard{noContent, token}.ServeHTTP(reply, request)
	return reply
}

func TestGuard(t *testing.T) {
	const local, named = "http://localhost:1/", "http://lab.example:1/"
	tests := []struct {
		name, token, method, target string
		headers                     []string
		want                        int
	}{
		{"a script", "", "POST", local, nil, 204},
		{"IPv6 loopback", "", "GET", "http://[::1]:1/", nil, 204},
		{"another name", "", "GET", named, nil, 403},
		{"a name that starts like ours", "", "GET", "http://localhost.example/", nil, 403},
		{"our own page", "", "POST", local, []string{"Origin: http://localhost:1"}, 204},
		{"a page on another port", "", "POST", local, []string{"Origin: http://localhost:2"}, 403},
		{"a page on disk", "", "GET", local, []string{"Origin: null"}, 403},
		{"a link on another page", "", "GET", local, []string{"Sec-Fetch-Site: cross-site", "Sec-Fetch-Dest: document"}, 204},
		{"a frame on another page", "", "GET", local, []string{"Sec-Fetch-Site: same-site", "Sec-Fetch-Dest: iframe"}, 403},
		{"no token", testToken, "GET", local, nil, 401},
		{"a wrong token", testToken, "GET", named + "?token=x", []string{"Authorization: Bearer x"}, 401},
		{"the token", testToken, "POST", named, []string{"Authorization: Bearer " + testToken}, 204},
		{"a pasted base64 token", "a+b/c=", "GET", named + "?token=a+b/c=", nil, 303},
		{"the token as a password", testToken, "POST", named, []string{"Authorization: Basic eDphIHRva2VuLCB3aXRoIHNwYWNlcw=="}, 204},
		{"a wrong password", testToken, "POST", named, []string{"Authorization: Basic eDp4"}, 401},
		{"the token from another page", testToken, "POST", named, []string{"Authorization: Bearer " + testToken, "Origin: http://other.example"}, 403},
	}
	for _, test := range tests {
		if got := guarded(test.token, test.method, test.target, test.headers...).Code; got != test.want {
			t.Errorf("%s: status %d, want %d", test.name, got, test.want)
		}
	}
}

func TestTokenMovesIntoACookie(t *testing.T) {
	reply := guarded(testToken, "GET", "http://lab.example//runs/a?q=1&token=a+token%2C+with+spaces")
	if got := reply.Header().Get("Location"); got != "/runs/a?q=1" {
		t.Errorf("sent on to %q", got)
	}
	cookie := reply.Result().Cookies()[0]
	if got := guarded(testToken, "GET", "http://lab.example/", "Cookie: "+cookie.Name+"="+cookie.Value).Code; got != 204 || !cookie.HttpOnly {
		t.Errorf("status %d with the cookie %v", got, cookie)
	}
}

func TestListen(t *testing.T) {
	first, err := Listen(Address{})
	if err != nil {
		t.Fatal(err)
	}
	taken := first.socket.Addr().(*net.TCPAddr).Port
	for want, address := range map[string]Address{
		"needs a token":     {Host: "0.0.0.0"},
		"needs at least 16": {Token: "short"},
		"choose another":    {Port: taken},
	} {
		if _, err := Listen(address); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", address, err, want)
		}
	}
	second, err := Listen(Address{Port: taken, OrAnyPort: true})
	if err != nil || second.URL() == first.URL() || !strings.HasPrefix(second.URL(), "http://127.0.0.1:") {
		t.Fatalf("got %v and %v", second, err)
	}
	second.Close()

	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan error)
	go func() { stopped <- first.Serve(ctx, noContent) }()
	reply, err := http.Get(first.URL())
	if err != nil || reply.StatusCode != http.StatusNoContent {
		t.Fatalf("got %v and %v", reply, err)
	}
	reply.Body.Close()
	stop()
	if err := <-stopped; err != nil {
		t.Error(err)
	}
}
