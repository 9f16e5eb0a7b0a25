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

func TestPagesRecoverFromACut(t *testing.T) {
	viewer, _ := url.Parse(viewertest.Serve(t, viewertest.Runs(t), &mock.Server{Delay: time.Hour}))
	var cut atomic.Bool
	forward := httputil.NewSingleHostReverseProxy(viewer)
	line := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if cut.Load() {
			panic(http.ErrAbortHandler)
		}
		forward.ServeHTTP(w, r)
	}))
	t.Cleanup(func() { line.CloseClientConnections(); line.Close() })
	b := open(t, line.URL+hasty+"?q=built")
	cut.Store(true)
	b.press("j")
	b.sees("#open .notice", "does not answer")
	cut.Store(false)
	b.sees("#open .question", "What does the lamp")

	b.ask(line.URL)
	cut.Store(true)
	line.CloseClientConnections()
	b.sees("#cut-off", "does not answer")
	cut.Store(false)
	b.until(`document.querySelector("#cut-off").hidden && document.querySelector(".working button")`)
}
