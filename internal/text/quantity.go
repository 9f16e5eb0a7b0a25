package text

import (
	"strings"
	"unicode"
)

// Quantity is a number with its sign and its unit. Its Value is below zero for "−5 °C".
type Quantity struct {
	Number
	Unit
	// Written is the text from Start up to End, in bytes: sign, currency, number and unit.
	Written    string
	Start, End int
	// meanings are what else its unit's spelling can mean: a kilobyte is 1,000 bytes to some.
	meanings []Unit
}

// Quantities returns the quantities of a sentence, with or without a unit. It leaves out ordinals, decades and a bare "one".
func Quantities(sentence string) (found []Quantity) {
	for _, term := range appendTerms(nil, sentence, 0) {
		if term.Kind != Numeral || term.Number.Ordinal || term.Number.Span > 0 || strings.HasSuffix(sentence[:term.Start], "_") {
			continue
		}
		q := Quantity{Number: term.Number, Unit: Unit{Size: 1}, Start: term.Start, End: term.End}
		if q.readCurrency(sentence) || q.readUnit(sentence, term) {
			q.Year = false
		} else if q.Spelled && q.Value == 1 {
			continue
		}
		q.readSign(sentence)
		q.Written = sentence[q.Start:q.End]
		found = append(found, q)
	}
	return found
}

func (q *Quantity) readCurrency(sentence string) bool {
	before := strings.TrimSuffix(sentence[:q.Start], " ")
	for _, sign := range []string{"$", "€", "£", "¥", "₹", "USD", "EUR", "GBP", "JPY", "INR"} {
		if strings.HasSuffix(before, sign) {
			q.Unit, q.Start = units()[strings.ToLower(sign)][0], len(before)-len(sign)
			return true
		}
	}
	return false
}

// readUnit takes in a unit that follows the number, or is glued to it as in "30s".
func (q *Quantity) readUnit(sentence string, term Term) bool {
	from := term.End
	if term.Numeric() && !strings.ContainsAny(term.Word+term.Text, " ^") {
		from -= len(strings.TrimLeft(term.Text, "0123456789.,"))
	}
	rest := strings.TrimPrefix(strings.TrimLeftFunc(strings.TrimLeft(sentence[from:], "`\""), unicode.IsSpace), "-")
	meanings, size := leadingUnit(rest)
	// "3 x 4" is a product.
	if size == 0 || meanings[0].Dimension == Factor && sentence[from] == ' ' {
		return false
	}
	q.Unit, q.meanings, q.End = meanings[0], meanings[1:], len(sentence)-len(rest)+size
	// As settings are written, 5m is minutes and 512Mi is mebibytes.
	if glued := sentence[from:q.End]; glued == "m" || glued == "Mi" {
		q.Unit, q.meanings = meanings[1], meanings[:1]
	}
	return true
}

// readSign tells the minus of "at -5" from the dash of "3-5", "3 -5" and "B-5".
func (q *Quantity) readSign(sentence string) {
	for _, minus := range []string{"-", "−", "minus "} {
		before, signed := strings.CutSuffix(sentence[:q.Start], minus)
		last := strings.TrimRight(before, " ")
		apart := before == "" || strings.ContainsAny(before[len(before)-1:], " (=`")
		if signed && apart && !q.Year && strings.TrimRight(last, "0123456789%") == last {
			q.Value, q.Start = -q.Value, len(before)
		}
	}
}
