// Package mock serves Chat Completions, Responses and Messages for tests and benchmarks. Its
// replies are scripted, so its scores say nothing about any model.
package mock

import (
	"bytes"
	"cmp"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"citetrap/internal/retry"
)

// Server is an http.Handler. Its zero value answers every call with Model.
// Set its fields before the first request.
type Server struct {
	// Reply answers a chat request. It is called from many goroutines.
	Reply func(Request) Reply
	// Key, if set, is the only key accepted. A refusal repeats the key it got, as real servers do.
	Key string
	// Models, if set, are the only models served.
	Models []string
	// Delay comes before each reply.
	Delay time.Duration
	// NoTools refuses requests that have tools.
	NoTools bool
	// Strict refuses what the makers' endpoints do: unknown fields, reasoning
	// that does not come back unchanged, and tools with an effort in Chat Completions.
	Strict bool
	// FaultRate is the share of replies that fail or come in an odd form. None
	// changes what the model meant. Seed and the request choose them, whatever the timing.
	FaultRate float64
	Seed      uint64

	requests, faults atomic.Int64
	timesSeen        sync.Map
}

// Request is a request as it arrived, with its conversation in the form of Chat Completions.
type Request struct {
	Model    string     `json:"model"`
	Messages []Message  `json:"messages"`
	Tools    []struct{} `json:"tools"`
	// Number counts from 1.
	Number int         `json:"-"`
	Path   string      `json:"-"`
	Header http.Header `json:"-"`
	Body   []byte      `json:"-"`
}

// Message is a message of a Request.
type Message struct {
	Role       string `json:"role"`
	Content    any    `json:"content"`
	ToolCallID string `json:"tool_call_id"`
}

// Text is the message's content, if that is a string.
func (m Message) Text() string {
	text, _ := m.Content.(string)
	return text
}

// Last is the text of the last message.
func (r Request) Last() string { return r.Messages[len(r.Messages)-1].Text() }

// Start serves until the test ends, and returns the base URL.
func (s *Server) Start(t interface{ Cleanup(func()) }) string {
	server := httptest.NewServer(s)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return server.URL + "/v1"
}

// Requests counts the chat requests so far.
func (s *Server) Requests() int { return int(s.requests.Load()) }

// Faults counts the replies that FaultRate changed.
func (s *Server) Faults() int { return int(s.faults.Load()) }

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch {
	case knownFields[r.URL.Path] != "" && r.Method == http.MethodPost:
		s.chat(w, r)
	case r.URL.Path == "/v1/models":
		s.list(r).write(w, r, Request{})
	default:
		http.NotFound(w, r)
	}
}

func (s *Server) chat(w http.ResponseWriter, r *http.Request) {
	body := bytes.NewBuffer(make([]byte, 0, max(r.ContentLength, 0)+bytes.MinRead))
	_, err := body.ReadFrom(r.Body)
	request := Request{Number: int(s.requests.Add(1)), Path: r.URL.Path, Header: r.Header, Body: body.Bytes()}
	err = cmp.Or(err, request.decode(s.Strict))
	reply, refused := s.checkKey(r)
	switch {
	case refused:
	case err != nil:
		reply = Failure(http.StatusBadRequest, err.Error())
	case len(request.Messages) == 0:
		reply = Failure(http.StatusBadRequest, "The body is not a chat request.")
	case s.Models != nil && !slices.Contains(s.Models, request.Model):
		reply = Failure(http.StatusNotFound, fmt.Sprintf("The model `%s` does not exist.", request.Model))
	case s.NoTools && len(request.Tools) > 0:
		reply = Failure(http.StatusBadRequest, request.Model+" does not support tools")
	case s.Reply == nil:
		reply = s.spoil(request, Model(request))
	default:
		reply = s.spoil(request, s.Reply(request))
	}
	_ = retry.Sleep(r.Context(), s.Delay) // A client that left is no failure of the mock.
	reply.write(w, r, request)
}

func (s *Server) checkKey(r *http.Request) (refusal Reply, refused bool) {
	key := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
	if r.Header.Get("Anthropic-Version") != "" {
		key = r.Header.Get("X-Api-Key")
	}
	if s.Key == "" || key == s.Key {
		return Reply{}, false
	}
	return Failure(http.StatusUnauthorized, "Incorrect API key provided: "+key), true
}

func (s *Server) list(r *http.Request) Reply {
	if refusal, refused := s.checkKey(r); refused {
		return refusal
	}
	var models []object
	for _, name := range s.Models {
		models = append(models, object{"id": name})
	}
	if models == nil {
		models = []object{{"id": "mock"}}
	}
	return Reply{Body: encode(object{"object": "list", "data": models})}
}
