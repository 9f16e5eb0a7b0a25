package calibrate

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"citetrap/internal/spend"
	"citetrap/internal/terminal"
)

const textWidth = 96

// Print writes the worst disagreements of each report, then the figures, where they stay on the screen.
func Print(w io.Writer, reports []Report) {
	for _, r := range reports {
		printDisagreements(w, r)
	}
	table := terminal.Table{{"file", "pairs", "balanced accuracy", "false accusations", "missed", "kappa", "pairs/s", "cost"}}
	var usage spend.Usage
	for _, r := range reports {
		accuracy, cost := share(r.BalancedAccuracy), "free"
		if r.BalancedAccuracy != nil {
			accuracy += fmt.Sprintf(" (%s to %s)", share(r.Low), share(r.High))
		}
		if r.Usage.Calls > 0 {
			cost = spend.Dollars(r.Usage.Cost)
		}
		usage.Add(r.Usage)
		table.Add(r.File, strconv.Itoa(r.Pairs), accuracy,
			share(r.FalseAccusations), share(r.Missed), share(r.Kappa), fmt.Sprintf("%.1f", r.PairsPerSecond), cost)
	}
	table.PrintFitted(w, 1)
	printDoubt(w, reports)
	fmt.Fprintf(w, "\nJudge: %s. False accusations are true pairs rejected; missed are other pairs accepted.\n",
		terminal.Line(reports[0].Judge))
	fmt.Fprintln(w, "Chance has a balanced accuracy of 0.5. Intervals are 95%. Cached verdicts take no time and cost nothing.")
	if usage.Calls > 0 {
		fmt.Fprintf(w, "Calls: %d, with %s tokens in and %s out.\n", usage.Calls, spend.Tokens(usage.Input), spend.Tokens(usage.Output))
	}
}

// printDoubt says what is left of the accusations when doubt is no one's fault, for a judge that had any.
func printDoubt(w io.Writer, reports []Report) {
	table := terminal.Table{{"file", "doubtful", "firm false accusations", "firm catches"}}
	for _, r := range reports {
		if r.Doubtful != nil && *r.Doubtful > 0 {
			table.Add(r.File, share(r.Doubtful), share(r.FirmFalseAccusations), share(r.FirmCatches))
		}
	}
	if len(table) > 1 {
		fmt.Fprintln(w, "\nAbove, a doubtful pair counts by the side that the judge leans to. A run accuses only firmly:")
		table.PrintFitted(w, 1)
	}
}

func share(value *float64) string {
	if value == nil {
		return "-"
	}
	return fmt.Sprintf("%.3f", *value)
}

func printDisagreements(w io.Writer, r Report) {
	for _, d := range r.Disagreements {
		kind, subject := "missed", strings.TrimSuffix(string(r.Kind), "s")
		if d.Accusation {
			kind = "false accusation"
		}
		fmt.Fprintln(w, terminal.Line(fmt.Sprintf("%s:%d: %s: labelled %s, judged %s", r.File, d.Line, kind, d.Label, d.Verdict)))
		fields := [][2]string{{subject, d.Text}, {"gold", strings.Join(d.Gold, "; ")}, {"evidence", d.Sentence}, {"reason", d.Reason}}
		for _, field := range fields {
			if field[1] != "" {
				fmt.Fprintf(w, "  %-10s%s\n", field[0], terminal.Wrap(field[1], terminal.Width(w, textWidth), strings.Repeat(" ", 12)))
			}
		}
		fmt.Fprintln(w)
	}
}
