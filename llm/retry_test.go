package llm

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"net/http/httptrace"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"citetrap/llm/mock"
)

// inMemory serves without a socket, so that synctest's clock can run the waits.
type inMemory struct{ http.Handler }

func (h inMemory) RoundTrip(r *http.Request) (*http.Response, error) {
	recorder := httptest.NewRecorder()
	h.ServeHTTP(recorder, r)
	return recorder.Result(), r.Context().Err()
}

func onFakeClock(t *testing.T, options Options, replies []mock.Reply, test func(*testing.T, *Client, *mock.Server)) {
	synctest.Test(t, func(t *testing.T) {
		server := &mock.Server{Reply: mock.Sequence(replies...)}
		options.Backoff = defaultBackoff
		client := clientAt(t, "http://mock.invalid/v1", "", options)
		client.http.Transport = inMemory{server}
		test(t, client, server)
	})
}

func TestWaits(t *testing.T) {
	ok := mock.Reply{Text: "Hi"}
	after := func(name, value string) mock.Reply {
		return mock.Reply{Status: 429, Header: map[string]string{name: value}}
	}
	const second = time.Second
	tests := map[string]struct {
		replies     []mock.Reply
		least, most time.Duration
		requests    int
		kind        Kind
	}{
		"Retry-After":           {[]mock.Reply{after("Retry-After", "20"), ok}, 20 * second, 21 * second, 2, 0},
		"as a date":             {[]mock.Reply{after("Retry-After", "Sat, 01 Jan 2000 00:00:30 GMT"), ok}, 30 * second, 31 * second, 2, 0},
		"in milliseconds":       {[]mock.Reply{after("Retry-After-Ms", "2500"), ok}, 2500 * time.Millisecond, 3 * second, 2, 0},
		"in the message":        {[]mock.Reply{mock.Failure(429, "Please retry in 12.5s."), ok}, 12 * second, 13 * second, 2, 0},
		"a hang":                {[]mock.Reply{{Hang: true}, ok}, 300 * second, 301 * second, 2, 0},
		"attempts are bounded":  {[]mock.Reply{{Status: 503}}, 14 * second, 44 * second, 10, Unavailable},
		"429 outlasts a minute": {[]mock.Reply{{Status: 429}}, 60 * second, 165 * second, 20, Unavailable},
		"time is bounded":       {[]mock.Reply{{Hang: true}}, 20 * time.Minute, 21 * time.Minute, 4, Unavailable},
		"a web site":            {[]mock.Reply{{Body: "<html><title>Welcome</title>"}}, 0, 1100 * time.Millisecond, 4, Fatal},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			onFakeClock(t, Options{}, test.replies, func(t *testing.T, client *Client, server *mock.Server) {
				start := time.Now()
				_, err := client.Chat(t.Context(), hello)
				if took := time.Since(start); KindOf(err) != test.kind || took < test.least || took > test.most || server.Requests() != test.requests {
					t.Errorf("%s and %d requests: %v", took, server.Requests(), err)
				}
			})
		})
	}
}

func TestCancellingReturnsAtOnce(t *testing.T) {
	for name, reply := range map[string]mock.Reply{
		"in a hang": {Hang: true}, "in a pause": {Status: 429, Header: map[string]string{"Retry-After": "60"}},
	} {
		t.Run(name, func(t *testing.T) {
			// One call is in flight, one waits for the rate, and one for a place.
			onFakeClock(t, Options{Concurrency: 2, RPM: 1}, []mock.Reply{reply}, func(t *testing.T, client *Client, _ *mock.Server) {
				ctx, cancel := context.WithCancel(t.Context())
				errs := make(chan error)
				for range 3 {
					go func() {
						_, err := client.Chat(ctx, hello)
						errs <- err
					}()
				}
				synctest.Wait()
				start := time.Now()
				cancel()
				for range 3 {
					if err := <-errs; !errors.Is(err, context.Canceled) || time.Since(start) != 0 {
						t.Errorf("%v after %s", err, time.Since(start))
					}
				}
				if client.throttle.inFlight != 0 {
					t.Errorf("%d places were not given back", client.throttle.inFlight)
				}
			})
		})
	}
}

func TestRPM(t *testing.T) {
	onFakeClock(t, Options{RPM: 30}, []mock.Reply{{Text: "Hi"}}, func(t *testing.T, client *Client, _ *mock.Server) {
		start := time.Now()
		for range 31 {
			mustChat(t, client, hello)
		}
		if took := time.Since(start); took != time.Minute {
			t.Errorf("31 calls took %s", took)
		}
	})
}

func TestAnOutageStopsTheRun(t *testing.T) {
	client, _ := scripted(t, Options{Attempts: 1, Concurrency: 2}, mock.Failure(503, "Down."))
	for n := 1; n <= 8; n++ {
		if _, err := client.Chat(t.Context(), hello); IsFatal(err) != (n == 8) {
			t.Fatalf("call %d: %v", n, err)
		}
	}
}

func TestADeadAddress(t *testing.T) {
	server := httptest.NewServer(&mock.Server{})
	answered := clientAt(t, server.URL+"/v1", "", Options{})
	mustChat(t, answered, hello)
	server.Close()
	if _, err := clientAt(t, server.URL+"/v1", "", Options{}).Chat(t.Context(), hello); !IsFatal(err) || !strings.Contains(err.Error(), "server is running") {
		t.Errorf("on the first call: %v", err)
	}
	if _, err := answered.Chat(t.Context(), hello); KindOf(err) != Unavailable {
		t.Errorf("after a success: %v", err)
	}
}

func TestOnlyAServerThatTakesNoConnectionIsGivenUp(t *testing.T) {
	for _, anotherConnects := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			client := &Client{}
			waiting, release := client.connectSoon(t.Context())
			defer release()
			httptrace.ContextClientTrace(waiting).ConnectStart("tcp", "")
			if anotherConnects {
				other, release := client.connectSoon(t.Context())
				defer release()
				httptrace.ContextClientTrace(other).ConnectDone("tcp", "", nil)
			}
			time.Sleep(2 * firstConnection)
			if givenUp := waiting.Err() != nil; givenUp == anotherConnects {
				t.Errorf("another connects: %v; given up: %v", anotherConnects, givenUp)
			}
		})
	}
}

func TestConcurrencyFallsAndRecovers(t *testing.T) {
	gate := newThrottle(8)
	// round lets as many calls in as the bound allows, and ends them all alike.
	round := func(failure *Error) int {
		var entered []int
		for float64(gate.inFlight+1) <= gate.bound {
			at, _ := gate.enter(t.Context())
			entered = append(entered, at)
		}
		for _, at := range entered {
			gate.leave(at, failure)
		}
		return len(entered)
	}
	limited := &Error{Status: 429}
	got := []int{round(&Error{Status: 500}), round(limited), round(limited), round(limited), round(limited)}
	for range 10 {
		got = append(got, round(nil))
	}
	if want := []int{8, 8, 4, 2, 1, 1, 2, 2, 3, 4, 5, 6, 7, 7, 8}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}
