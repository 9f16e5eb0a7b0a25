package corpora

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"citetrap/corpus"
	"citetrap/corpus/source"
	"citetrap/corpus/trap"
	"citetrap/internal/document"
)

// Recipe says how to build a corpus. The same recipe and input give the same bytes.
type Recipe struct {
	Name string
	// From is a data set's file, a corpus as Open names it, a folder of documents or one
	// document. With QA it is documents or a file of passages.
	From string
	QA   string
	// Questions is a count or source.All. Zero means DefaultQuestions of a data
	// set, and all of a corpus or of a user's own.
	Questions int
	Seed      uint64
	Traps     []corpus.Trap
}

// Build makes a corpus, and tells progress what it skips or cannot reach.
func Build(ctx context.Context, recipe Recipe, progress io.Writer) (*corpus.Corpus, error) {
	pool, size, err := recipe.read(ctx, progress)
	if err != nil {
		return nil, err
	}
	answered := slices.ContainsFunc(pool.Questions, func(q corpus.Question) bool { return q.Answer != "" })
	if !answered && len(recipe.Traps) > 0 {
		return nil, errors.New("traps need questions with answers; give some with --qa, or have them written with --generate")
	}
	size = cmp.Or(recipe.Questions, size)
	if !answered {
		c, err := pool.Corpus(recipe.Name, pool.Select(size, recipe.Seed))
		if err == nil {
			// What people ask of their own accord seldom has a short answer.
			c.Info.Reply = "prose"
		}
		return c, err
	}
	selected := pool.SelectionSize(size)
	if selected == 0 {
		return nil, fmt.Errorf("%s has only yes/no questions, and a selection holds at most 15%% of those; pass --questions all", recipe.From)
	}
	if selected < size {
		fmt.Fprintf(progress, "Only %d of %d questions could be selected.\n", selected, size)
	}
	if len(recipe.Traps) == 0 {
		return pool.Corpus(recipe.Name, pool.Select(size, recipe.Seed))
	}
	c, err := trap.Build(ctx, pool, recipe.Name, size, recipe.Seed, recipe.Traps)
	if err != nil {
		return nil, err
	}
	set := c.Summary().Traps
	for _, kind := range recipe.Traps {
		if quota := trap.Quota(kind, len(recipe.Traps), selected); set[string(kind)] < max(quota, 1) {
			fmt.Fprintf(progress, "The %s trap fairly fits %d of the %d questions meant for it.\n", kind, set[string(kind)], max(quota, 1))
		}
	}
	return c, nil
}

// read returns the pool and the size of its default selection.
func (r Recipe) read(ctx context.Context, progress io.Writer) (*source.Pool, int, error) {
	stat, err := os.Stat(r.From)
	isDocuments := err == nil && (stat.IsDir() || document.TypeOf(r.From) != "")
	switch {
	case r.QA != "", isDocuments && !BuiltIn(r.From) && !corpus.IsFolder(r.From):
		pool, err := source.ReadOwn(r.From, r.QA, progress)
		return pool, source.All, err
	case BuiltIn(r.From) || corpus.IsFolder(r.From):
		c, err := Open(ctx, r.From, progress)
		if err != nil {
			return nil, 0, err
		}
		return source.Of(c), source.All, nil
	}
	pool, err := source.ReadDataSet(r.From)
	return pool, DefaultQuestions, err
}
