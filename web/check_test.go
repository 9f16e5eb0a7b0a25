package web_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"citetrap/internal/test/viewertest"
	"citetrap/judge"
	"citetrap/judge/lexical"
	"citetrap/llm/mock"
	"citetrap/web"
)

func replyLine(response string) string {
	return `{"question":"What is on Ulvay?","response":"` + response + `","passages":["It has 412 inhabitants. ` + strings.Repeat("Gulls nest. ", 8000) + `"]}`
}

func TestCheckingOneReply(t *testing.T) {
	address := viewertest.Serve(t, t.TempDir(), &mock.Server{}) + "/api/check"
	expect(t, address, replyLine("It has 412 inhabitants [1]."), http.StatusOK, `"passed":true`, `"label":"supported"`)
	expect(t, address, replyLine("It has 412 inhabitants [7]."), http.StatusOK, `"passed":false`, `"label":"invented"`, `"diagnosis":"wrong_marker"`)
	expect(t, address, replyLine("It has 412 inhabitants."), http.StatusOK, `"passed":false`, `"label":"uncited"`)
	expect(t, address+"?no_markers=true", replyLine("It has 412 inhabitants."), http.StatusOK, `"passed":true`)
	expect(t, address, replyLine(""), http.StatusOK, `"failure":"the reply is blank"`)
	expect(t, address, `{"question_id":"people","response":"I don't know."}`, http.StatusOK, `"cell":"abstained"`)
	expect(t, address, `{"question":`, http.StatusBadRequest, "the request's body")
	expect(t, address, replyLine("a")+strings.Replace(replyLine("b"), "What", "Who", 1), http.StatusBadRequest, "send one at a time")

	guarded := viewertest.ServeWith(t, t.TempDir(), &mock.Server{}, lexical.New(), "a token of enough length") + "/api/check"
	expect(t, guarded, `{"question":"Why?"}`, http.StatusUnauthorized)
}

// held is a judge that reports each call, and then waits to be released.
type held struct {
	judge.Judge
	entered, release chan struct{}
}

func (h held) Read(ctx context.Context, reply judge.Reply, statements []judge.Statement) ([]judge.Finding, error) {
	h.entered <- struct{}{}
	<-h.release
	return h.Judge.Read(ctx, reply, statements)
}

func TestChecksAreBounded(t *testing.T) {
	const bound, line = 32, `{"question":"Why?","response":"Gulls nest [1].","passages":["Gulls nest."]}`
	j := held{lexical.New(), make(chan struct{}, bound+1), make(chan struct{})}
	viewer := web.NewViewer(t.Context(), web.Options{Live: web.Live{OpenJudge: func() (judge.Judge, error) { return j, nil }}})
	send := func(body string, want int) {
		reply := httptest.NewRecorder()
		if viewer.ServeHTTP(reply, httptest.NewRequest(http.MethodPost, "/api/check", strings.NewReader(body))); reply.Code != want {
			t.Errorf("status %d, want %d", reply.Code, want)
		}
	}
	var waiting sync.WaitGroup
	for range bound {
		waiting.Go(func() { send(line, http.StatusOK) })
		<-j.entered
	}
	send(line, http.StatusTooManyRequests)
	close(j.release)
	waiting.Wait()
	send(line, http.StatusOK)
	send(line+strings.Repeat(" ", 5<<20), http.StatusRequestEntityTooLarge)
}

func TestCorrectionsInTheViewer(t *testing.T) {
	const correction = `{"question_id":"r1","claim":2,"label":"supported","note":"<b>A census</b>"}`
	dir := viewertest.Replies(t)
	plain := viewertest.Serve(t, dir, &mock.Server{})
	expect(t, plain+"/api/runs/replies/corrections", correction, http.StatusConflict, "no file takes corrections")

	address := viewertest.ServeCorrecting(t, dir, filepath.Join(t.TempDir(), "corrections.jsonl"))
	_, stamp := fetch(t, address+"/api/stamp", "")
	card := fetchJSON[map[string]any](t, address+"/api/runs/replies/review", "")["next"].(map[string]any)
	label := `{"id":"` + card["id"].(string) + `","label":"supported"}`
	review := expect(t, address+"/api/runs/replies/review", label, http.StatusOK)

	expect(t, address+"/api/runs/replies/corrections", correction, http.StatusOK, `"corrected":"contradicted"`)
	expect(t, address+"/api/runs/replies", "", http.StatusOK, `"corrected":1`)
	expect(t, address+"/api/leaderboard", "", http.StatusOK, `"corrected":1`)
	expect(t, address+"/runs/replies?q=r1", "", http.StatusOK, "&lt;b&gt;A census", `value="undo"`)
	// A check of the judge sees none of it.
	expect(t, address+"/api/runs/replies/review", "", http.StatusOK, review)
	if _, now := fetch(t, address+"/api/stamp", ""); now == stamp {
		t.Error("an open page would not follow")
	}
	if _, board := fetch(t, plain+"/api/leaderboard", ""); strings.Contains(board, "corrected") {
		t.Error("a viewer without the file follows it")
	}
}
