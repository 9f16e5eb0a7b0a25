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

// ledger records, in a run's folder, what that run takes from the command's budget.
type ledger struct {
	budget *spend.Budget
	judge  judge.Judge
	// judgePayer is the judge's name in the record.
	judgePayer string

	mu sync.Mutex
	// Until there is a writer, charges are unwritten: the opening checks come before the folder.
	writer    *run.Writer
	unwritten map[string]float64
	// taken is this sitting's part, with what is set aside for calls in flight.
	taken float64
}

func newLedger(budget *spend.Budget, chosen judge.Judge) *ledger {
	return &ledger{budget: budget, judge: chosen, judgePayer: run.LogName(chosen.Identity()), unwritten: map[string]float64{}}
}

// pays returns a context whose calls draw on the budget and are recorded here.
func (l *ledger) pays(ctx context.Context) context.Context {
	return llm.WithAccount(ctx, spend.Account{Budget: l.budget, Record: l.record})
}

// recall counts what earlier sittings spent on the judge and, if it is not nil, on the analyst.
func (l *ledger) recall(r *run.Run, analyst *llm.Client) error {
	charged, err := run.Charged(r.Dir)
	count := func(payer string, stored spend.Usage, client *llm.Client) {
		if client == nil {
			return
		}
		// Calls that had no price at the time, or were made by the first release, left only their tokens.
		if missing := stored.Priced(client.Price()).Dollars() - charged[payer]; missing > rounding {
			l.unwritten[payer] = missing
		}
		l.budget.Count(charged[payer] + l.unwritten[payer])
	}
	count(run.AnalystPayer, r.Spent(), analyst)
	count(l.judgePayer, r.JudgeSpent(l.judge.Identity()), judges.Client(l.judge))
	return err
}

// rounding is the most dollars that are left when a charge is taken back.
const rounding = 1e-9

// needsFolder reports charges that a later sitting must count against the bound, though its run never began.
func (l *ledger) needsFolder() bool { return l.budget.Limit > 0 && l.takenNow() > rounding }

// keepIn writes what is unwritten, and every later charge, to the run.
func (l *ledger) keepIn(w *run.Writer) (err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for payer, dollars := range l.unwritten {
		if dollars > rounding {
			err = errors.Join(err, w.Charge(payer, dollars))
		}
	}
	l.writer, l.unwritten = w, nil
	return err
}

func (l *ledger) record(byJudge bool, dollars float64) error {
	payer := run.AnalystPayer
	if byJudge {
		payer = l.judgePayer
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.taken += dollars; l.writer != nil {
		return l.writer.Charge(payer, dollars)
	}
	l.unwritten[payer] += dollars
	return nil
}

func (l *ledger) takenNow() float64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.taken
}
