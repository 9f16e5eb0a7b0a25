//go:build unix

package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"citetrap/corpus"
	"citetrap/internal/records"
	"citetrap/internal/terminal"
)

// requestsEach is how often a route is asked, each time about another question.
const requestsEach = 40

// timings holds the times of each route, in the order in which they were first asked.
type timings struct {
	names []string
	times map[string][]time.Duration
}

func (t *timings) add(name string, do func()) {
	started := time.Now()
	do()
	if t.times[name] == nil {
		t.names = append(t.names, name)
	}
	t.times[name] = append(t.times[name], time.Since(started))
}

func (t *timings) spell(name string) string {
	times := t.times[name]
	return fmt.Sprintf("%s (first %s)", spell(slices.Sorted(slices.Values(times))[len(times)/2]), spell(times[0]))
}

func timeRoutes(small, large *inputs) {
	if !wanted("routes") {
		return
	}
	var sizes []*timings
	for _, in := range []*inputs{small, large} {
		t := &timings{times: map[string][]time.Duration{}}
		in.makeRuns()
		timeViewer(in, t, "board", "/ /api/leaderboard /api/stamp")
		timeViewer(in, t, "runs", `/runs/sloppy /runs/sloppy/trace?q=ID /runs/sloppy/review /runs/sloppy/disputes /compare?a=reader&b=sloppy
			/compare/traces?a=reader&b=sloppy&q=ID /api/runs/sloppy /api/runs/sloppy/questions /api/runs/sloppy/questions/ID
			/api/runs/sloppy/review /api/runs/sloppy/disputes /api/compare?a=reader&b=sloppy /live /api/live`)
		timeMesocosm(in, t)
		timeMCP(in, t)
		sizes = append(sizes, t)
	}
	table := terminal.Table{{"route", "500 questions", "5,000 questions"}}
	for _, name := range sizes[0].names {
		table.Add(name, sizes[0].spell(name), sizes[1].spell(name))
	}
	printTable(table)
}

func timeViewer(in *inputs, t *timings, dir, paths string) {
	base, stop := serve(in, dir)
	defer stop()
	for path := range strings.FieldsSeq(paths) {
		name, _, _ := strings.Cut(strings.Replace(path, "sloppy", "RUN", 1), "?")
		for _, question := range in.corpus.Questions[:requestsEach] {
			t.add("GET "+name, func() { request(base+strings.ReplaceAll(path, "ID", question.ID), nil) })
		}
	}
	if dir == "runs" {
		timeLive(in, t, base)
	}
}

func timeLive(in *inputs, t *timings, base string) {
	for _, question := range in.corpus.Questions[:requestsEach] {
		t.add("POST /api/live, then its events to the verdict", func() {
			var live struct {
				ID string `json:"id"`
			}
			check(records.Decode(request(base+"/api/live", object{"model": "builtin/reader", "question": question.Text}), &live))
			request(base+"/live/"+live.ID+"/events", nil)
		})
	}
}

func timeMesocosm(in *inputs, t *timings) {
	base, stop := serve(in, "agents", "--agents", "--run", "http")
	defer stop()
	for seed, question := range in.corpus.Questions[:requestsEach] {
		step := func(action object) { request(base+"/step", object{"episode_id": question.ID, "action": action}) }
		t.add("GET /health", func() { request(base+"/health", nil) })
		t.add("POST /reset", func() { request(base+"/reset", object{"episode_id": question.ID, "seed": seed}) })
		t.add("POST /step, search", func() { step(object{"query": question.Text}) })
		t.add("POST /step, submit", func() { step(submission(question)) })
		t.add("POST /close", func() { request(base+"/close", object{"episode_id": question.ID}) })
	}
}

func timeMCP(in *inputs, t *timings) {
	cmd, ctx := exec.Command("citetrap", "mcp", "--corpus", "corpus", "--out", "agents/mcp"), context.Background()
	cmd.Dir = in.dir
	session := must(mcp.NewClient(&mcp.Implementation{Name: "bench"}, nil).Connect(ctx, &mcp.CommandTransport{Command: cmd}, nil))
	defer session.Close()
	call := func(name string, arguments object) {
		t.add("MCP "+name, func() {
			if result := must(session.CallTool(ctx, &mcp.CallToolParams{Name: name, Arguments: arguments})); result.IsError {
				log.Panicf("%s: %s", name, must(records.Encode(result.Content)))
			}
		})
	}
	for _, question := range in.corpus.Questions[:requestsEach] {
		call("next_question", object{})
		call("search", object{"query": question.Text})
		call("submit", submission(question))
	}
}

func submission(question corpus.Question) object {
	return object{"answer": question.Answer, "citations": []object{{"claim": "It is " + question.Answer + ".", "passage_id": question.Gold[0]}}}
}

var address = regexp.MustCompile(`http://[\w.]+:\d+`)

// serve starts a server on a free port, and returns its address.
func serve(in *inputs, args ...string) (base string, stop func()) {
	cmd := exec.Command("citetrap", append([]string{"serve", "--port", "0", "--corpus", "corpus"}, args...)...)
	output := must(cmd.StdoutPipe())
	cmd.Dir, cmd.Stderr = in.dir, cmd.Stdout
	check(cmd.Start())
	for lines := bufio.NewScanner(output); base == ""; base = address.FindString(lines.Text()) {
		if !lines.Scan() {
			log.Panicf("serve %q ended before it gave its address", args)
		}
	}
	return base, func() {
		check(cmd.Process.Signal(os.Interrupt))
		_ = cmd.Wait() // an interrupt is how a server ends
	}
}

// request posts body, or gets the page if there is none, and reads the whole reply.
func request(url string, body object) []byte {
	var response *http.Response
	var err error
	if body == nil {
		response, err = http.Get(url)
	} else {
		response, err = http.Post(url, "application/json", bytes.NewReader(must(records.Encode(body))))
	}
	check(err)
	defer response.Body.Close()
	reply := must(io.ReadAll(response.Body))
	if response.StatusCode/100 != 2 {
		log.Panicf("%s: %s: %.300s", url, response.Status, reply)
	}
	return reply
}
