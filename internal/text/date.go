package text

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// Date is a month with the day and year that stand by it, which are 0 when absent.
type Date struct {
	Year, Month, Day int
	// First and Last are the positions of its first and last term.
	First, Last int
}

var months = func() map[string]int {
	numbers := map[string]int{"sept": 9}
	for month := time.January; month <= time.December; month++ {
		name := strings.ToLower(month.String())
		numbers[name], numbers[name[:3]] = int(month), int(month)
	}
	return numbers
}()

// partDates splits the year of a birth from the date of the death where Wikipedia's dash was
// lost, as it often is in HotpotQA: "3 May 18829 June 1960", "May 3, 1882June 9, 1960".
func partDates(tokens []Token) []Token {
	const yearDigits = 4
	isMonth := func(at int) bool { return at >= 0 && at < len(tokens) && months[tokens[at].Word] > 0 }
	// A sentence has one life in it, so only the first such token is split.
	for at, token := range tokens {
		if len(token.Word) <= yearDigits || !token.Numeric() || token.Word[0] > '2' || len(token.Word) != len(token.Text) {
			continue
		}
		year, rest := token.Word[:yearDigits], token.Word[yearDigits:]
		dayFirst := len(rest) <= 2 && isMonth(at-1) && isMonth(at+1)
		if strings.Trim(year, "0123456789") == "" && (dayFirst || months[rest] > 0) {
			cut := token.Start + yearDigits
			return slices.Replace(tokens, at, at+1,
				Token{Text: year, Word: year, Start: token.Start, End: cut},
				Token{Text: token.Text[yearDigits:], Word: rest, Start: cut, End: token.End})
		}
	}
	return tokens
}

// markMonths finds the months of a sentence, in words or in a date of digits.
func markMonths(terms []Term) {
	for i := range terms {
		if month, ok := months[terms[i].Word]; ok && namesMonth(terms, i) {
			terms[i].makeMonth(month)
		}
		if i+2 >= len(terms) || terms[i].Kind != Numeral || terms[i+1].Gap != terms[i+2].Gap || !isDash(terms[i+1].Gap) {
			continue
		}
		switch a, b, c := &terms[i], &terms[i+1], &terms[i+2]; {
		case c.Number.Year && a.isDay() && b.isDay() && a.Number.Value <= 12:
			a.makeMonth(int(a.Number.Value))
		case b.isDay() && b.Number.Value <= 12 && (a.Number.Year && c.isDay() || a.isDay() && c.Number.Year):
			b.makeMonth(int(b.Number.Value))
		}
	}
}

// namesMonth tells the month from "may", "march" and a woman called April.
func namesMonth(terms []Term, i int) bool {
	dated := func(at int) bool { return at >= 0 && at < len(terms) && (terms[at].isDay() || terms[at].Number.Year) }
	if dated(i-1) && terms[i].Text != "may" || dated(i+1) {
		return true
	}
	nameFollows := i+1 < len(terms) && terms[i+1].Kind == Name && !terms[i+1].Break()
	return terms[i].Capital() && !nameFollows && (len(terms[i].Word) > 3 || terms[i].Word == "may" && (i > 0 || len(terms) == 1))
}

func (t *Term) makeMonth(month int) {
	t.Kind, t.Key, t.Number = Month, Stem(strings.ToLower(time.Month(month).String())), Number{Value: float64(month)}
}

func (t Term) isDay() bool {
	return t.Kind == Numeral && t.Number.Step == 1 && t.Number.Value >= 1 && t.Number.Value <= 31 && (!t.Number.Spelled || t.Number.Ordinal)
}

// Dates returns the dates among terms. A range such as "3–5 May 1950" gives both its ends.
func Dates(terms []Term) []Date {
	var dates []Date
	for i := range terms {
		if terms[i].Kind == Month {
			dates = appendDates(dates, terms, i)
		}
	}
	return dates
}

