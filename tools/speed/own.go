//go:build unix

package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"

	"citetrap/corpus"
	"citetrap/internal/records"
)

// serveOwn starts a retriever and a pipeline that answer at once with a question's gold passages,
// and writes a pipeline's script. It returns their address.
func (in *inputs) serveOwn() string {
	check(os.WriteFile(in.path("pipeline.sh"), []byte("#!/bin/sh\necho '{\"answer\":null}'\n"), 0o755))
	gold := map[string][]corpus.Passage{}
	for _, q := range in.corpus.Questions {
		for _, id := range q.Gold {
			p, _ := in.corpus.Passage(id)
			gold[q.Text] = append(gold[q.Text], p)
		}
	}
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var asked records.Value
		check(records.Decode(must(io.ReadAll(r.Body)), &asked))
		found := gold[asked.Word("query", "question")]
		reply := object{"passages": found}
		if asked.Has("question") {
			reply["response"] = found[0].Text + " [1]"
		}
		check(records.Print(w, reply))
	})).URL
}
