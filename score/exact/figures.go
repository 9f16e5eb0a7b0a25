package exact

import (
	"math"
	"slices"
	"strings"

	"citetrap/internal/text"
)

// Conflict is a figure of a statement that no rounding or conversion lets stand beside the evidence's.
type Conflict struct {
	// Claimed and Given are as the statement and the evidence write them, and Sentence is the evidence's.
	Claimed, Given, Sentence string
}

// Figures checks a statement's quantities by arithmetic. It returns the statement with each quantity
// that it converts rightly as the evidence writes it, for a judge that cannot convert, and any conflict.
// Two numbers in one unit need no arithmetic, and are left to the judge.
func Figures(statement string, evidence []string) (restated string, conflict *Conflict) {
	restated = statement
	claimed := measuresIn(statement)
	if len(claimed) == 0 {
		return restated, nil
	}
	given := measuresIn(evidence...)
	for _, m := range slices.Backward(claimed) {
		if m.inRange || slices.ContainsFunc(given, m.repeats) {
			continue
		}
		if other := m.conflictIn(given); other != nil {
			return statement, &Conflict{Claimed: m.Written, Given: other.Written, Sentence: other.sentence}
		}
		restated = restated[:m.offset+m.Start] + m.restatedFor(given) + restated[m.offset+m.End:]
	}
	return restated, nil
}

// measure is a quantity with a unit. Its Start and End count from its sentence, which is at offset in its text.
type measure struct {
	text.Quantity
	sentence string
	offset   int
	// compound marks one in two units, as "1 hour 30 minutes" is, and inRange one that shares its unit, as in "2 to 3 days".
	compound, inRange bool
}

// mostMeasures bounds those that are read, since each of a statement is set against each of its evidence.
const mostMeasures = 200

func measuresIn(texts ...string) (found []measure) {
	for _, s := range texts {
		offset := 0
		for _, sentence := range text.Sentences(s) {
			offset += strings.Index(s[offset:], sentence)
			if found = append(found, measuresOf(sentence, offset)...); len(found) >= mostMeasures {
				return found[:mostMeasures]
			}
			offset += len(sentence)
		}
	}
	return found
}

func measuresOf(sentence string, offset int) (found []measure) {
	bareEnd := math.MinInt
	for _, q := range text.Quantities(sentence) {
		switch last := len(found) - 1; {
		case last >= 0 && (q.Start < found[last].End || found[last].absorb(q)):
		case q.Measured():
			found = append(found, measure{Quantity: q, sentence: sentence, offset: offset, inRange: q.Start <= bareEnd+len(" and ")})
		default:
			bareEnd = q.End
		}
	}
	return found
}

// absorb takes in the smaller part of "1 hour 30 minutes" or "5 ft 11", and reports whether next was one.
func (m *measure) absorb(next text.Quantity) bool {
	if gap := strings.TrimSpace(m.sentence[m.End:next.Start]); gap != "" && gap != "and" {
		return false
	}
	if foot, _ := text.UnitNamed("foot"); m.Unit == foot && next.Dimension == "" {
		next.Unit, _ = text.UnitNamed("inch")
	}
	if next.Dimension != m.Dimension || next.Size >= m.Size || next.Amount() >= m.Size {
		return false
	}
	next.Value, next.Bound = next.Value+m.In(next.Unit), m.Bound
	next.Start, next.Written = m.Start, m.sentence[m.Start:next.End]
	m.Quantity, m.compound, m.inRange = next, true, false
	return true
}

func (m measure) sameUnit(other measure) bool {
	return m.Unit == other.Unit && m.compound == other.compound
}

// repeats reports whether the other measure is this one with no conversion.
func (m measure) repeats(other measure) bool { return m.sameUnit(other) && m.States(other.Quantity) }

func (m measure) bounded() bool { return m.Bound == text.Above || m.Bound == text.Below }

// restatedFor returns the measure as the evidence writes it, if that has the same amount.
func (m measure) restatedFor(given []measure) string {
	for _, other := range given {
		if m.Currency == other.Currency && m.States(other.Quantity) {
			return other.Written
		}
	}
	return m.Written
}

// conflictIn returns the measure that stands in this one's place, in another unit, and cannot be the same amount.
func (m measure) conflictIn(given []measure) *measure {
	var rival *measure
	for _, other := range given {
		switch {
		case other.Dimension != m.Dimension:
		case !m.excludes(other), rival != nil && !rival.States(other.Quantity) && !other.States(rival.Quantity):
			// With a second amount at hand, the statement may give a sum or a difference.
			return nil
		case rival == nil:
			rival = &other
		}
	}
	// A lost minus sign is arithmetic too.
	if rival == nil || m.sameUnit(*rival) && m.Value != -rival.Value || !m.standsFor(*rival) {
		return nil
	}
	return rival
}

// excludes reports whether no rounding, bound or range lets both measures be true of one thing.
func (m measure) excludes(other measure) bool {
	switch {
	case m.bounded(), other.bounded(), other.inRange, m.States(other.Quantity), other.States(m.Quantity):
		return false
	case m.Value == other.Value:
		return true
	default:
		return m.Dimension != text.Money && !m.roughly(other) && !other.roughly(m)
	}
}

// roughly reports whether the other measure is within a tenth of this one, or rounds to its last digit that is not zero.
func (m measure) roughly(other measure) bool {
	return math.Abs(other.In(m.Unit)-m.Value) <= max(m.Precision()/2, math.Abs(m.Value)/10)
}

// standsFor reports whether the two sentences say the same of their measures: the other has all of this one's
// words, and the same word before its measure. Neither negates, and the other has no number to work this one out from.
func (m measure) standsFor(other measure) bool {
	rest := m.sentence[:m.Start] + " " + m.sentence[m.End:]
	said := WordsOf(rest)
	if said.ShareIn(WordsOf(other.sentence)) < 1 || text.Denies(text.Read(m.sentence+" "+other.sentence)) {
		return false
	}
	if slices.ContainsFunc(text.Quantities(other.sentence), func(q text.Quantity) bool {
		return q.Dimension != m.Dimension && !strings.Contains(rest, q.Written)
	}) {
		return false
	}
	return m.Value == other.Value || m.wordBefore() == other.wordBefore()
}

func (m measure) wordBefore() string {
	words := text.Words("start " + m.sentence[:m.Start])
	return words[len(words)-1]
}
