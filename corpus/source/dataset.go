package source

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"citetrap/corpus"
	"citetrap/internal/records"
)

// dataSet is a public data set whose layout the readers recognise.
type dataSet struct{ source, licence string }

var (
	hotpotQA = dataSet{"HotpotQA (Yang et al., EMNLP 2018)", "CC BY-SA 4.0"}
	twoWiki  = dataSet{"2WikiMultihopQA (Ho et al., COLING 2020)", "Apache-2.0, with Wikipedia text under CC BY-SA"}
	muSiQue  = dataSet{"MuSiQue (Trivedi et al., TACL 2022)", "CC BY 4.0"}
)

// ReadDataSet reads HotpotQA, 2WikiMultihopQA or MuSiQue from a JSON, JSON Lines
// or parquet file, told apart by content. Given ids, it reads only those
// questions, and each must be there and pass the gates.
func ReadDataSet(path string, ids ...string) (*Pool, error) {
	wanted := map[string]bool{}
	for _, id := range ids {
		wanted[id] = true
	}
	g := gatekeeperOf(&Pool{Passages: map[string]corpus.Passage{}, Context: map[string][]string{}})
	visit := func(r record) error {
		if err := r.check(); err != nil {
			return err
		}
		if len(ids) == 0 || wanted[r.id()] {
			g.add(r)
		}
		return g.withinLimits()
	}
	var err error
	if isParquet(path) {
		err = eachParquetRecord(path, visit)
	} else {
		err = namingFormat(path, records.Each(path, func(_ records.Place, r record) error { return visit(r) }))
	}
	if err != nil {
		return nil, err
	}
	for _, id := range ids {
		if !g.ids[id] {
			return nil, fmt.Errorf("%s: %w", path, g.whyMissing(id))
		}
	}
	g.settleIDs()
	return g.finish(path)
}

func (g *gatekeeper) whyMissing(id string) error {
	for _, drop := range g.Dropped {
		if drop.ID == id {
			return fmt.Errorf("question %s cannot be used: %s", id, drop.Reason)
		}
	}
	return fmt.Errorf("question %s is not in the file", id)
}

// finish refuses a pool with nothing to ask.
func (g *gatekeeper) finish(path string) (*Pool, error) {
	if len(g.Questions) > 0 {
		return g.Pool, nil
	}
	var why strings.Builder
	for _, drop := range g.Dropped[:min(len(g.Dropped), 10)] {
		fmt.Fprintf(&why, "\n  %s: %s", drop.ID, drop.Reason)
	}
	if why.Len() == 0 {
		return nil, errors.New(path + ": the file holds no questions")
	}
	return nil, fmt.Errorf("%s: none of its %d questions can be used:%s", path, len(g.Dropped), why.String())
}

func (g *gatekeeper) add(r record) {
	set := r.dataSet()
	g.Source, g.Licence = set.source, set.licence
	q := newQuestion(r.id(), r.Question, string(*r.Answer), r.AnswerAliases, r.kind())
	if r.Answerable != nil && !*r.Answerable {
		g.drop(q, gateUnanswerable, "its source marks it unanswerable")
		return
	}
	context, gold, err := r.passages(g.keep)
	if err != nil {
		g.drop(q, gateGoldMissing, err.Error())
		return
	}
	if q.Gold = gold; len(gold) == 0 || slices.ContainsFunc(gold, func(id string) bool { return g.Passages[id] == corpus.Passage{} }) {
		g.drop(q, gateGoldMissing, "it has no gold passage, or an empty one")
	} else if g.admit(q) {
		g.Context[q.ID] = context
	}
}
