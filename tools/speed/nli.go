//go:build unix

package main

import (
	"cmp"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"citetrap/agent/episode"
	"citetrap/internal/records"
	"citetrap/internal/terminal"
	"citetrap/llm/mock"
	"citetrap/run"
)

const (
	// turnsEach is the mock analyst's two searches and its submit.
	turnsEach = 3
	realReply = time.Second
)

// nliRows times the local judge on paraphrases, with no score remembered.
type nliRows struct {
	*bench
	// corpus is a name or an absolute path, or empty for the invented one.
	corpus    string
	questions int
}

func (n nliRows) time(in *inputs) {
	overlap, cpu := n.only.MatchString("nli, overlap"), n.only.MatchString("nli, CPU")
	if !overlap && !cpu {
		return
	}
	// This leaves the model downloaded and the index built.
	measure(in.dir, append(n.play("warm", "nli", 0), "--limit", "1")...)
	if overlap {
		n.timeOverlap(in)
	}
	if cpu {
		n.timeCPU(in)
	}
}

func (n nliRows) play(out, judge string, delay time.Duration) []string {
	url := (&mock.Server{Reply: paraphrase, Delay: delay}).Start(n)
	return []string{
		n.binary, "run", "--model", "analyst", "--base-url", url, "--corpus", cmp.Or(n.corpus, "corpus"), "--limit", strconv.Itoa(n.questions),
		"--concurrency", strconv.Itoa(concurrency), "--judge", judge, "--out", out,
	}
}

func (n nliRows) forget(in *inputs) {
	check(os.RemoveAll(in.path("out")))
	n.forgetScores()
}

func (b *bench) forgetScores() { check(os.RemoveAll(filepath.Join(b.dir, "cache", "verdicts"))) }

func (n nliRows) timeOverlap(in *inputs) {
	limit := time.Duration((n.questions+concurrency-1)/concurrency*turnsEach) * realReply
	c := median(n.repeats, func() cost {
		n.forget(in)
		return measure(in.dir, n.play("out", "nli", realReply)...)
	})
	printTable(terminal.Table{
		{"run under nli", "1 s replies", "CPU", "over the limit of " + spell(limit)},
		{fmt.Sprint(n.questions, " questions in paraphrase"), c.String(), spell(c.cpu), fmt.Sprintf("%.1f%%", 100*float64(c.wall-limit)/float64(limit))},
	})
}

func (n nliRows) timeCPU(in *inputs) {
	measure(in.dir, n.play("paraphrases", "gold", 0)...)
	played, claims := must(run.Open(in.path("paraphrases"))), 0
	for _, question := range played.Questions {
		claims += len(played.Episode(question.ID).Citations)
	}
	c := median(n.repeats, func() cost {
		n.forget(in)
		check(os.CopyFS(in.path("out"), os.DirFS(played.Dir)))
		return measure(in.dir, n.binary, "judge", "out", "--judge", "nli")
	})
	if scores, _ := os.ReadDir(filepath.Join(n.dir, "cache", "verdicts")); len(scores) == 0 {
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
		call.Arguments = string(must(records.Encode(object{"answer": action.Answer, "citations": action.Citations})))
	}
	return reply
}
