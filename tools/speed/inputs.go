//go:build unix

package main

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"html"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"citetrap/corpus"
	"citetrap/corpus/fiction"
	"citetrap/internal/records"
	"citetrap/internal/text"
)

const runsOnABoard = 50

type object = map[string]any

// inputs is a folder of generated files, at some multiple of the benchmark's size.
type inputs struct {
	dir    string
	scale  int
	corpus *corpus.Corpus
	// makeRuns fills runs/ and board/, which takes a while and is not always needed.
	makeRuns func()
}

// newInputs joins as many invented worlds as scale says. No rule was tuned on their seeds.
func (b *bench) newInputs(seed uint64, scale int) *inputs {
	var passages []corpus.Passage
	var questions []corpus.Question
	for i := range scale {
		world := must(fiction.Generate(seed + uint64(i)))
		passages = append(passages, world.Passages...)
		for _, question := range world.Questions {
			question.ID = fmt.Sprint(i, question.ID)
			questions = append(questions, question)
		}
	}
	in := &inputs{dir: filepath.Join(b.dir, fmt.Sprint("x", scale)), scale: scale, corpus: must(corpus.New(corpus.Info{Name: "worlds"}, passages, questions))}
	check(in.corpus.Write(in.path("corpus")))
	in.writeAnswers()
	b.writeDocuments(in)
	measure(in.dir, b.binary, "search", "river", "--corpus", "corpus")
	in.makeRuns = sync.OnceFunc(func() { b.makeRuns(in, seed) })
	return in
}

func (in *inputs) path(name string) string { return filepath.Join(in.dir, name) }

// writeAnswers writes each question in every layout that a command reads.
func (in *inputs) writeAnswers() {
	var dataset, answers, prose, labels, provider, trec []object
	sheet := [][]string{{"id", "user_input", "response", "retrieved_contexts"}}
	for i, question := range in.corpus.Questions {
		var context, facts [][]any
		var citations, passages, blocks, cited []object
		var response strings.Builder
		for n, id := range question.Gold {
			passage, _ := in.corpus.Passage(id)
			sentences := text.Sentences(passage.Text)
			claim := "It is recorded that " + sentences[0]
			context, facts = append(context, []any{passage.Title, sentences}), append(facts, []any{passage.Title, 0})
			citations, passages = append(citations, object{"claim": claim, "passage_id": id}), append(passages, object{"title": passage.Title, "text": passage.Text})
			fmt.Fprintf(&response, "%s [%d] ", claim, n+1)
			blocks = append(blocks, object{"type": "text", "text": claim + " ", "citations": []object{{"type": "char_location", "cited_text": sentences[0], "document_index": n}}})
			cited = append(cited, object{"text": claim, "citations": []int{n}})
			labels = append(labels, object{"claim": claim, "evidence": passages[:1], "label": []string{"supported", "not_supported"}[min(n, 1)]})
		}
		for n := range 8 {
			distractor := in.corpus.Passages[(8*i+n)%len(in.corpus.Passages)]
			context = append(context, []any{distractor.Title, []string{distractor.Text}})
		}
		dataset = append(dataset, object{"_id": question.ID, "question": question.Text, "answer": question.Answer, "type": question.Type, "context": context, "supporting_facts": facts})
		answers = append(answers, object{"question_id": question.ID, "answer": question.Answer, "citations": citations})
		prose = append(prose, object{"id": question.ID, "question": question.Text, "response": response.String(), "passages": passages, "gold_answer": question.Answer})
		provider = append(provider, object{"id": question.ID, "question": question.Text, "response": object{"content": blocks}, "passages": passages})
		trec = append(trec, object{"topic_id": question.ID, "topic": question.Text, "references": question.Gold, "answer": cited})
		sheet = append(sheet, []string{question.ID, question.Text, response.String(), string(must(records.Encode(passages)))})
	}
	in.writeTraces(prose)
	var rows bytes.Buffer
	check(csv.NewWriter(&rows).WriteAll(sheet))
	check(os.WriteFile(in.path("prose.csv"), rows.Bytes(), 0o666))
	for name, lines := range map[string][]object{"dataset": dataset, "answers": answers, "prose": prose, "labels": labels, "provider": provider, "trec": trec} {
		check(records.WriteLines(in.path(name+".jsonl"), lines))
	}
}

// writeDocuments writes the passages as one text and as a local site of ten to a page, with quotations of each.
func (b *bench) writeDocuments(in *inputs) {
	const perPage = 10
	passages := in.corpus.Passages[:len(in.corpus.Questions)*2]
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		page := must(strconv.Atoi(r.URL.Path[1:]))
		fmt.Fprint(w, "<!doctype html><title>Records</title><article>")
		for _, passage := range passages[page*perPage:][:perPage] {
			fmt.Fprintf(w, "<p>%s</p>", html.EscapeString(passage.Text))
		}
	}))
	b.Cleanup(site.Close)
	in.writeFormats(passages)
	var source, answer, report []byte
	var claims, questions []object
	for i, passage := range passages {
		quotation := text.Sentences(passage.Text)[0]
		claims = append(claims, object{"claim": quotation, "source_url": fmt.Sprint(site.URL, "/", i/perPage)})
		report = fmt.Appendf(report, "%s ([source](%s/%d))\n\n", quotation, site.URL, i/perPage)
		if i%perPage == 0 {
			answer = fmt.Appendln(answer, "-", quotation)
		}
		source = fmt.Appendf(source, "%s\n\n", passage.Text)
	}
	for _, passage := range passages[:len(in.corpus.Questions)] {
		questions = append(questions, object{"question": "Of what is this said: " + passage.Text, "answer": passage.Title})
	}
	check(errors.Join(
		records.WriteLines(in.path("claims.jsonl"), claims), records.WriteLines(in.path("questions.jsonl"), questions),
		os.WriteFile(in.path("report.md"), report, 0o666), os.WriteFile(in.path("source.txt"), source, 0o666), os.WriteFile(in.path("answer.txt"), answer, 0o666)))
}

// makeRuns plays the baselines on the corpus, and makes a board of copies of their runs of 500 questions.
func (b *bench) makeRuns(in *inputs, seed uint64) {
	analysts := []string{"reader", "sloppy", "guesser"}
	for _, name := range analysts {
		measure(in.dir, b.binary, "run", "--model", "builtin/"+name, "--corpus", "corpus", "--out", "runs/"+name)
		measure(in.dir, b.binary, "run", "--model", "builtin/"+name, "--corpus", fmt.Sprint("fiction:", seed), "--out", "originals/"+name)
	}
	for i := range runsOnABoard * in.scale {
		from, to := in.path("originals/"+analysts[i%len(analysts)]), in.path(fmt.Sprint("board/run", i))
		check(fs.WalkDir(os.DirFS(from), ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return errors.Join(err, os.MkdirAll(filepath.Join(to, name), 0o777))
			}
			return os.Link(filepath.Join(from, name), filepath.Join(to, name))
		}))
	}
}
