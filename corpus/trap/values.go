package trap

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"citetrap/internal/text"
)

// quantity is a number with at most a unit and a word before it: "4,613", "about 75 acres".
var quantity = text.Pattern(`^(?:[a-z]+ )?[$£€]?(\d{1,3}(?:,\d{3})+|\d+)(?: [a-z]+){0,2}$`)

// substitute returns another value of the same kind, written the same way: a
// date, a year, a number or a person. around is the text that it must fit into.
func (pl *planner) substitute(value, around string, dice *rand.Rand) (string, bool) {
	if c, ok := pl.isPerson(value); ok {
		return pl.inventPerson(c, value+" "+around, dice)
	}
	for range 12 {
		if other := otherFigure(value, around, dice); other != "" && !holds(around, other) {
			return other, true
		}
	}
	return "", false
}

// traces are the shorter forms in which a value that substitute knows could
// outlive its replacement.
func (pl *planner) traces(value string) []string {
	words := strings.Fields(strings.ReplaceAll(value, ", ", " "))
	if _, ok := pl.isPerson(value); ok {
		return words[1:]
	}
	if match := quantity().FindStringSubmatch(value); match != nil {
		return match[1:]
	}
	return []string{words[0] + " " + words[1], words[1] + " " + words[0]}
}

func otherFigure(value, around string, dice *rand.Rand) string {
	if dates := text.WrittenDates(value); len(dates) == 1 && dates[0].Layout != text.YearLayout && dates[0].End-dates[0].Start == len(value) {
		return otherDate(dates[0].Time, value, around, dice).Format(dates[0].Layout)
	}
	if year, ok := text.YearOf(value); ok {
		// "1522 mi" is no year, and "the 1964 election" cannot be held in any other.
		if _, after, _ := strings.Cut(around, value); measures(value, after) || strings.Contains(around, " the "+value+" ") {
			return ""
		}
		other := year + pick(dice, []int{-4, -3, -2, 2, 3, 4})
		// The new year passes no other, so that the order of events stays.
		passes := func(y int) bool { return y != year && min(year, other) <= y && y <= max(year, other) }
		if other > max(year, latestYear) || slices.ContainsFunc(years(around), passes) {
			return ""
		}
		return strconv.Itoa(other)
	}
	if at := quantity().FindStringSubmatchIndex(value); at != nil {
		if other := otherNumber(value[at[2]:at[3]], dice); other != "" {
			return value[:at[2]] + other + value[at[3]:]
		}
	}
	return ""
}

// measures reports whether the words after a number make it an amount.
func measures(number, after string) bool {
	quantities := text.Quantities(number + after[:min(len(after), 40)])
	return len(quantities) > 0 && quantities[0].Measured() || strings.HasPrefix(after, " people")
}

// otherDate keeps the year, and the month too when the text says more about that year.
func otherDate(date time.Time, written, around string, dice *rand.Rand) time.Time {
	month := date.Month()
	if !slices.Contains(years(strings.ReplaceAll(around, written, "")), date.Year()) {
		month = time.Month(1 + dice.IntN(12))
	}
	return time.Date(date.Year(), month, 1+(date.Day()+2+dice.IntN(20))%28, 0, 0, 0, 0, time.UTC)
}

// otherNumber moves a count by 8 to 25% and keeps it as round as it was. Small
// counts are left alone, since a text often lists what they count.
func otherNumber(written string, dice *rand.Rand) string {
	n, err := strconv.ParseInt(strings.ReplaceAll(written, ",", ""), 10, 48)
	if _, isYear := text.YearOf(written); err != nil || isYear || n < 20 || written[0] == '0' {
		return ""
	}
	round := int64(1)
	for n%(round*10) == 0 && n/round >= 100 {
		round *= 10
	}
	step := max(n/round*(8+dice.Int64N(18))/100, 1) * round
	digits := strconv.FormatInt(n+pick(dice, []int64{-step, step}), 10)
	for at := len(digits) - 3; at > 0 && strings.Contains(written, ","); at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// No year is moved past this one, so that no passage tells of the future.
const latestYear = 2024

func years(s string) (found []int) {
	for _, date := range text.WrittenDates(s) {
		found = append(found, date.Year())
	}
	return found
}

func moveYears(s string, shift int) string {
	for _, date := range slices.Backward(text.WrittenDates(s)) {
		s = s[:date.End-len(text.YearLayout)] + strconv.Itoa(date.Year()+shift) + s[date.End:]
	}
	return s
}
