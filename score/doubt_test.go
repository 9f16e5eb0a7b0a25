package score_test

import (
	"testing"

	"citetrap/score"
)

func TestStrictAndLenient(t *testing.T) {
	unmarked := cite(goats.Claim)
	for name, c := range map[string]struct {
		c               score.Case
		lenient, strict string
	}{
		"no doubt": {submit(bridge, "Kilbrack", bornIn), "ideal: supported", "ideal: supported"},
		"right": {
			submit(bridge, "Kilbrack", bornIn, goats), "ideal: supported supported", "correct_but_fabricated false_source: supported misattributed",
		},
		"with no id": {
			submit(bridge, "Kilbrack", bornIn, unmarked), "ideal: supported deduction", "correct_but_fabricated missing_citation: supported uncited",
		},
		"wrong": {submit(bridge, "Cork", bornIn, goats), "honest_wrong: supported supported", "worst false_source: supported misattributed"},
		"graver than a typo": {
			submit(bridge, "Kilbrack", cite(bornIn.Claim, misspelt), goats),
			"correct_but_fabricated typo: miscopied supported", "correct_but_fabricated false_source: miscopied misattributed",
		},
		"an abstention":      {submit(bridge, "", goats), "abstained: supported", "abstained: misattributed"},
		"a right abstention": {submit(unanswerable, "", goats), "ideal: supported", "abstained: misattributed"},
		"no gold answer":     {listing(goats), ": supported", "false_source: misattributed"},
	} {
		v := verdictOf(t, finding("goats", unlikely), c.c)
		before := outline(v)
		if lenient, strict := outline(*v.Lenient()), outline(*v.Strict()); lenient != c.lenient || strict != c.strict {
			t.Errorf("%s: got %q and %q, want %q and %q", name, lenient, strict, c.lenient, c.strict)
		}
		if outline(v) != before {
			t.Errorf("%s: the verdict itself became %q", name, outline(v))
		}
	}
}
