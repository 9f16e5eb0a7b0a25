package ledger

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"citetrap/data"
	"citetrap/internal/text"
	"citetrap/internal/verify"
)

// unit is a size in the base unit of a dimension. A bare number has no dimension, and size 1.
type unit struct {
	dimension string
	size      float64
}

var units = sync.OnceValue(func() map[string]unit {
	table := map[string]unit{}
	for _, row := range data.WordRows("units") {
		size, _ := strconv.ParseFloat(row[1], 64) // the list is built in
		for _, spelling := range row[2:] {
			table[spelling] = unit{row[0], size}
		}
	}
	return table
})

// quantity is a number with its unit.
type quantity struct {
	text.Number
	unit
	// written is the text from start to end.
	written    string
	start, end int
	// opensRange says that the next quantity is the other end, as in "2 to 8 °C".
	opensRange bool
	// unitUnsaid marks the bare number of a setting or a cell, which may be in any usual unit.
	unitUnsaid bool
}

func (q quantity) amount() float64 { return q.Value * q.size }

// slight reports whether the figure tells little alone: a month, or a count of what the text goes on to list.
func (q quantity) slight() bool {
	return q.dimension == "" && q.Value <= 12 && q.Step == 1 || q.dimension == "month"
}

var (
	// notFigures hold digits that measure nothing: addresses, names, versions and pointers into a text.
	notFigures = verify.Pattern(`(?i)https?://\S+|\b[a-z_]+\.[a-z]+:\d+(?:-\d+)?|\b(?:lines?|steps?|sections?|options?|pages?|tables?|figures?|items?|attempt|rule|tier|phase|§)\s+#?\d+(?:[.–-]\d+)*\b|` +
		`\[\^?\d+\]|\(\d\)|\b\d+(?:\.\d+){2,}|\b[a-z]+(?:-[a-z]+)*-\d+\b[\w.-]*|\bv\d+(?:\.\d+)*|\b\dxx\b|\b24/7\b|\d+ ?(?:\^|<<|\*\*) ?\w+|/[\w{}:./-]*\d[\w./-]*`)
	codedDuration = verify.Pattern(`\s*\*\s*time\.`)
	scientific    = verify.Pattern(`\b\d(?:\.\d+)?[eE][+-]?\d\d?\b`)
	inHundred     = verify.Pattern(`(\d) (?:in|out of)(?: every)? 100( |$)`)
	digitGroups   = verify.Pattern(`(\d)_(\d{3})`)
	unitAfter     = verify.Pattern("^[`\"']?[ -]?(%|°\\s?[CF]|[×€]|(?:degrees |business |calendar |working |full )?[\\pL]+)")
	currencyAhead = verify.Pattern(`([$€£¥]|USD|EUR|GBP) ?$`)
	rangeGap      = verify.Pattern(`^(?: ?[–-] ?| to | and | or )[$€£]?$`)
	atMost        = verify.Pattern(`(?i)\b(?:up to|at most|(?:no|not|never)(?: \w+)? more than|as many as)\b`)
	atLeast       = verify.Pattern(`(?i)\b(?:at least|no (?:less|fewer) than)\b`)
)

// plainFigures rewrites the other ways in which code and prose spell numbers.
func plainFigures(s string) string {
	for range 2 {
		s = digitGroups().ReplaceAllString(s, "$1,$2")
	}
	s = scientific().ReplaceAllStringFunc(s, func(figure string) string {
		value, _ := strconv.ParseFloat(figure, 64) // the pattern admits only what it reads
		return strconv.FormatFloat(value, 'f', -1, 64)
	})
	return codedDuration().ReplaceAllString(inHundred().ReplaceAllString(s, "$1%$2"), " ")
}

// quantitiesIn returns the figures of a text, and its words without them. "Up to" becomes a word, as in a key's max.
func quantitiesIn(s string) (found []quantity, rest string) {
	s = plainFigures(s)
	masked := stops.Replace(notFigures().ReplaceAllStringFunc(s, blank))
	remaining := []byte(s)
	// Read counts from the first word of the sentence.
	shift := len(masked) - len(strings.TrimLeftFunc(masked, unicode.IsSpace))
	for _, term := range text.Read(masked) {
		if term.Kind < text.Month || term.Number.Ordinal || term.Sentence > 0 {
			continue
		}
		q := quantity{Number: term.Number, unit: unit{size: 1}, start: term.Start + shift, end: term.End + shift}
		if q.start > 0 && masked[q.start-1] == '_' || !q.readUnit(term, masked) {
			continue
		}
		q.written = s[q.start:q.end]
		if ceiling := s[max(q.start-24, 0):q.start]; atMost().MatchString(ceiling) || atLeast().MatchString(ceiling) {
			q.Bound = text.Exactly
		}
		copy(remaining[q.start:], blank(q.written))
		if n := len(found); n > 0 && found[n-1].end <= q.start && rangeGap().MatchString(masked[found[n-1].end:q.start]) {
			first := &found[n-1]
			if first.dimension == "" {
				first.unit = q.unit
			}
			first.opensRange = first.dimension == q.dimension && !strings.Contains(masked[first.end:q.start], "or")
		}
		found = append(found, q)
	}
	return found, atLeast().ReplaceAllString(atMost().ReplaceAllString(string(remaining), "max"), "min")
}

