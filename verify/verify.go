// Package verify holds what the two checkers of citations in the wild share:
// report checks them against web pages, and ledger against source files.
// Both get their labels from package score.
package verify

import "citetrap/internal/terminal"

// longestQuotation, in bytes, keeps a page without full stops from filling a report.
const longestQuotation = 400

// Shorten cuts a quotation that is too long to read at a glance.
func Shorten(quotation string) string {
	return terminal.Shorten(quotation, longestQuotation)
}