func appendDates(dates []Date, terms []Term, month int) []Date {
	at := func(i int) Term {
		if i < 0 || i >= len(terms) || terms[i].Sentence != terms[month].Sentence {
			return Term{}
		}
		return terms[i]
	}
	date := Date{Month: int(terms[month].Number.Value), First: month, Last: month}
	day, step := month+1, 1
	if !at(day).isDay() || at(day).Break() && !isDash(at(day).Gap) {
		day, step = month-1, -1
		if at(day).Word == "of" {
			day--
		}
	}
	days := date.takeDays(at, day, step)
	year := date.Last + 1
	if at(year).Word == "of" {
		year++
	}
	if before := at(month - 1); before.Number.Year && terms[month].Numeric() {
		date.Year, date.First = int(before.Number.Value), month-1
	} else if at(year).Number.Year {
		date.Year, date.Last = int(at(year).Number.Value), year
	}
	if len(days) == 0 {
		return append(dates, date)
	}
	for _, date.Day = range days {
		dates = append(dates, date)
	}
	return dates
}

// takeDays reads one day, or the two ends of a range, going by step from a position, and widens the date over them.
func (d *Date) takeDays(at func(int) Term, day, step int) (days []int) {
	for len(days) < 2 && at(day).isDay() {
		days = append(days, int(at(day).Number.Value))
		d.First, d.Last = min(d.First, day), max(d.Last, day)
		if link := at(day + step).Word; link == "to" || link == "and" {
			day += step
		} else if !isDash(at(max(day, day+step)).Gap) {
			break
		}
		if day += step; at(day+step).Kind == Month {
			break
		}
	}
	return days
}

// LifeEvent returns the key of "born" or "died" for a year or a part of a date at terms[at]
// that stands in brackets after a name, as in "Venn (1 May 1880 – 2 June 1950)". Else it returns "".
func LifeEvent(terms []Term, at int) string {
	// Two dates with their places are no longer.
	const longestLife = 10
	for opening := at; opening >= max(at-longestLife, 1) && terms[opening].Sentence == terms[at].Sentence; opening-- {
		switch gap := terms[opening].Gap; {
		case strings.Contains(gap, "(") && terms[opening-1].Kind == Name:
			return lifeEventIn(terms[opening:], at-opening)
		case strings.ContainsAny(gap, "()"):
			return ""
		}
	}
	return ""
}

func lifeEventIn(life []Term, at int) string {
	born := false
	for i := 1; i < min(at+5, len(life)) && !strings.Contains(life[i].Gap, ")"); i++ {
		born = born || life[i-1].Number.Year
		lostDash := life[i-1].Number.Year && life[i-1].End == life[i].Start
		switch {
		case !born || !lostDash && !strings.ContainsAny(life[i].Gap, "–—-"):
		case i <= at:
			return Stem("died")
		default:
			return Stem("born")
		}
	}
	return ""
}

// WrittenDate is a year, or a date with its day and year, as a text has it.
type WrittenDate struct {
	// Time is the first of January for a year.
	time.Time
	// Layout writes another time in the same way.
	Layout string
	// Start and End count bytes of the text.
	Start, End int
}

// YearLayout is the Layout of a year.
const YearLayout = "2006"

// WrittenDates returns the whole dates of s and the years that stand in none, for those who rewrite them.
// It leaves out what time.Format cannot write back, such as "3rd of May" and "the 1950s".
func WrittenDates(s string) []WrittenDate {
	var found []WrittenDate
	tokens := Tokens(s)
	for i, year := range tokens {
		if _, ok := YearOf(year.Text); !ok {
			continue
		}
		for _, layout := range []string{"January 2, 2006", "2 January 2006", "January 2 2006", YearLayout} {
			start := tokens[max(i-strings.Count(layout, " "), 0)].Start
			if date, err := time.Parse(layout, s[start:year.End]); err == nil {
				found = append(found, WrittenDate{date, layout, start, year.End})
				break
			}
		}
	}
	return found
}

// YearOf reads a word that is written as years are.
func YearOf(word string) (int, bool) {
	year, err := strconv.Atoi(word)
	return year, err == nil && len(word) == 4 && year >= 1000 && year < 2200
}

// IsMonth reports whether a folded word is the name of a month, in full or cut short.
func IsMonth(word string) bool { return months[word] > 0 }