// readUnit takes in the unit beside a number. It is false for digits that only start a name, such as 2FA.
func (q *quantity) readUnit(term text.Term, s string) bool {
	if term.Kind == text.Month {
		q.dimension = "month"
		return true
	}
	if currency := currencyAhead().FindStringSubmatch(s[max(q.start-5, 0):q.start]); currency != nil {
		q.unit, q.start = units()[strings.ToLower(currency[1])], q.start-len(currency[0])
		return true
	}
	glued := ""
	if term.Numeric() && !strings.Contains(term.Text, " ") {
		glued = strings.ToLower(strings.TrimLeft(term.Text, "0123456789.,"))
	}
	if glued == "k" {
		q.Value, q.Step = q.Value*1000, q.Step*1000
		return true
	}
	if glued != "" {
		if glued == "m" {
			glued = "min" // as durations are written in settings
		}
		u, known := units()[glued]
		q.unit = u
		return known
	}
	if after := unitAfter().FindStringSubmatch(s[q.end:]); after != nil {
		spelled := strings.Fields(strings.ToLower(strings.Replace(after[1], "° ", "°", 1)))
		if u, known := units()[spelled[len(spelled)-1]]; known && (u.dimension != "factor" || !strings.HasPrefix(after[0], " ")) {
			q.unit, q.end = u, q.end+len(after[0])
			return true
		}
	}
	if q.Year {
		q.dimension = "year"
	}
	return !q.Spelled || q.Value != 1
}

// unitNamedBy finds the unit in a key such as timeout_ms, or in a comment or a column's name such as "(seconds)".
func unitNamedBy(s string) (unit, bool) {
	words := text.Words(uncamel(s))
	for i, w := range slices.Backward(words) {
		u, known := units()[w]
		rate := i > 0 && (words[i-1] == "per" || words[i-1] == "a" || words[i-1][0] <= '9')
		if known && !rate && (len(w) > 1 || w == "s" && i > 0 && !strings.Contains(s, "'s")) && (w != "min" || i > 0 && i == len(words)-1) {
			return u, true
		}
	}
	if strings.Contains(s, "%") {
		return units()["%"], true
	}
	return unit{}, false
}

// comparable reports whether two quantities could be values of one thing.
func (q quantity) comparable(other quantity) bool {
	bare := func(q quantity) bool { return q.dimension == "" || q.dimension == "year" }
	return q.dimension == other.dimension || bare(q) && bare(other) && q.Value > 100 && other.Value > 100
}

// states reports whether a claimed quantity, rounded as it is, gives the stated one.
func (q quantity) states(stated quantity) bool {
	switch {
	case q.dimension == stated.dimension:
		// A kilobyte is 1,000 bytes to some.
		decimal := func(size float64) float64 { return math.Pow(1000, math.Round(math.Log(size)/math.Log(1024))) }
		return q.rounds(stated.amount(), q.size != stated.size) || q.dimension == "data" && q.rounds(stated.Value*decimal(stated.size)/decimal(q.size)*q.size, true)
	case stated.unitUnsaid && (stated.dimension == "" || stated.dimension == "year"):
		q.Bound = text.Exactly
		sizes := map[string][]float64{"time": {0.001, 1, 60}, "data": {1, 1 << 10, 1 << 20}, "share": {100}, "money": {0.01}}[q.dimension]
		return q.Value == stated.Value || q.rounds(stated.Value*q.size, false) || slices.ContainsFunc(sizes, func(size float64) bool { return q.rounds(stated.Value*size, false) })
	case q.dimension == "fahrenheit" && stated.dimension == "celsius":
		return q.rounds(stated.Value*1.8+32, true)
	case q.dimension == "celsius" && stated.dimension == "fahrenheit":
		return q.rounds((stated.Value-32)/1.8, true)
	default:
		return (q.dimension == "" || q.dimension == "year" || stated.dimension == "year") && q.Value == stated.Value
	}
}

// rounds reports whether an amount in base units rounds to the quantity. One that was worked out may be cut to a whole number.
func (q quantity) rounds(amount float64, workedOut bool) bool {
	low, high := q.Range()
	if workedOut {
		slack := min(max(q.Step/2, q.Value*0.005), q.Value*0.03)
		low, high = min(low, q.Value-slack), max(high, q.Value+slack)
	}
	value := amount / q.size
	return low-1e-9*q.Value <= value && value <= high+1e-9*q.Value
}

// admits reports whether "under 1 s" or "over 40" is true of a stated quantity.
func (q quantity) admits(stated quantity) bool {
	return q.dimension == stated.dimension && (q.Bound == text.Above && stated.amount() >= q.amount() || q.Bound == text.Below && stated.amount() <= q.amount())
}
