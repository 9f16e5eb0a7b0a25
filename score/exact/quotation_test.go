package exact

import (
	"testing"

	"citetrap/corpus"
)

var pages = []corpus.Passage{
	{ID: "poet", Title: "Hugo Marsh", Text: "Marsh collects clocks."},
	{ID: "director", Title: "Orla Venn (director)", Text: "Orla Venn made films. Venn was born in Kilbrack. She kept bees."},
}

func TestQuotations(t *testing.T) {
	for statement, want := range map[string]struct {
		sentence string
		verbatim bool
		copied   int
	}{
		"She kept bees":                                {"She kept bees.", true, 1},
		"SHE KEPT BEES.":                               {"She kept bees.", true, 1},
		"Orla Venn: She kept bees.":                    {"She kept bees.", false, 1},
		"Venn was born in Kilbrack. She kept bees.":    {"Venn was born in Kilbrack.", true, 2},
		"Hugo Marsh: She kept bees.":                   {"", false, 1},
		"born in Kilbrack.":                            {"", true, 0},
		"“born in Kilbrack”":                           {"", true, 0},
		"Venn was born in Kilbrack. She kept":          {"", true, 1},
		"Venn was born in Kilbrack. She kept bees. No": {"", false, 2},
		"Marsh collects clocks, and she kept bees.":    {"", false, 2},
		" . ": {"", false, 0},
	} {
		sentence, passage := Quotation(statement, pages)
		if sentence != want.sentence || (passage.ID == "director") != (want.sentence != "") {
			t.Errorf("%q quotes %q of %q, want %q", statement, sentence, passage.ID, want.sentence)
		}
		verbatim, copied := Verbatim(statement, pages), CopiedSentences(statement, pages)
		if verbatim != want.verbatim || copied != want.copied {
			t.Errorf("%q: verbatim %v with %d sentences copied, want %v with %d", statement, verbatim, copied, want.verbatim, want.copied)
		}
	}
}
