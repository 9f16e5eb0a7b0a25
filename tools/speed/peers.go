//go:build unix

package main

import (
	"embed"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"strings"
	"time"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/internal/records"
	"citetrap/internal/terminal"
	"citetrap/llm/mock"
)

// The work that every tool does.
const (
	callsEach   = 4
	concurrency = 32
	slowReply   = 200 * time.Millisecond
)

//go:embed peers
var peerFiles embed.FS

type tool struct {
	name string
	// line is its command, where URL is the mock.
	line []string
}

func (b *bench) timePeers(in *inputs, peersDir string) {
	tools := []tool{{"citetrap", append([]string{b.binary}, strings.Fields(
		fmt.Sprint("run --model analyst --base-url URL --corpus corpus --out out --judge llm:judge --judge-base-url URL --concurrency ", concurrency))...)}}
	if peersDir != "" {
		tools = append(tools, peerTools(must(filepath.Abs(peersDir)))...)
		check(os.CopyFS(in.dir, must(fs.Sub(peerFiles, "peers"))))
		in.writeCases()
	}
	waves := (len(in.corpus.Questions) + concurrency - 1) / concurrency
	table := terminal.Table{{"tool", "instant mock", "200 ms replies", "the replies alone", "over that"}}
	for _, t := range tools {
		if b.only.MatchString("peers " + t.name) {
			limit := time.Duration(waves*callsEach) * slowReply
			if t.name == "citetrap" {
				// Its judge has places of its own, so only the last judgments add time.
				limit = time.Duration(waves*(callsEach-1)+1) * slowReply
			}
			instant, slow := b.timeTool(t, in, 0), b.timeTool(t, in, slowReply)
			table.Add(t.name, instant.String(), slow.String(), spell(limit), fmt.Sprintf("%.1f%%", 100*float64(slow.wall-limit)/float64(limit)))
		}
	}
	printTable(table)
}

func peerTools(dir string) []tool {
	mockEnv := "env OPENAI_BASE_URL=URL OPENAI_API_KEY=none "
	return []tool{
		{"promptfoo", append(strings.Fields(mockEnv+"PROMPTFOO_CONFIG_DIR=out PROMPTFOO_DISABLE_TELEMETRY=1 PROMPTFOO_DISABLE_UPDATE=1"),
			filepath.Join(dir, "node_modules/.bin/promptfoo"), "eval", "--config=promptfoo.yaml", "--no-cache", "--no-table", "--no-progress-bar", "--no-share", fmt.Sprint("--max-concurrency=", concurrency))},
		{"Inspect AI", append(strings.Fields(mockEnv+"ANALYST_BASE_URL=URL ANALYST_API_KEY=none"),
			filepath.Join(dir, "venv/bin/inspect"), "eval", "inspect_task.py", "--model=openai-api/analyst/peer", "--log-dir=out", "--display=none", fmt.Sprint("--max-connections=", concurrency))},
	}
}

func (b *bench) timeTool(t tool, in *inputs, delay time.Duration) cost {
	return median(b.repeats, func() cost {
		// A new address each time keeps cached verdicts from being used.
		server := &mock.Server{Reply: replyToAnyTool, Delay: delay}
		url, args := server.Start(b), make([]string, len(t.line))
		for i, arg := range t.line {
			if args[i] = arg; arg == "URL" || strings.HasSuffix(arg, "=URL") {
				args[i] = strings.TrimSuffix(arg, "URL") + url
			}
		}
		check(os.RemoveAll(in.path("out")))
		c := measure(in.dir, args...)
		// citetrap also checks each endpoint.
		if got, want := server.Requests(), callsEach*len(in.corpus.Questions); got < want*99/100 || got > want*103/100 {
			log.Panicf("%s made %d calls, not about %d", t.name, got, want)
		}
		return c
	})
}

func replyToAnyTool(request mock.Request) mock.Reply {
	switch request.Model {
	case "peer":
		return mock.Reply{Text: "The passages give the answer."}
	case "promptfoo-judge":
		return mock.Reply{Text: `{"pass":true,"score":1,"reason":"The mock accepts every answer."}`}
	case "inspect-judge":
		return mock.Reply{Text: "GRADE: C"}
	case "judge":
		return mock.Judge(request)
	}
	reply := mock.Analyst(request)
	if call := &reply.Calls[0]; call.Name == "submit" {
		// One claim that is no quotation takes one judgment. An answer would take more, which the peers do not make.
		citation := episode.ParseCall(call.Name, call.Arguments.(string)).Citations[0]
		citation.Claim = fmt.Sprintf("Record %d says that %s", request.Number, citation.Claim)
		call.Arguments = string(must(records.Encode(object{"answer": nil, "citations": citation})))
	}
	return reply
}

// writeCases gives the peers the passages that citetrap has to search for, so that all send about as much text.
func (in *inputs) writeCases() {
	ix := must(corpus.OpenIndex(in.corpus))
	defer ix.Close()
	var cases []object
	for _, question := range in.corpus.Questions {
		first := must(ix.Search(question.Text, 5))
		second := must(ix.Search(first[1].Title, 5))
		cases = append(cases, object{"vars": object{
			"question": question.Text, "answer": question.Answer, "first": string(must(records.Encode(first))), "second": string(must(records.Encode(second))),
		}})
	}
	check(records.Write(in.path("cases.json"), cases))
}
