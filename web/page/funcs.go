package page

import (
	"fmt"
	"html/template"
	"math"
	"strings"

	"citetrap/internal/spend"
	"citetrap/leaderboard"
)

var funcs = template.FuncMap{
	"words":     func(name any) string { return leaderboard.Words(fmt.Sprint(name)) },
	"plural":    leaderboard.Plural,
	"decimal":   func(x float64) string { return fmt.Sprint(math.Round(100*x) / 100) },
	"pct":       pct,
	"unsettled": unsettled,
	"join":      strings.Join,
	"inc":       func(i int) int { return i + 1 },

	"percent":   func(share float64) string { return leaderboard.Figures[0].Value(share) },
	"link":      link,
	"read":      read,
	"estimated": estimated,
	"cells":     cells,
	"segments":  segments,
	"moveKey":   moveKey,
	"sweepPlot": sweepPlot,
	"pvalue":    leaderboard.PValue,
	"spending":  leaderboard.Spending,
	"dollars":   spend.Dollars,
	"tokens":    spend.Tokens,
	"add":       func(a, b int) int { return a + b },
}

// pct turns a share into the number of a CSS or SVG percentage.
func pct(share float64) string { return fmt.Sprintf("%.2f", 100*share) }

// sweepPlot is the figure that the leaderboard prints.
func sweepPlot(s *leaderboard.Sweep) template.HTML {
	var svg strings.Builder
	leaderboard.PrintSweepsSVG(&svg, []*leaderboard.Sweep{s})
	return template.HTML(svg.String()) //nolint:gosec // The figure escapes all its text.
}
