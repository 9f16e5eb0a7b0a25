package play

import (
	"context"
	"errors"
	"sync"

	"citetrap/internal/spend"
	"citetrap/judge"
	"citetrap/judge/judges"
	"citetrap/llm"
	"citetrap/run"
)

// callsInQuestion is the first guess at what a question costs, in calls at their worst.
const callsInQuestion = 4

// purse is a run's budget, with its record in the run folder.
type purse struct {
	spend.Budget
	judge      judge.Judge
	judgePayer string

	mu sync.Mutex
	// Until there is a writer, charges are owed: the opening checks come before the folder.
	writer *run.Writer
	owed   map[string]float64

	// These belong to the goroutine that hands out questions.
	questions int
	dearest   float64
}

func newPurse(limit float64, chosen judge.Judge) *purse {
	p := &purse{judge: chosen, judgePayer: run.LogName(chosen.Identity()), owed: map[string]float64{}}
	p.Limit = limit
	return p
}

// pays returns a context whose calls draw on the purse.
func (p *purse) pays(ctx context.Context) context.Context {
	return llm.WithAccount(ctx, spend.Account{Budget: &p.Budget, Record: p.record})
}

// recall counts what earlier sittings spent on the judge and, if it is not nil, on the analyst.
func (p *purse) recall(r *run.Run, analyst *llm.Client) error {
	charged, err := run.Charged(r.Dir)
	count := func(payer string, stored spend.Usage, client *llm.Client) {
		if client == nil {
			return
		}
		// Calls that had no price at the time, or were made by the first release, left only their tokens.
		if missing := stored.Priced(client.Options().Price).Dollars() - charged[payer]; missing > 1e-9 {
			p.owed[payer] = missing
		}
		p.Count(charged[payer] + p.owed[payer])
	}
	count(run.AnalystPayer, r.Spent(), analyst)
	count(p.judgePayer, r.JudgeSpent(p.judge.Identity()), judges.Client(p.judge))
	return err
}

// share counts what other runs have taken from the same budget.
func (p *purse) share(dirs []string) error {
	for _, dir := range dirs {
		charged, err := run.Charged(dir)
		if err != nil {
			return err
		}
		p.Count(charged[run.AnalystPayer] + charged[p.judgePayer])
	}
	return nil
}

// keepIn writes what is owed, and every later charge, to the run.
func (p *purse) keepIn(w *run.Writer) (err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for payer, dollars := range p.owed {
		if dollars > 1e-12 {
			err = errors.Join(err, w.Charge(payer, dollars))
		}
	}
	p.writer, p.owed = w, nil
	return err
}

func (p *purse) record(byJudge bool, dollars float64) error {
	payer := run.AnalystPayer
	if byJudge {
		payer = p.judgePayer
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.writer != nil {
		return p.writer.Charge(payer, dollars)
	}
	p.owed[payer] += dollars
	return nil
}

// admits starts a question only if the money is likely to finish it and all those in flight.
// The bound does not rest on this guess, which only keeps paid episodes from being cut off.
func (p *purse) admits(working int) bool {
	if p.Limit == 0 || working == 0 {
		return true
	}
	left, largestCall := p.Left()
	// Cheap questions end first, so the first guess gives way slowly.
	each := max(p.dearest, callsInQuestion*largestCall/float64(1+p.questions))
	return largestCall+float64(working+1)*each <= left
}

// note learns from a finished question.
func (p *purse) note(spent spend.Usage) {
	if spent.Calls > 0 {
		p.questions, p.dearest = p.questions+1, max(p.dearest, spent.Dollars())
	}
}
