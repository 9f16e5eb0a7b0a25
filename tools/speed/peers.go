//go:build unix

package main

import (
	"embed"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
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

// tool has a command line that ends in its flag for concurrency.
type tool struct{ name, line string }

const mockEnv = "env OPENAI_BASE_URL=$URL OPENAI_API_KEY=none "

var peers = []tool{
	{"promptfoo", mockEnv + `PROMPTFOO_CONFIG_DIR=out PROMPTFOO_DISABLE_TELEMETRY=1 PROMPTFOO_DISABLE_UPDATE=1
		$PEERS/node_modules/.bin/promptfoo eval --config=promptfoo.yaml --no-cache --no-table --no-progress-bar --no-share --max-concurrency`},
	{"Inspect AI", mockEnv + `ANALYST_BASE_URL=$URL ANALYST_API_KEY=none
		$PEERS/venv/bin/inspect eval inspect_task.py --model=openai-api/analyst/peer --log-dir=out --display=none --max-connections`},
}

func timePeers(in *inputs) {
	line := "citetrap run --model analyst --base-url $URL --corpus corpus --out out --judge llm:judge --judge-base-url $URL --concurrency"
	tools := []tool{{"citetrap", line}}
	if *peersDir != "" {
		tools = append(tools, peers...)
		in.variables["PEERS"] = must(filepath.Abs(*peersDir))
		check(os.CopyFS(in.dir, must(fs.Sub(peerFiles, "peers"))))
		in.writeCases()
	}
	waves := (len(in.corpus.Questions) + concurrency - 1) / concurrency
	table := terminal.Table{{"tool", "instant mock", "200 ms replies", "the replies alone", "over that"}}
	for _, t := range tools {
		if wanted("peers " + t.name) {
			limit := time.Duration(waves*callsEach) * slowReply
			if t.name == "citetrap" {
				// Its judge has places of its own, so only the last judgments add time.
				limit = time.Duration(waves*(callsEach-1)+1) * slowReply
			}
			instant, slow := t.time(in, 0), t.time(in, slowReply)
			table.Add(t.name, instant.String(), slow.String(), spell(limit), fmt.Sprintf("%.1f%%", 100*float64(slow.wall-limit)/float64(limit)))
		}
	}
	printTable(table)
}

func (t tool) time(in *inputs, delay time.Duration) cost {
	return in.median(func() cost {
		server := &mock.Server{Reply: replyToAnyTool, Delay: delay}
		in.useMock(server)
		c := in.measure(fmt.Sprint(t.line, "=", concurrency))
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
		call.Arguments = spelled(object{"answer": nil, "citations": citation})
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
			"question": question.Text, "answer": question.Answer, "first": spelled(first), "second": spelled(second),
		}})
	}
	check(records.Write(in.path("cases.json"), cases))
}
