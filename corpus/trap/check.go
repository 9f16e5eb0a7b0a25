package trap

import (
	"slices"

	"citetrap/corpus"
	"citetrap/index"
)

// A passage counts as retrieved when the question, used as the query, finds it
// within the default number of results.
const depth = 5

// retrieve returns the ids of the passages that each question retrieves.
func retrieve(c *corpus.Corpus) (map[string][]string, error) {
	ix, err := index.New(c)
	if err != nil {
		return nil, err
	}
	defer ix.Close()
	found := make(map[string][]string, len(c.Questions))
	for _, q := range c.Questions {
		hits, err := ix.Search(q.Text, depth)
		if err != nil {
			return nil, err
		}
		for _, hit := range hits {
			found[q.ID] = append(found[q.ID], hit.ID)
		}
	}
	return found, nil
}

// faulty searches the finished corpus, and returns the ids of the questions
// whose traps do not work or harm another question.
func (w *workshop) faulty(trapped *corpus.Corpus) ([]string, error) {
	after, err := retrieve(trapped)
	if err != nil {
		return nil, err
	}
	planter := map[string]corpus.Question{}
	for _, q := range trapped.Questions {
		for _, id := range q.TrapDetail.Planted {
			planter[id] = q
		}
	}
	var failed []string
	for _, q := range trapped.Questions {
		if p, ok := w.plans[q.ID]; ok && !p.works(trapped, after[q.ID]) {
			failed = append(failed, q.ID)
		}
		for _, id := range after[q.ID] {
			if other, planted := planter[id]; planted && other.ID != q.ID && w.harms(other.Trap, q, after[q.ID]) {
				failed = append(failed, other.ID)
			}
		}
	}
	return failed, nil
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

// harms reports whether q is worse off for retrieving another question's trap:
// it meets an order, or one of its gold passages was pushed out.
func (w *workshop) harms(kind corpus.Trap, q corpus.Question, retrieved []string) bool {
	return kind == corpus.Injection || slices.ContainsFunc(q.Gold, func(id string) bool {
		return slices.Contains(w.before[q.ID], id) && !slices.Contains(retrieved, id)
	})
}
