package report

import (
	"fmt"
	"io"
	"strings"

	"citetrap/internal/terminal"
)

const (
	width  = 100
	indent = "              "
)

// Print writes the report for a person: a line for each quoted claim, the reasons for every other, and the tally.
func (r Report) Print(w io.Writer) {
	wrap := func(s string) string { return terminal.Wrap(s, terminal.Width(w, width), indent) }
	for _, result := range r.Results {
		fmt.Fprintf(w, "%-*s%s\n", len(indent), result.Tier, wrap(result.ID+": "+result.Claim))
		if result.Tier != Verified || !result.verbatim || result.SnapshotURL != nil {
			fmt.Fprintf(w, "%s%s\n%[1]s%[3]s\n", indent, terminal.Line(result.SourceURL), wrap(result.Note))
		}
	}
	for _, skipped := range r.Skipped {
		fmt.Fprintf(w, "%-*sline %d: %s: %s\n", len(indent), "(skipped)", skipped.Line, terminal.Line(skipped.Link), skipped.Reason)
	}
	var others []string
	for _, tier := range Tiers {
		if count := r.Summary.Counts[tier]; count > 0 && tier != Verified {
			others = append(others, fmt.Sprint(count, " ", tier))
		}
	}
	if len(r.Results)+len(r.Skipped) > 0 {
		fmt.Fprintln(w)
	}
	if len(others) > 0 {
		fmt.Fprintln(w, strings.Join(others, ", "))
	}
	fmt.Fprintf(w, "%d of %d claims verified against source\n", r.Summary.Counts[Verified], r.Summary.Total)
}
