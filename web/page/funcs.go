package page

import (
	"fmt"
	"html/template"

	"citetrap/leaderboard"
)

var funcs = template.FuncMap{
	"words":  func(name any) string { return leaderboard.Words(fmt.Sprint(name)) },
	"plural": leaderboard.Plural,
	"pct":    pct,
	"marked": marked,
	"inc":    func(i int) int { return i + 1 },
}

// pct turns a share into the number of a CSS or SVG percentage.
func pct(share float64) string { return fmt.Sprintf("%.2f", 100*share) }
