//go:build unix

package main

import (
	"cmp"
	"fmt"
	"log"
	"os"
	"strings"
	"time"

	"citetrap/agent/episode"
	"citetrap/internal/terminal"
	"citetrap/llm/mock"
	"citetrap/run"
)

const (
	// turnsEach is the mock analyst's two searches and its submit.
	turnsEach = 3
	realReply = time.Second
)

// timeNLI times the local judge on paraphrases, with no score remembered.
func timeNLI(in *inputs) {
	overlap, cpu := wanted("nli, overlap"), wanted("nli, CPU")
	if !overlap && !cpu {
		return
	}
	in.variables["CORPUS"] = cmp.Or(*nliCorpus, "corpus")
	// This leaves the model downloaded and the index built.
	playParaphrases(in, 0, "--judge nli --out warm --limit 1")
	if overlap {
		timeOverlap(in)
	}
	if cpu {
		timeCPU(in)
	}
}

func playParaphrases(in *inputs, delay time.Duration, flags string) cost {
	in.useMock(&mock.Server{Reply: paraphrase, Delay: delay})
	const line = "citetrap run --model analyst --base-url $URL --corpus $CORPUS --limit %d --concurrency %d %s"
	return in.measure(fmt.Sprintf(line, *nliQuestions, concurrency, flags))
}

func timeOverlap(in *inputs) {
	limit := time.Duration((*nliQuestions+concurrency-1)/concurrency*turnsEach) * realReply
	c := in.median(func() cost { return playParaphrases(in, realReply, "--judge nli --out out") })
	over := fmt.Sprintf("%.1f%%", 100*float64(c.wall-limit)/float64(limit))
	printTable(terminal.Table{
		{"run under nli", "1 s replies", "CPU", "over the limit of " + spell(limit)},
		{fmt.Sprint(*nliQuestions, " questions in paraphrase"), c.String(), spell(c.cpu), over},
	})
}

func timeCPU(in *inputs) {
	playParaphrases(in, 0, "--judge gold --out paraphrases")
	played, claims := must(run.Open(in.path("paraphrases"))), 0
	for _, question := range played.Questions {
		claims += len(played.Episode(question.ID).Citations)
	}
	c := in.median(func() cost {
		check(os.CopyFS(in.path("out"), os.DirFS(played.Dir)))
		return in.measure("citetrap judge out --judge nli")
	})
	if scores, _ := os.ReadDir(scoresDir()); len(scores) == 0 {
		log.Panic("no score was stored where this tool clears them, so the judge may have been timed on remembered ones")
	}
	printTable(terminal.Table{{"judge under nli", "wall", "CPU"}, {fmt.Sprint(claims, " claims"), c.String(), spell(c.cpu)}})
}

var rewording = strings.NewReplacer(" is a", " is known as a", " was a", " was known as a", " founded ", " set up ", " located ", " found ")

// paraphrase is the mock analyst with no claim left as a sentence of its passage, which would need no model.
func paraphrase(request mock.Request) mock.Reply {
	reply := mock.Analyst(request)
	if call := &reply.Calls[0]; call.Name == "submit" {
		action := episode.ParseCall(call.Name, call.Arguments.(string))
		for i, citation := range action.Citations {
			if action.Citations[i].Claim = rewording.Replace(citation.Claim); action.Citations[i].Claim == citation.Claim {
				action.Citations[i].Claim = strings.TrimSuffix(citation.Claim, ".") + ", as the record has it."
			}
		}
		call.Arguments = spelled(object{"answer": action.Answer, "citations": action.Citations})
	}
	return reply
}
