package exact

import (
	"slices"
	"strings"
	"time"

	"citetrap/internal/text"
)

var isoDate = text.Pattern(`\b\d{4}-\d\d-\d\d\b`)

// restateDates spells a whole date as the evidence does, where one of them has "1882-05-03" and the other "3 May 1882".
// Other dates in digits are left alone, since their order of day and month is a guess.
func restateDates(statement string, evidence []string) string {
	source := strings.Join(evidence, "\n")
	for _, date := range slices.Backward(text.WrittenDates(statement)) {
		iso := date.Format(time.DateOnly)
		if date.Layout != text.YearLayout && strings.Contains(source, iso) && !strings.Contains(source, statement[date.Start:date.End]) {
			statement = statement[:date.Start] + iso + statement[date.End:]
		}
	}
	return isoDate().ReplaceAllStringFunc(statement, func(iso string) string {
		if strings.Contains(source, iso) {
			return iso
		}
		for _, date := range text.WrittenDates(source) {
			if date.Layout != text.YearLayout && date.Format(time.DateOnly) == iso {
				return source[date.Start:date.End]
			}
		}
		return iso
	})
}
