package main

import (
	"sync"

	"github.com/spf13/cobra"

	"citetrap/corpus"
	"citetrap/corpus/corpora"
)

const (
	defaultCorpus = "hotpotqa"
	corpusChoices = "hotpotqa, fiction, fiction:SEED, hotpotqa-hard, fiction-hard, hotpotqa-withheld, hotpotqa-briefs or a corpus folder"
)

// namedCorpus is loaded once, on first use, since that may take a download.
type namedCorpus struct {
	name string
	load func() (*corpus.Corpus, error)
}

func corpusNamed(cmd *cobra.Command, name string) *namedCorpus {
	c := &namedCorpus{name: name}
	c.load = sync.OnceValues(func() (*corpus.Corpus, error) { return corpora.Open(cmd.Context(), c.name, cmd.ErrOrStderr()) })
	return c
}

func corpusFlag(cmd *cobra.Command) *namedCorpus {
	c := corpusNamed(cmd, defaultCorpus)
	cmd.Flags().StringVar(&c.name, "corpus", c.name, corpusChoices)
	return c
}

func (c *namedCorpus) openIndex() (*corpus.Index, error) {
	loaded, err := c.load()
	if err != nil {
		return nil, err
	}
	return corpus.OpenIndex(loaded)
}

// texts returns the passages whose language a judge must be able to read. A built-in corpus is known to be in English.
func (c *namedCorpus) texts() (texts []string) {
	if corpora.BuiltIn(c.name) {
		return nil
	}
	// Opening the index reports the error.
	if loaded, err := c.load(); err == nil {
		for _, passage := range loaded.Passages {
			texts = append(texts, passage.Text)
		}
	}
	return texts
}
