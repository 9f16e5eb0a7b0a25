package run

import (
	"path/filepath"

	"citetrap/internal/records"
)

// AnalystPayer is the payer of the analyst's calls. A judge's is its LogName.
const AnalystPayer = "analyst"

// charge is a change in what a payer may have spent. It is negative when a call cost less than was set aside.
type charge struct {
	Payer   string  `json:"payer"`
	Dollars float64 `json:"dollars"`
}

// Charged returns what each payer may have spent on the run in dir, with the calls that left no episode or verdict.
func Charged(dir string) (map[string]float64, error) {
	charged := map[string]float64{}
	// A record that was edited must not add to the budget of other runs.
	return charged, records.ReadLog(filepath.Join(dir, spendingFile), func(c charge) {
		charged[c.Payer] = max(0, charged[c.Payer]+c.Dollars)
	})
}

// Charge adds to what a payer may have spent. It is safe for concurrent use.
func (w *Writer) Charge(payer string, dollars float64) error {
	return w.append(w.path(spendingFile), charge{payer, dollars})
}
