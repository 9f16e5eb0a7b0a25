package text

import (
	"math"
	"strconv"
	"strings"
)

// Bound says how a number limits a quantity.
type Bound uint8

// The bounds: "5", "about 5", "more than 5" and "less than 5".
const (
	Exactly Bound = iota
	About
	Above
	Below
)

// Number is a quantity as a text states it.
type Number struct {
	Value float64
	// Step is the place of the last digit given: 100,000 for "1.5 million".
	Step float64
	// Span is the years that a period covers from Value on: 10 for "the 1990s".
	Span    uint8
	Bound   Bound
	Ordinal bool
	// Spelled says that it is written in words.
	Spelled bool
	// Year says that it is written as years are: four digits and no comma.
	Year bool
}

// Range returns the least and the greatest value that n, rounded as it is, can stand for.
func (n Number) Range() (low, high float64) {
	switch {
	case n.Span > 0:
		return n.Value, n.Value + float64(n.Span) - 1
	case n.Year, n.Step == 1 && n.Bound != About:
		return n.Value, n.Value
	case n.Bound == About:
		slack := max(math.Abs(n.Value)*0.06, n.Step/2)
		return n.Value - slack, n.Value + slack
	default:
		return n.Value - n.Step/2, n.Value + n.Step/2
	}
}

func numberKey(value float64) string { return strconv.FormatFloat(value, 'g', 12, 64) }

var (
	numberWords = countWords("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen " +
		"seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety")
	ordinalWords = countWords("zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth " +
		"fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth fortieth fiftieth sixtieth seventieth " +
		"eightieth ninetieth")
)

// countWords numbers words from 0 to 20, and then by tens.
func countWords(words string) map[string]float64 {
	values := map[string]float64{}
	for i, word := range strings.Fields(words) {
		values[word] = float64(max(i, (i-18)*10))
	}
	return values
}

var (
	scales = map[string]float64{
		"dozen": 12, "hundred": 100, "thousand": 1e3, "lakh": 1e5, "million": 1e6, "crore": 1e7, "billion": 1e9, "trillion": 1e12,
	}
	// moneyScales follow an amount of money without a space, as in "$5m".
	moneyScales = map[string]float64{"k": 1e3, "m": 1e6, "b": 1e9, "bn": 1e9}
)

// readNumber reads the number that tokens start with, and says how many of them it took.
func readNumber(sentence string, tokens []Token) (Number, int) {
	if !tokens[0].Numeric() {
		return readSpelled(sentence, tokens)
	}
	word := tokens[0].Word
	if power, ok := readPower(word); ok {
		return power, 1
	}
	suffix := strings.TrimLeft(word, "0123456789.")
	digits := word[:len(word)-len(suffix)]
	value, err := strconv.ParseFloat(digits, 64)
	if err != nil || len(digits) > 15 {
		return Number{}, 0
	}
	_, decimals, _ := strings.Cut(digits, ".")
	_, isYear := YearOf(digits)
	n := Number{Value: value, Step: math.Pow10(-len(decimals)), Year: isYear && len(tokens[0].Text) == len(word)}
	switch before := strings.TrimRight(sentence[:tokens[0].Start], " "); {
	case suffix == "st", suffix == "nd", suffix == "rd", suffix == "th":
		n.Ordinal = true
	case suffix == "s" && n.Year && strings.HasSuffix(digits, "00") && value < 2000:
		n.Span = 100
	case suffix == "s" && n.Year:
		n.Span = 10
	case moneyScales[suffix] > 0 && len(strings.TrimRight(before, "$£€")) < len(before):
		n.Value, n.Step = n.Value*moneyScales[suffix], n.Step*moneyScales[suffix]
	case len(tokens) > 1 && scales[tokens[1].Word] > 0:
		scale := scales[tokens[1].Word]
		return Number{Value: value * scale, Step: n.Step * scale}, 2
	}
	return n, 1
}

// longestSpelled bounds the words of one number.
const longestSpelled = 12

func readSpelled(sentence string, tokens []Token) (Number, int) {
	n := Number{Step: 1, Spelled: true}
	// group is the part since the last "thousand" or "million"; room is what may still be added to it.
	group, room, used := 0.0, math.Inf(1), 0
	for at, token := range tokens[:min(len(tokens), longestSpelled)] {
		if at > 0 && strings.Trim(sentence[tokens[at-1].End:token.Start], " -") != "" {
			break
		}
		if token.Word == "and" && at > 0 && room >= 100 {
			continue
		}
		count, cardinal := numberWords[token.Word]
		place, ordinal := ordinalWords[token.Word]
		value, scale := count+place, scales[token.Word]
		switch {
		case (cardinal || ordinal) && value < room:
			group, room, n.Step, n.Ordinal = group+value, 0, 1, ordinal
			if value >= 20 {
				room = 10
			}
		case scale >= 1000 && (group > 0 || at == 0):
			n.Value += max(group, 1) * scale
			group, room, n.Step = 0, scale, scale
		case scale > 0 && scale < 1000 && group < 100:
			group, room = max(group, 1)*scale, scale
		default:
			n.Value += group
			return n, used
		}
		if used = at + 1; ordinal {
			break
		}
	}
	n.Value += group
	return n, used
}
