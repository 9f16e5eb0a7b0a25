package browsertest

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"citetrap/internal/test/viewertest"
	"citetrap/llm/mock"
)

func (b tab) ask(address string) {
	b.Helper()
	b.do(chromedp.Navigate(address + "/live?model=mock"))
	b.click("[name=question]")
	b.press("Which lighthouse is on Ulvay?" + kb.Enter)
	b.until(`document.querySelector("#try-out, .problems[role=alert]:not([hidden])")`)
}

func TestLiveSaysWhatWentWrong(t *testing.T) {
	b := open(t, "about:blank")
	b.ask(viewertest.Serve(t, t.TempDir(), &mock.Server{Reply: mock.Sequence(mock.Reply{Text: "It is", FinishReason: "length"})}))
	b.sees("#try-out .verdict .outcome", "No answer")

	b.ask(viewertest.Serve(t, t.TempDir(), &mock.Server{NoTools: true}))
	b.sees("#try-out header", "actions are sent as text, not by tools: ")

	// A claim that is copied from its passage would need no call of the judge.
	rewording := &mock.Server{Reply: func(request mock.Request) mock.Reply {
		reply := mock.Model(request)
		for i, call := range reply.Calls {
			reply.Calls[i].Arguments = strings.ReplaceAll(fmt.Sprint(call.Arguments), " is a lighthouse", " stands")
		}
		return reply
	}}
	refusing := openJudge(t, "llm:mock", &mock.Server{Key: "the key that is not sent"})
	b.ask(viewertest.ServeWith(t, t.TempDir(), rewording, refusing, ""))
	b.sees("#try-out .notice", "")
	b.sees("#try-out .verdict .said", "")
	b.sees("#try-out .claim .chip", "unjudged")
}

func TestHungQuestionsCanBeStopped(t *testing.T) {
	address := viewertest.Serve(t, t.TempDir(), &mock.Server{Delay: time.Hour})
	b := open(t, address+"/live?model=mock&question=built")
	// A double click sends one form twice.
	b.until(`(fetch("/live", {method: "POST", body: new URLSearchParams(new FormData(document.forms[0]))}).then(() => document.forms[0].submit()), true)`)
	b.until(`document.querySelector("#try-out") && !document.querySelector(".playing")`)
	for range 4 {
		b.ask(address)
	}
	b.sees(".notice", "4 live questions")
	b.click(".playing button")
	b.sees("#try-out .notice", "It was stopped.")
	b.until(`document.querySelectorAll(".playing form").length === 3`)
}

func TestAskingAgainDuringAHangIsNotHeldUp(t *testing.T) {
	var calls atomic.Int32
	hung := make(chan struct{})
	address := viewertest.Serve(t, t.TempDir(), &mock.Server{Reply: func(request mock.Request) mock.Reply {
		if calls.Add(1) == 1 {
			close(hung)
			<-t.Context().Done()
		}
		return mock.Model(request)
	}})
	b := open(t, "about:blank")
	b.ask(address)
	b.sees("#try-out .working", "Waiting for mock")
	<-hung
	b.ask(address)
	b.sees("#try-out .claim .chip", "supported")
	b.sees(".playing", "Which lighthouse")
}

func TestPagesRecoverFromACut(t *testing.T) {
	dir := viewertest.Runs(t)
	var viewer atomic.Pointer[url.URL]
	start := func() *url.URL {
		address, _ := url.Parse(viewertest.Serve(t, dir, &mock.Server{Delay: time.Hour}))
		viewer.Store(address)
		return address
	}
	line := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		address := viewer.Load()
		if address == nil {
			panic(http.ErrAbortHandler)
		}
		httputil.NewSingleHostReverseProxy(address).ServeHTTP(w, r)
	}))
	t.Cleanup(func() { line.CloseClientConnections(); line.Close() })
	first := start()
	b := open(t, line.URL+hasty+"?q=built")
	viewer.Store(nil)
	b.press("j")
	b.sees("#open .notice", "does not answer")
	viewer.Store(first)
	b.sees("#open .question", "What does the lamp")

	// A search that cannot be made says so, and finds its question once it can.
	viewer.Store(nil)
	b.search("elm")
	b.sees("#search-failure", "does not answer")
	b.sees("#count", " of 6")
	viewer.Store(first)
	b.sees("#count", "1 of 1, filtered from 6")
	b.until(`!document.querySelector("#search-failure *")`)

	b.ask(line.URL)
	viewer.Store(nil)
	line.CloseClientConnections()
	b.sees("#cut-off", "does not answer")
	viewer.Store(first)
	b.until(`document.querySelector("#cut-off").hidden && document.querySelector(".working button")`)

	start()
	line.CloseClientConnections()
	b.sees("#gone", "was started again")
	b.until(`document.querySelector("#cut-off").hidden && !document.querySelector(".working")`)
	b.click(".controls button")
	b.sees("#try-out .working", "Waiting for mock")
}
