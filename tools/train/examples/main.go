// Command examples turns labelled data into the judge's training examples, with the product's own
// cutter, excerpts and tokenizer. tools/train/train.py runs it.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"os"
	"path/filepath"

	"citetrap/internal/records"
	"citetrap/judge"
	"citetrap/judge/nli"
	"citetrap/judge/nli/deberta"
	"citetrap/judge/nli/input"
)

// example is an input with what the model should make of it. A nil target has no loss.
type example struct {
	// Set names the kind of example, and Held says that it is kept out of training.
	Set  string `json:"set"`
	Held bool   `json:"held,omitempty"`
	deberta.Input
	// Against is the chance that the text in question is not entailed, and Contradicted that it is then contradicted.
	Against      *float64 `json:"against,omitempty"`
	Contradicted *float64 `json:"contradicted,omitempty"`
	// Faulty holds 1 for each token of the text that is at fault, and 0 for the rest.
	Faulty []int `json:"faulty,omitempty"`
	// Stances lists those that are right.
	Stances []int `json:"stances,omitempty"`
	input.Lack
	// Text is for a person who reads the results.
	Text string `json:"text"`
}

// How far each kind of label is smoothed.
const (
	ourDoubt    = 0.01
	peopleDoubt = 0.08
)

func chance(holds bool, doubt float64) *float64 {
	if holds {
		return new(1 - doubt)
	}
	return &doubt
}

func stances(right ...judge.Stance) []int {
	numbers := make([]int, len(right))
	for i, stance := range right {
		numbers[i] = int(stance)
	}
	return numbers
}

type maker struct {
	input.Maker
	random   *rand.Rand
	examples []example
	// These are from earlier records, to stand where they do not belong.
	questions, facts, golds []string
	// held applies to the examples that are being added.
	held bool
}

// begin starts on a record, whose choices then do not depend on the other records. One name in so many is held out.
func (m *maker) begin(name string, heldOneIn uint64) {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(name)) // A hash never fails.
	m.random = rand.New(rand.NewPCG(hash.Sum64(), 1))
	m.held = m.random.Uint64N(heldOneIn) == 0
}

func (m *maker) sometimes(share float64) bool { return m.random.Float64() < share }

func (m *maker) add(e example) {
	e.Held = m.held
	m.examples = append(m.examples, e)
}

// each reads the records of the files that match the patterns.
func each[T any](visit func(T) error, patterns ...string) error {
	for _, pattern := range patterns {
		paths, err := filepath.Glob(pattern)
		if err != nil || len(paths) == 0 {
			return errors.Join(err, fmt.Errorf("no file matches %s", pattern))
		}
		for _, path := range paths {
			if err := records.Each(path, func(_ records.Place, record T) error { return visit(record) }); err != nil {
				return err
			}
		}
	}
	return nil
}

// run writes the examples, and prints the folder of the base model, which it fetches if need be.
func run(own, outside, out string) error {
	model, err := nli.Locate(context.Background(), "", os.Stderr)
	if err != nil {
		return err
	}
	fmt.Println(model)
	tokenizer, err := deberta.LoadTokenizer(model)
	if err != nil {
		return err
	}
	m := &maker{Maker: input.Maker{Tokenizer: tokenizer}}
	err = errors.Join(
		each(m.answers, filepath.Join(own, "answers*.jsonl")),
		m.loneStances(filepath.Join(outside, "training/stances.tsv")),
		each(m.reply, filepath.Join(outside, "training/replies.jsonl"), filepath.Join(own, "replies-*.jsonl")),
		each(m.claims, filepath.Join(own, "claims-*.jsonl")),
		each(m.subjects, filepath.Join(own, "subjects.jsonl")),
		each(m.attribution, filepath.Join(outside, "attribution/*.jsonl")),
		m.fiction(),
		each(m.ratedAnswer, filepath.Join(outside, "answers.jsonl")),
		each(m.backing, filepath.Join(own, "backing*.jsonl")),
		each(m.comparison, filepath.Join(own, "comparisons.jsonl")),
	)
	if err != nil {
		return err
	}
	return records.WriteLines(out, m.examples)
}

func main() {
	own := flag.String("own", "tools/train/data", "the folder of the project's own data")
	outside := flag.String("data", "", "the folder of the data that the project does not ship")
	out := flag.String("out", "examples.jsonl", "the file to write")
	flag.Parse()
	if err := run(*own, *outside, *out); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
