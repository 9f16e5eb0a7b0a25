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
	// OpensRange says that the next quantity is the other end, as in "2 to 8 °C".
	OpensRange bool
	// spelling is the unit's, which may have other meanings than Unit.
	spelling string
}

// Quantities returns the quantities, years and months of s, which Start and End count into.
// It leaves out ordinals, a bare "one", and digits that measure nothing, as in "v1.2" or "step 3".
func Quantities(s string) []Quantity {
	var found []Quantity
	masked, offset := figuresOnly(s), 0
	for _, sentence := range Sentences(masked) {
		offset += strings.Index(masked[offset:], sentence)
		terms := appendTerms(nil, sentence, 0)
		for at := range terms {
			q, ok := quantityAt(sentence, terms, at)
			if ok && (q.Dimension != "" || !q.Spelled || q.Value != 1) {
				q.Start, q.End = q.Start+offset, q.End+offset
				q.Written = s[q.Start:q.End]
				found = append(found, q)
			}
		}
		offset += len(sentence)
	}
	return found
}

// quantityAt reads the quantity whose number is terms[at], a term of sentence.
// Both ends of a range have the unit that is written once.
func quantityAt(sentence string, terms []Term, at int) (Quantity, bool) {
	q, ok := loneQuantity(sentence, terms[at])
	if !ok {
		return q, false
	}
	// Between the ends of a range stand at most a unit of two words and a link.
	for next := at + 1; next < min(at+5, len(terms)) && terms[next].Sentence == terms[at].Sentence; next++ {
		if end, ok := loneQuantity(sentence, terms[next]); ok {
			q.reachFor(end, sentence)
			break
		}
	}
	if q.Dimension == "" && at > 0 && isDash(terms[at].Gap) {
		if start, ok := loneQuantity(sentence, terms[at-1]); ok && start.Dimension == Money {
			q.Unit, q.spelling = start.Unit, start.spelling
		}
	}
	return q, true
}

// reachFor joins the quantity to the next one, if they are the ends of a range or a pair with one unit.
func (q *Quantity) reachFor(next Quantity, sentence string) {
	if next.Start < q.End {
		return
	}
	link := strings.TrimSpace(sentence[q.End:next.Start])
	if link != "-" && link != "–" && link != "to" && link != "and" && link != "or" {
		return
	}
	if q.Dimension == "" {
		q.Unit, q.spelling = next.Unit, next.spelling
	}
	q.OpensRange = link != "or" && (q.Dimension == next.Dimension || q.Dimension == Money && next.Dimension == "" && isDash(link))
}

// loneQuantity is false for an ordinal, and for digits that are only part of a name, such as 2FA.
func loneQuantity(sentence string, term Term) (Quantity, bool) {
	if term.Kind < Month || term.Number.Ordinal || strings.HasSuffix(sentence[:term.Start], "_") {
		return Quantity{}, false
	}
	q := Quantity{Number: term.Number, Unit: Unit{Size: 1}, Start: term.Start, End: term.End}
	switch {
	case term.Kind == Month:
		q.Dimension = CalendarMonth
	case q.Span > 0:
		q.Dimension = CalendarYear
	case q.readCurrency(sentence), q.readUnit(sentence, term):
		q.Year = false
	case mayGlue(term) && !isDigit(term.Text[len(term.Text)-1]):
		return Quantity{}, false
	case q.Year:
		q.Dimension = CalendarYear
	}
	q.readSign(sentence)
	q.Written = sentence[q.Start:q.End]
	return q, true
}

// mayGlue reports whether what follows a term's digits would be a unit or a name, and no part of its number.
func mayGlue(term Term) bool {
	return term.Numeric() && !strings.Contains(term.Text, " ") && !strings.Contains(term.Word, "^")
}

func (q *Quantity) setUnit(spelling string) { q.Unit, q.spelling = units()[spelling][0], spelling }

func (q *Quantity) readCurrency(sentence string) bool {
	before := strings.TrimSuffix(sentence[:q.Start], " ")
	for _, sign := range []string{"$", "€", "£", "¥", "₹", "USD", "EUR", "GBP", "JPY", "INR"} {
		if strings.HasSuffix(before, sign) {
			q.setUnit(strings.ToLower(sign))
			q.Start = len(before) - len(sign)
			return true
		}
	}
	return false
}

// readUnit takes in a unit that follows the number, or is glued to it as in "30s".
func (q *Quantity) readUnit(sentence string, term Term) bool {
	from := term.End
	if mayGlue(term) {
		from -= len(strings.TrimLeft(term.Text, digits+".,"))
	}
	if from < term.End {
		return q.readGlued(sentence, from)
	}
	rest := strings.TrimLeft(sentence[from:], "`\"")
	rest = strings.TrimPrefix(strings.TrimLeftFunc(strings.TrimPrefix(rest, "' "), unicode.IsSpace), "-")
	for _, adjective := range []string{"business ", "calendar ", "working ", "full "} {
		rest = strings.TrimPrefix(rest, adjective)
	}
	spelling, size := leadingUnit(rest)
	// "3 x 4" is a product.
	if size == 0 || units()[spelling][0].Dimension == Factor && sentence[from] == ' ' {
		return false
	}
	q.setUnit(spelling)
	q.End = len(sentence) - len(rest) + size
	return true
}

func (q *Quantity) readGlued(sentence string, from int) bool {
	if strings.EqualFold(sentence[from:q.End], "k") {
		q.Value, q.Step = q.Value*1000, q.Step*1000
		return true
	}
	spelling, size := leadingUnit(sentence[from:])
	if size == 0 {
		return false
	}
	q.setUnit(spelling)
	q.End = from + size
	// As settings are written, 5m is minutes and 512Mi is mebibytes.
	if spelling == "m" || sentence[from:q.End] == "Mi" {
		q.Unit = units()[spelling][1]
	}
	return true
}

// readSign tells the minus of "at -5" from the dash of "3-5", "3 -5" and "B-5".
func (q *Quantity) readSign(sentence string) {
	if q.Dimension == Temperature && strings.HasPrefix(sentence[q.End:], " below zero") {
		q.Value, q.End = -q.Value, q.End+len(" below zero")
	}
	for _, minus := range []string{"-", "−", "minus "} {
		before, signed := strings.CutSuffix(sentence[:q.Start], minus)
		last := strings.TrimRight(before, " ")
		apart := before == "" || strings.ContainsAny(before[len(before)-1:], " (=`")
		if signed && apart && !q.Year && q.Dimension != CalendarMonth && strings.TrimRight(last, digits+"%") == last {
			q.Value, q.Start = -q.Value, len(before)
		}
	}
}
