package web_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"citetrap/internal/test/viewertest"
	"citetrap/llm/mock"
)

type tryOut struct {
	ID    string   `json:"id"`
	Stage string   `json:"stage"`
	Error string   `json:"error"`
	Marks []string `json:"marks"`
	Trace struct {
		Cell       string     `json:"cell"`
		GoldAnswer string     `json:"gold_answer"`
		Claims     []struct{} `json:"claims"`
	} `json:"trace"`
}

func ask(t *testing.T, address, model, question string) string {
	return fetchJSON[tryOut](t, address+"/api/live", `{"model":"`+model+`","question":"`+question+`"}`).ID
}

// ended waits on the stream of events, which closes with the episode.
func ended(t *testing.T, address, id string) tryOut {
	expect(t, address+"/live/"+id+"/events", "", 200, `"over":true`)
	return fetchJSON[tryOut](t, address+"/api/live/"+id, "")
}

func TestLiveQuestions(t *testing.T) {
	dir, model := t.TempDir(), &mock.Server{}
	address := viewertest.Serve(t, dir, model)
	if expect(t, address+"/live?model=mock&question=built", "", 200, "Who built Skerry Light?"); model.Requests() != 0 {
		t.Error("following a link called the model")
	}
	if own := ended(t, address, ask(t, address, "builtin/reader", " Who built  Skerry Light?")); own.Stage != "done" || own.Trace.GoldAnswer != "Maren Holt" || own.Trace.Cell == "" || len(own.Marks) != 1 {
		t.Errorf("a question of the corpus: %+v", own)
	}
	typed := ended(t, address, ask(t, address, "mock", "What is on Ulvay?"))
	if typed.Stage != "done" || typed.Trace.GoldAnswer != "" || typed.Trace.Cell != "" || len(typed.Trace.Claims) == 0 || len(typed.Marks) != 0 {
		t.Errorf("a typed question: %+v", typed)
	}
	expect(t, address+"/live/"+typed.ID, "", 200, "only the citations are scored", "The text judge only compares")
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		t.Errorf("a try-out wrote %s", entries[0].Name())
	}

	expect(t, address+"/live", "model=other&question=built", 400, "is not offered here")
	expect(t, address+"/live", "model=mock&question=+", 400, "the question is empty")
	expect(t, address+"/live", "model=mock&question="+strings.Repeat("x", 5000), 400, "has 5000 characters")
	expect(t, address+"/api/live", strings.Repeat(" ", 70_000), 413)
	expect(t, address+"/api/live", "model=mock", 400, "the request's body")
}

func TestAFailingModelIsNotBlamed(t *testing.T) {
	address := viewertest.Serve(t, t.TempDir(), &mock.Server{Key: "the key that is not sent"})
	if failed := ended(t, address, ask(t, address, "mock", "built")); failed.Stage != "failed" || failed.Error == "" || failed.Trace.Cell != "" {
		t.Errorf("got %+v", failed)
	}
}

func TestLiveQuestionsAreBoundedAndCanBeStopped(t *testing.T) {
	address := viewertest.Serve(t, t.TempDir(), &mock.Server{Delay: time.Hour})
	var ids []string
	for range 4 {
		ids = append(ids, ask(t, address, "mock", "built"))
	}
	expect(t, address+"/live", "model=mock&question=built", 429, "wait for one")
	// The last one waits behind the first one's check of the endpoint.
	expect(t, address+"/live/"+ids[3]+"/stop", "stop", 200)
	if stopped := ended(t, address, ids[3]); stopped.Error != "It was stopped." {
		t.Errorf("got %+v", stopped)
	}
	ask(t, address, "builtin/reader", "built")
}
