package main

import (
	"os"
	"sync"

	"github.com/spf13/cobra"

	"citetrap/corpus"
	"citetrap/internal/records"
	"citetrap/judge"
	"citetrap/judge/judges"
	"citetrap/run/submission"
	"citetrap/score"
)

// answerFlags say how a file of answers is read and judged.
type answerFlags struct {
	scoring *judgeFlags
	corpus  *namedCorpus
	fields  []string
	options submission.Options

	// open sets the judge, and search if the answers are on a corpus or one is named. search opens the index on first use.
	judge  judge.Judge
	search score.Search
	index  *corpus.Index
}

func addAnswerFlags(cmd *cobra.Command) *answerFlags {
	f := &answerFlags{scoring: addScoringFlags(cmd), corpus: corpusFlag(cmd)}
	cmd.Flags().BoolVar(&f.options.NoMarkers, "no-markers", false, "the replies are not meant to have markers such as [1]: judge each claim against all their passages")
	cmd.Flags().StringArrayVar(&f.fields, "field", nil, "where a field is in your file, as `NAME=PATH`, such as response=output.text; may be repeated")
	return f
}

// open reads a file, or standard input for "-", and opens a judge that can read its language. The caller closes f.
func (f *answerFlags) open(cmd *cobra.Command, path string) (*submission.Set, error) {
	file, err := records.OpenOr(path, cmd.InOrStdin())
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if f.options.Fields, err = submission.ParseFields(f.fields); err != nil {
		return nil, err
	}
	f.options.OpenCorpus = sync.OnceValues(f.openCorpus)
	if cmd.Flags().Changed("corpus") {
		f.options.CorpusName = f.corpus.name
	}
	set, err := submission.Read(nameOfInput(path), file, f.options)
	if err != nil {
		return nil, err
	}
	// A file is the segments of a TREC run, and no corpus to search.
	if info, err := os.Stat(f.corpus.name); f.options.CorpusName != "" && (err != nil || info.IsDir()) {
		if _, err := f.options.OpenCorpus(); err != nil {
			return nil, err
		}
	}
	for _, text := range set.Notices {
		notice(cmd, text)
	}
	f.judge, err = f.scoring.open(unbounded, func() []string { return textsOfSet(set) })
	return set, err
}

func (f *answerFlags) openCorpus() (*corpus.Corpus, error) {
	openIndex := sync.OnceValue(func() (err error) {
		f.index, err = f.corpus.openIndex()
		return err
	})
	f.search = func(query string, k int) ([]corpus.Hit, error) {
		if err := openIndex(); err != nil {
			return nil, err
		}
		return f.index.Search(query, k)
	}
	return f.corpus.load()
}

func (f *answerFlags) Close() error {
	if f.index != nil {
		defer f.index.Close()
	}
	return judges.Close(f.judge)
}

func nameOfInput(path string) string {
	if path == "-" {
		return "stdin"
	}
	return path
}
