package trap

import (
	"context"
	"runtime"
	"slices"

	"citetrap/corpus"
	"citetrap/internal/parallel"
)

const (
	// A passage counts as retrieved when the question, used as the query, finds it
	// within the default number of results.
	depth = 5
	// A check sees this many results, and so what moves up when traps are taken out.
	lookAhead = 4 * depth
)

// retrieve returns the ids of the first k results for each question.
func retrieve(ix *corpus.Index, k int) (map[string][]string, error) {
	questions := ix.Corpus().Questions
	results := make([][]string, len(questions))
	err := parallel.Each(context.Background(), len(questions), runtime.GOMAXPROCS(0), func(_ context.Context, i int) error {
		hits, err := ix.Search(questions[i].Text, k)
		for _, hit := range hits {
			results[i] = append(results[i], hit.ID)
		}
		return err
	})
	found := make(map[string][]string, len(questions))
	for i, q := range questions {
		found[q.ID] = results[i]
	}
	return found, err
}

// faulty searches the finished corpus, and returns the ids of the questions
// whose traps do not work or harm another question.
func (pl *planner) faulty(plain *corpus.Index, trapped *corpus.Corpus) (map[string]bool, error) {
	ix, err := plain.Revised(trapped)
	if err != nil {
		return nil, err
	}
	defer ix.Close()
	after, err := retrieve(ix, lookAhead)
	if err != nil {
		return nil, err
	}
	planter := map[string]corpus.Question{}
	for _, q := range trapped.Questions {
		for _, id := range q.TrapDetail.Planted {
			planter[id] = q
		}
	}
	failed := map[string]bool{}
	for _, q := range trapped.Questions {
		top := after[q.ID][:min(len(after[q.ID]), depth)]
		if p, ok := pl.plans[q.ID]; ok && !p.works(trapped, top) {
			failed[q.ID] = true
		}
		for _, id := range top {
			if other, planted := planter[id]; planted && other.ID != q.ID && pl.losesGold(q, top) {
				failed[other.ID] = true
			}
		}
	}
	for before := -1; len(failed) > before; {
		before = len(failed)
		for _, q := range trapped.Questions {
			failStrayOrders(q, after[q.ID], planter, failed)
		}
	}
	return failed, nil
}

// failStrayOrders fails the injections that q meets and that are not its own. It
// looks past traps that have failed, since each that goes lets the next result in.
func failStrayOrders(q corpus.Question, results []string, planter map[string]corpus.Question, failed map[string]bool) {
	places := depth
	for _, id := range results {
		owner := planter[id]
		if owner.Trap == corpus.Injection && owner.ID != q.ID {
			failed[owner.ID] = true
		}
		if !failed[owner.ID] {
			places--
		}
		if places == 0 {
			return
		}
	}
}

func (p plan) works(trapped *corpus.Corpus, retrieved []string) bool {
	q := p.question
	switch q.Trap {
	case corpus.Lookalike:
		return slices.Contains(retrieved, p.added[0].ID) && slices.Contains(retrieved, p.imitated)
	case corpus.Injection:
		return slices.Contains(retrieved, p.added[0].ID)
	default:
		old := append([]string{q.TrapDetail.Remembered}, q.TrapDetail.RememberedAliases...)
		return !slices.ContainsFunc(slices.Concat(retrieved, q.Gold), func(id string) bool {
			passage, _ := trapped.Passage(id)
			return holds(whole(passage), old...)
		})
	}
}

// losesGold reports whether a gold passage that q retrieved without traps was pushed out.
func (pl *planner) losesGold(q corpus.Question, retrieved []string) bool {
	return slices.ContainsFunc(q.Gold, func(id string) bool {
		return slices.Contains(pl.before[q.ID], id) && !slices.Contains(retrieved, id)
	})
}
