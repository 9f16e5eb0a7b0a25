package replies

import (
	"fmt"
	"io"

	"citetrap/leaderboard"
	"citetrap/score"
)

// Print writes each reply with its claims marked, and then what the faults point to.
func Print(w io.Writer, results []Result) {
	all := leaderboard.Tally{Prose: true, Labels: map[score.Label]int{}, Diagnoses: map[score.Diagnosis]int{}}
	for i, result := range results {
		if i > 0 {
			fmt.Fprintln(w)
		}
		result.Trace.PrintMarked(w, false)
		leaderboard.PrintLapsed(w, result.Lapsed)
		all.CountClaims(result.Claims)
	}
	all.PrintWhatToFix(w)
}
