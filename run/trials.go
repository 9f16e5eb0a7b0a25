package run

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"citetrap/internal/records"
)

// trialsFile marks a folder whose runs are trials of one analyst.
const trialsFile = "trials.json"

var trialName = regexp.MustCompile(`^trial-\d+$`)

type trialPlan struct {
	Trials int `json:"trials"`
}

// Trials returns how many trials a folder is to hold, and 0 for any other folder.
// Beside a damaged plan it counts those that were begun, so that they are found, and opening one reports the damage.
func Trials(dir string) int {
	if plan, _ := records.Read[trialPlan](filepath.Join(dir, trialsFile)); plan.Trials > 0 {
		return plan.Trials
	}
	if _, err := os.Stat(filepath.Join(dir, trialsFile)); err != nil {
		return 0
	}
	return TrialsBegun(dir, 0)
}

// TrialsBegun returns n, or more if trials after the nth were begun.
func TrialsBegun(dir string, n int) int {
	for Is(TrialDir(dir, n+1)) {
		n++
	}
	return n
}

// checkPlan refuses a trial whose plan is damaged, since only the plan shows that none is missing.
func checkPlan(dir string) error {
	trials := TrialOf(dir)
	if trials == "" {
		return nil
	}
	path := filepath.Join(trials, trialsFile)
	if plan, err := records.Read[trialPlan](path); err != nil || plan.Trials < 1 {
		return fmt.Errorf(`%s is damaged; write the number of trials there, as {"trials": %d}`, path, Trials(trials))
	}
	return nil
}

// PlanTrials marks dir as a folder of n trials. Those that were begun stay in the plan, so that none can be dropped for its result.
func PlanTrials(dir string, n int) error {
	return records.Write(filepath.Join(dir, trialsFile), trialPlan{TrialsBegun(dir, n)})
}

// TrialDir returns the run folder of a trial. They count from 1.
func TrialDir(dir string, trial int) string { return filepath.Join(dir, fmt.Sprint("trial-", trial)) }

// TrialOf returns the folder of trials that a run belongs to, or "".
func TrialOf(dir string) string {
	if parent := filepath.Join(dir, ".."); trialName.MatchString(filepath.Base(dir)) && Trials(parent) > 0 {
		return parent
	}
	return ""
}
