package ledger

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"citetrap/internal/terminal"
)

const (
	columns = 100
	indent  = "                        "
)

// Print writes the report for a person.
func (r Report) Print(w io.Writer) {
	fmt.Fprintf(w, "%s: severity %d of %d (%s)\n%s\n", r.Verdict, r.Severity, confabulation, r.Band, r.Summary)
	wrap := func(s string) string { return terminal.Wrap(s, terminal.Width(w, columns), indent) }
	for _, c := range r.Claims {
		lines := fmt.Sprint("L", c.Lines[0])
		if c.Lines[1] > c.Lines[0] {
			lines += fmt.Sprint("-", c.Lines[1])
		}
		fmt.Fprintf(w, "\n%-9s %-13s %s\n", lines, c.Status, wrap(c.Claim))
		if c.Status != Supported || c.Evidence == nil {
			fmt.Fprintf(w, "%s%s\n", indent, wrap(fmt.Sprintf("severity %d: %s", c.Band, c.Reason)))
		}
		if e := c.Evidence; e != nil {
			fmt.Fprintf(w, "%s%s\n", indent, wrap(fmt.Sprintf("%s:%s: %s", e.Source, cmp.Or(e.Place, fmt.Sprint(e.Line)), e.Text)))
		}
	}
	sources := cmp.Or(strings.Join(r.Sources, ", "), "none, so no claim could be confirmed; give them with --source")
	fmt.Fprintf(w, "\nSources: %s\nJudge: %s\nRecommendation: %s\n", terminal.Line(sources), terminal.Line(r.Judge), r.Recommendation)
}
