package llm

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestModels(t *testing.T) {
	for body, want := range map[string]string{
		`{"data":[{"id":"b","created":1.5},{"id":"a"}]}`: "[a b] false",
		`[{"id":"a"}]`:      "[a] false",
		`{"data":null}`:     "[] false",
		`{"hello":"world"}`: "[] true",
		`<html></html>`:     "[] true",
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, body) }))
		names, err := clientAt(t, server.URL, "", Options{}).Models(t.Context())
		server.Close()
		if got := fmt.Sprint(names, IsFatal(err)); got != want {
			t.Errorf("%s: got %s and %v", body, got, err)
		}
	}
}
