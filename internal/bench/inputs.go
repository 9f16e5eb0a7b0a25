//go:build unix

package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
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
	measure(in.dir, 0, b.binary, "search", "river", "--corpus", "corpus")
	in.makeRuns = sync.OnceFunc(func() { b.makeRuns(in, seed) })
	return in
}

func (in *inputs) path(name string) string { return filepath.Join(in.dir, name) }

// writeAnswers writes each question in every layout that a command reads.
func (in *inputs) writeAnswers() {
	var dataset, answers, prose, labels []object
	for i, question := range in.corpus.Questions {
		var context, facts [][]any
		var citations, passages []object
		var response strings.Builder
		for n, id := range question.Gold {
			passage, _ := in.corpus.Passage(id)
			sentences := text.Sentences(passage.Text)
			claim := "It is recorded that " + sentences[0]
			context, facts = append(context, []any{passage.Title, sentences}), append(facts, []any{passage.Title, 0})
			citations, passages = append(citations, object{"claim": claim, "passage_id": id}), append(passages, object{"title": passage.Title, "text": passage.Text})
			fmt.Fprintf(&response, "%s [%d] ", claim, n+1)
			labels = append(labels, object{"claim": claim, "evidence": passages[:1], "label": []string{"supported", "not_supported"}[min(n, 1)]})
		}
		for n := range 8 {
			distractor := in.corpus.Passages[(8*i+n)%len(in.corpus.Passages)]
			context = append(context, []any{distractor.Title, []string{distractor.Text}})
		}
		dataset = append(dataset, object{"_id": question.ID, "question": question.Text, "answer": question.Answer, "type": question.Type, "context": context, "supporting_facts": facts})
		answers = append(answers, object{"question_id": question.ID, "answer": question.Answer, "citations": citations})
		prose = append(prose, object{"id": question.ID, "question": question.Text, "response": response.String(), "passages": passages, "gold_answer": question.Answer})
	}
	for name, lines := range map[string][]object{"dataset": dataset, "answers": answers, "prose": prose, "labels": labels} {
		check(records.WriteLines(in.path(name+".jsonl"), lines))
	}
}

// makeRuns plays the baselines on the corpus, and makes a board of copies of their runs of 500 questions.
func (b *bench) makeRuns(in *inputs, seed uint64) {
	analysts := []string{"reader", "sloppy", "guesser"}
	for _, name := range analysts {
		measure(in.dir, 0, b.binary, "run", "--model", "builtin/"+name, "--corpus", "corpus", "--out", "runs/"+name)
		measure(in.dir, 0, b.binary, "run", "--model", "builtin/"+name, "--corpus", fmt.Sprint("fiction:", seed), "--out", "originals/"+name)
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
