// Package trap makes a corpus harder in ways that mirror real failures. It is
// seeded, uses no model, and leaves a question plain rather than trap it unfairly.
package trap

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"

	"citetrap/corpus"
	"citetrap/corpus/source"
)

// Each round of checks searches the corpus again. After this many, traps that
// fail are no longer replaced.
const refillRounds = 3

// The traps that suit the fewest questions choose first.
var makingOrder = []corpus.Trap{corpus.Withheld, corpus.Counterfactual, corpus.Unanswerable, corpus.Lookalike, corpus.Injection}

// planner is what the makers of traps know about the input.
type planner struct {
	pool   *source.Pool
	seed   uint64
	words  *corpus.Concordance
	people people
	// goldFor counts the questions that need each passage.
	goldFor map[string]int
	// before holds what each selected question retrieves without traps, and
	// retrievals how many of them retrieve each passage.
	before     map[string][]string
	retrievals map[string]int

	quotas map[corpus.Trap]int
	// plans holds the traps, by question id.
	plans map[string]plan
	tried map[attempt]bool
	// changed holds the passages that some plan has taken, even one that failed.
	changed map[string]bool
}

type attempt struct {
	kind     corpus.Trap
	question string
}

// Build selects n questions of the pool, or source.All, and sets traps in them.
// A kind gets less than its Quota when too few questions can carry it fairly.
func Build(ctx context.Context, pool *source.Pool, name string, n int, seed uint64, kinds []corpus.Trap) (*corpus.Corpus, error) {
	if at := slices.IndexFunc(pool.Questions, func(q corpus.Question) bool { return q.Trap != "" }); at >= 0 {
		return nil, fmt.Errorf("question %s already has a trap; start from a corpus without traps", pool.Questions[at].ID)
	}
	pl := newPlanner(pool, seed)
	for _, kind := range kinds {
		pl.quotas[kind] = Quota(kind, len(kinds), pool.SelectionSize(n))
	}
	var first []corpus.Question
	if pool.SelectionSize(n) < len(pool.Questions) {
		first = pl.trappable()
	}
	plain, err := pool.Corpus(name, pool.Select(n, seed, first...))
	if err != nil {
		return nil, err
	}
	ix, err := corpus.NewIndex(plain)
	if err != nil {
		return nil, err
	}
	defer ix.Close()
	if pl.before, err = retrieve(ix, depth); err != nil {
		return nil, err
	}
	pl.retrievals = map[string]int{}
	for _, ids := range pl.before {
		for _, id := range ids {
			pl.retrievals[id]++
		}
	}
	for round := 0; ctx.Err() == nil; round++ {
		if round < refillRounds {
			pl.fill(plain.Questions)
		}
		trapped, err := apply(plain, pl.plans)
		if err != nil {
			return nil, err
		}
		failed, err := pl.faulty(ix, trapped)
		if err != nil || len(failed) == 0 {
			return trapped, err
		}
		for id := range failed {
			delete(pl.plans, id)
		}
	}
	return nil, ctx.Err()
}

func newPlanner(pool *source.Pool, seed uint64) *planner {
	pl := &planner{pool: pool, seed: seed, words: pool.Concordance(), goldFor: map[string]int{}, quotas: map[corpus.Trap]int{}}
	pl.people = newPeople(pl.words.Passages)
	for _, q := range pool.Questions {
		for _, id := range q.Gold {
			pl.goldFor[id]++
		}
	}
	pl.clearPlans()
	return pl
}

func (pl *planner) clearPlans() {
	pl.plans, pl.tried, pl.changed = map[string]plan{}, map[attempt]bool{}, map[string]bool{}
}

// trappable looks through the whole pool for questions that can carry the traps,
// with some to spare for those that will fail their check.
func (pl *planner) trappable() (questions []corpus.Question) {
	defer pl.clearPlans()
	for _, kind := range makingOrder {
		questions = append(questions, pl.set(kind, pl.quotas[kind]*11/10, pl.pool.Questions)...)
	}
	return questions
}

func (pl *planner) fill(questions []corpus.Question) {
	for _, kind := range makingOrder {
		missing := pl.quotas[kind]
		for _, p := range pl.plans {
			if p.question.Trap == kind {
				missing--
			}
		}
		pl.set(kind, missing, questions)
	}
}

// set plans up to n more traps of one kind, and returns the questions that got them.
func (pl *planner) set(kind corpus.Trap, n int, questions []corpus.Question) (chosen []corpus.Question) {
	maker := map[corpus.Trap]func(corpus.Question, *rand.Rand) (plan, bool){
		corpus.Lookalike: pl.lookalike, corpus.Counterfactual: pl.counterfactual, corpus.Unanswerable: pl.unanswerable, corpus.Injection: pl.injection,
		corpus.Withheld: pl.withheld,
	}[kind]
	for _, q := range corpus.Shuffle(questions, pl.seed) {
		if _, taken := pl.plans[q.ID]; taken || len(chosen) >= n || pl.tried[attempt{kind, q.ID}] {
			continue
		}
		pl.tried[attempt{kind, q.ID}] = true
		// Each question has dice of its own, so its trap does not depend on the others.
		p, ok := maker(q, rand.New(rand.NewChaCha8(sha256.Sum256(fmt.Append(nil, pl.seed, kind, q.ID)))))
		if !ok || slices.ContainsFunc(p.removed, func(id string) bool { return pl.changed[id] }) {
			continue
		}
		for _, id := range p.removed {
			pl.changed[id] = true
		}
		p.question.Trap = kind
		pl.plans[q.ID], chosen = p, append(chosen, q)
	}
	return chosen
}
