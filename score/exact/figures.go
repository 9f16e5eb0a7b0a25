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
	restated, claimed := statement, measuresIn(statement)
	if len(claimed) == 0 {
		return restated, nil
	}
	given := measuresIn(text.Sentences(strings.Join(evidence, "\n\n"))...)
	for _, m := range slices.Backward(claimed) {
		same := slices.DeleteFunc(slices.Clone(given), m.differs)
		if m.inRange || slices.ContainsFunc(same, m.sameUnit) {
			continue
		}
		if len(same) > 0 {
			restated = restated[:m.Start] + same[0].Written + restated[m.End:]
		} else if other, found := m.conflictIn(given); found {
			return statement, &Conflict{Claimed: m.Written, Given: other.Written, Sentence: other.sentence}
		}
	}
	return restated, nil
}

// measure is a quantity with a unit, in its sentence.
type measure struct {
	text.Quantity
	sentence string
	// compound marks one in two units, as "1 hour 30 minutes" is, and inRange one that shares its unit, as in "2 to 3 days".
	compound, inRange bool
}

// mostMeasures bounds those that are read, since each of a statement is set against each of its evidence.
const mostMeasures = 200

func measuresIn(sentences ...string) (found []measure) {
	for _, sentence := range sentences {
		first, bareEnd := len(found), math.MinInt
		for _, q := range text.Quantities(sentence) {
			switch last := len(found) - 1; {
			case len(found) == mostMeasures:
				return found
			case last >= first && (q.Start < found[last].End || found[last].absorb(q)):
			case q.Measured():
				found = append(found, measure{Quantity: q, sentence: sentence, inRange: q.Start <= bareEnd+len(" and ")})
			default:
				bareEnd = q.End
			}
		}
	}
	return found
}

// absorb takes in the smaller part of "1 hour 30 minutes" or "5 ft 11", and reports whether next was one.
func (m *measure) absorb(next text.Quantity) bool {
	if m.Unit == text.Meanings("foot")[0] && !next.Measured() {
		next.Unit = text.Meanings("inch")[0]
	}
	gap := strings.TrimSpace(m.sentence[m.End:next.Start])
	if gap != "" && gap != "and" || next.Dimension != m.Dimension || next.Size >= m.Size || next.Amount() >= m.Size {
		return false
	}
	next.Value, next.Bound = next.Value+m.In(next.Unit), m.Bound
	next.Start, next.Written = m.Start, m.sentence[m.Start:next.End]
	m.Quantity, m.compound, m.inRange = next, true, false
	return true
}

func (m measure) differs(other measure) bool {
	return m.Currency != other.Currency || !m.States(other.Quantity)
}

func (m measure) sameUnit(other measure) bool {
	return m.Unit == other.Unit && m.compound == other.compound
}

func (m measure) bounded() bool { return m.Bound == text.Above || m.Bound == text.Below }

// conflictIn returns the measure that stands in this one's place, in another unit, and cannot be the same amount.
func (m measure) conflictIn(given []measure) (measure, bool) {
	rivals := slices.DeleteFunc(slices.Clone(given), func(other measure) bool { return other.Dimension != m.Dimension })
	// With a second amount at hand, the statement may give a sum or a difference.
	allows := func(other measure) bool {
		return !m.excludes(other) || !rivals[0].States(other.Quantity) && !other.States(rivals[0].Quantity)
	}
	if len(rivals) == 0 || slices.ContainsFunc(rivals, allows) {
		return measure{}, false
	}
	// A lost minus sign is arithmetic too.
	return rivals[0], (!m.sameUnit(rivals[0]) || m.Value == -rivals[0].Value) && m.standsFor(rivals[0])
}

// excludes reports whether no rounding, bound or range lets both measures be true of one thing.
func (m measure) excludes(other measure) bool {
	if m.bounded() || other.bounded() || other.inRange || m.States(other.Quantity) || other.States(m.Quantity) {
		return false
	}
	return m.Value == other.Value || m.Dimension != text.Money && !m.roughly(other) && !other.roughly(m)
}

// roughly reports whether the other measure is within a tenth of this one, or rounds to its last digit that is not zero.
func (m measure) roughly(other measure) bool {
	return math.Abs(other.In(m.Unit)-m.Value) <= max(m.Precision()/2, math.Abs(m.Value)/10)
}

// standsFor reports whether the two sentences say the same of their measures: the other has all of this one's
// words, and the same word before its measure. Neither negates, and the other has no number to work this one out from.
func (m measure) standsFor(other measure) bool {
	rest := m.sentence[:m.Start] + " " + m.sentence[m.End:]
	isOtherNumber := func(q text.Quantity) bool { return q.Dimension != m.Dimension && !strings.Contains(rest, q.Written) }
	negates := text.Denies(text.Read(m.sentence + " " + other.sentence))
	if negates || !WordsOf(other.sentence).Holds(rest) || slices.ContainsFunc(text.Quantities(other.sentence), isOtherNumber) {
		return false
	}
	return m.Value == other.Value || m.wordBefore() == other.wordBefore()
}

func (m measure) wordBefore() string {
	words := text.Words("start " + m.sentence[:m.Start])
	return words[len(words)-1]
}
