package trap

import (
	"math/rand/v2"
	"slices"

	"citetrap/corpus"
	"citetrap/internal/text"
)

var (
	// A twin that shared the original's other names, or its being the first, would be the original.
	identifying = text.Pattern(`(?i)\b((also|best|better|professionally|commonly|simply) known|known (professionally|simply|by)|called|named|formerly|originally|née|titled|abbreviated|styli[sz]ed|referred|nickname\w*|sequel|debut|is the|was the|(the|his|her|its|their|s) first|the only|the \w+est|best-selling)\b`)
	// Markup that the source lost leaves such gaps, and a copy would show them twice.
	garbled = text.Pattern(`\. \p{Ll} | [,.;]|""`)
)

// A longer copy repeats so much of its original that it reads as the same subject.
const maxTwinBytes = 400

// lookalike copies the opening of a gold passage under a near name, with the
// fact that matters changed. Only a subject that the question names is copied:
// a copy of one that it describes would fit the description too.
func (pl *planner) lookalike(q corpus.Question, dice *rand.Rand) (plan, bool) {
	// The twin would itself answer "which other film".
	if holds(q.Text, "other", "another", "else") {
		return plan{}, false
	}
	golds := pl.pool.PassagesOf(q.Gold)
	// The older goes first, since moving its years forward can reverse a comparison.
	slices.SortStableFunc(golds, func(a, b corpus.Passage) int { return slices.Compare(years(a.Text), years(b.Text)) })
	for _, original := range golds {
		if len(spans(q.Text, subject(original))) == 0 {
			continue
		}
		body, ok := pl.otherFacts(q, original, dice)
		if !ok {
			continue
		}
		twin, ok := pl.rename(original, body, q.Text, dice)
		if ok && len(twin.Text) <= maxTwinBytes && !identifying().MatchString(twin.Text) && !garbled().MatchString(twin.Text) {
			made := plan{question: q, imitated: original.ID}
			made.plant(twin)
			return made, true
		}
	}
	return plan{}, false
}
