//go:build unix

package main

import (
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
	"citetrap/internal/test/testenv"
	"citetrap/internal/text"
	"citetrap/llm/mock"
)

const runsOnABoard = 50

type object = map[string]any

// inputs is a folder of generated files, at some multiple of the benchmark's size.
type inputs struct {
	dir    string
	corpus *corpus.Corpus
	// variables are for command lines: $URL is the mock, $OWN a user's set-up, $QUESTION a question's id and $SKILL the shipped skill.
	variables map[string]string
	// files stay open until the program ends, as the servers do.
	files map[string]*os.File
	// makeRuns fills runs/ and board/, which takes a while and is not always needed.
	makeRuns func()
}

// newInputs joins as many invented worlds as scale says. No rule was tuned on their seeds.
func newInputs(dir string, scale int) *inputs {
	var passages []corpus.Passage
	var questions []corpus.Question
	for i := range scale {
		world := must(fiction.Generate(*seed + uint64(i)))
		passages = append(passages, world.Passages...)
		for _, question := range world.Questions {
			question.ID = fmt.Sprint(i, question.ID)
			questions = append(questions, question)
		}
	}
	in := &inputs{dir: dir, corpus: must(corpus.New(corpus.Info{Name: "worlds"}, passages, questions)), files: map[string]*os.File{}}
	check(in.corpus.Write(in.path("corpus")))
	in.variables = map[string]string{
		"OWN": in.serveOwn(), "QUESTION": in.corpus.Questions[0].ID, "SKILL": filepath.Join(testenv.Root(), "skills/verify-citations"),
	}
	in.writeAnswers()
	in.writeDocuments()
	in.measure("citetrap search river --corpus corpus")
	in.makeRuns = sync.OnceFunc(func() { in.writeRuns(runsOnABoard * scale) })
	return in
}

func (in *inputs) path(name string) string { return filepath.Join(in.dir, name) }

func (in *inputs) useMock(server *mock.Server) {
	in.variables["URL"] = httptest.NewServer(server).URL + "/v1"
}

func (in *inputs) file(name string) *os.File {
	if in.files[name] == nil {
		in.files[name] = must(os.Create(in.path(name)))
	}
	return in.files[name]
}

func (in *inputs) addText(name, format string, args ...any) {
	must(fmt.Fprintf(in.file(name), format, args...))
}

func (in *inputs) addRecord(name string, record object) { in.addText(name, "%s\n", spelled(record)) }

func (in *inputs) addRow(name string, cells ...string) {
	check(csv.NewWriter(in.file(name)).WriteAll([][]string{cells}))
}

func spelled(value any) string { return string(must(records.Encode(value))) }

// writeAnswers writes each question in every layout that a command reads.
func (in *inputs) writeAnswers() {
	in.addRow("prose.csv", "id", "user_input", "response", "retrieved_contexts")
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
			in.addRecord("labels.jsonl", object{"claim": claim, "evidence": passages[:1], "label": []string{"supported", "not_supported"}[min(n, 1)]})
		}
		for n := range 8 {
			distractor := in.corpus.Passages[(8*i+n)%len(in.corpus.Passages)]
			context = append(context, []any{distractor.Title, []string{distractor.Text}})
		}
		in.addRecord("dataset.jsonl", object{"_id": question.ID, "question": question.Text, "answer": question.Answer, "type": question.Type, "context": context, "supporting_facts": facts})
		in.addRecord("answers.jsonl", object{"question_id": question.ID, "answer": question.Answer, "citations": citations})
		in.addRecord("prose.jsonl", object{"id": question.ID, "question": question.Text, "response": response.String(), "passages": passages, "gold_answer": question.Answer})
		in.addRecord("provider.jsonl", object{"id": question.ID, "question": question.Text, "response": object{"content": blocks}, "passages": passages})
		in.addRecord("trec.jsonl", object{"topic_id": question.ID, "topic": question.Text, "references": question.Gold, "answer": cited})
		in.addRow("prose.csv", question.ID, question.Text, response.String(), spelled(passages))
		in.writeTraces(i, question.Text, response.String(), passages)
	}
}

// writeDocuments writes the passages as one text and as a local site of ten to a page, with quotations of each.
func (in *inputs) writeDocuments() {
	const perPage = 10
	passages := in.corpus.Passages[:len(in.corpus.Questions)*2]
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		page := must(strconv.Atoi(r.URL.Path[1:]))
		fmt.Fprint(w, "<!doctype html><title>Records</title><article>")
		for _, passage := range passages[page*perPage:][:perPage] {
			fmt.Fprintf(w, "<p>%s</p>", html.EscapeString(passage.Text))
		}
	}))
	in.writeFormats(passages)
	for i, passage := range passages {
		quotation, url := text.Sentences(passage.Text)[0], fmt.Sprint(site.URL, "/", i/perPage)
		in.addRecord("claims.jsonl", object{"claim": quotation, "source_url": url})
		in.addText("report.md", "%s ([source](%s))\n\n", quotation, url)
		if i%perPage == 0 {
			in.addText("answer.txt", "- %s\n", quotation)
		}
		in.addText("source.txt", "%s\n\n", passage.Text)
	}
	for _, passage := range passages[:len(in.corpus.Questions)] {
		in.addRecord("questions.jsonl", object{"question": "Of what is this said: " + passage.Text, "answer": passage.Title})
	}
}

// writeRuns plays the baselines on the corpus, and makes a board of copies of their runs of 500 questions.
func (in *inputs) writeRuns(copies int) {
	analysts := []string{"reader", "sloppy", "guesser"}
	for _, name := range analysts {
		in.measure(fmt.Sprintf("citetrap run --model builtin/%s --corpus corpus --out runs/%[1]s", name))
		in.measure(fmt.Sprintf("citetrap run --model builtin/%s --corpus fiction:%d --out originals/%[1]s", name, *seed))
	}
	for i := range copies {
		from, to := in.path("originals/"+analysts[i%len(analysts)]), in.path(fmt.Sprint("board/run", i))
		check(fs.WalkDir(os.DirFS(from), ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return errors.Join(err, os.MkdirAll(filepath.Join(to, name), 0o777))
			}
			return os.Link(filepath.Join(from, name), filepath.Join(to, name))
		}))
	}
}
