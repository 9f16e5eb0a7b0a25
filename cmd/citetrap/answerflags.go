package main

import (
	"os"
	"sync"

	"github.com/spf13/cobra"

	"citetrap/corpus"
	"citetrap/corpus/corpora"
	"citetrap/internal/records"
	"citetrap/run/submission"
	"citetrap/score"
)

// answerFlags say how a file of answers is read and judged.
type answerFlags struct {
	scoring    *scoringFlags
	corpusName *string
	fields     []string
	options    submission.Options

	// search is set by open, if the answers are on a corpus or one is named. It opens the index on first use.
	search score.Search
	index  *corpus.Index
}

func addAnswerFlags(cmd *cobra.Command) *answerFlags {
	f := &answerFlags{scoring: addScoringFlags(cmd), corpusName: corpusFlag(cmd)}
	cmd.Flags().BoolVar(&f.options.NoMarkers, "no-markers", false, "the replies are not meant to have markers such as [1]: judge each claim against all their passages")
	cmd.Flags().StringArrayVar(&f.fields, "field", nil, "where a field is in your file, as `NAME=PATH`, such as response=output.text; may be repeated")
	return f
}

// open reads a file, or standard input for "-", and opens a judge that can read its language. The caller closes that, and f.
func (f *answerFlags) open(cmd *cobra.Command, path string) (*submission.Set, *judging, error) {
	file, err := records.OpenOr(path, cmd.InOrStdin())
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	if f.options.Fields, err = submission.ParseFields(f.fields); err != nil {
		return nil, nil, err
	}
	f.options.OpenCorpus = sync.OnceValues(func() (*corpus.Corpus, error) { return f.openCorpus(cmd) })
	if cmd.Flags().Changed("corpus") {
		f.options.CorpusName = *f.corpusName
	}
	set, err := submission.Read(nameOfInput(path), file, f.options)
	if err != nil {
		return nil, nil, err
	}
	// A file is the segments of a TREC run, and no corpus to search.
	if info, err := os.Stat(*f.corpusName); f.options.CorpusName != "" && (err != nil || info.IsDir()) {
		if _, err := f.options.OpenCorpus(); err != nil {
			return nil, nil, err
		}
	}
	for _, text := range set.Notices {
		notice(cmd, text)
	}
	f.scoring.judge.willRead(textsOfSet(set)...)
	s, err := f.scoring.open(cmd)
	return set, s, err
}

func (f *answerFlags) openCorpus(cmd *cobra.Command) (*corpus.Corpus, error) {
	c, err := corpora.Open(cmd.Context(), *f.corpusName, cmd.ErrOrStderr())
	openIndex := sync.OnceValue(func() (err error) {
		f.index, err = corpus.OpenIndex(c)
		return err
	})
	f.search = func(query string, k int) ([]corpus.Hit, error) {
		if err := openIndex(); err != nil {
			return nil, err
		}
		return f.index.Search(query, k)
	}
	return c, err
}

func (f *answerFlags) Close() error {
	if f.index == nil {
		return nil
	}
	return f.index.Close()
}

func nameOfInput(path string) string {
	if path == "-" {
		return "stdin"
	}
	return path
}
