package report

import (
	"testing"

	"citetrap/corpus"
	"citetrap/internal/document"
	"citetrap/internal/records"
	"citetrap/internal/test/judgetest"
	"citetrap/internal/test/testenv"
	"citetrap/judge"
)

func tierOn(t *testing.T, j judge.Judge, page document.Document, claim string) Tier {
	claims, err := judgeOn(t.Context(), j, page, []*Result{{Citation: Citation{Claim: claim}}})
	if err != nil {
		t.Fatal(err)
	}
	tier, _ := tierOf(claims[0], j.Identity().Kind)
	return tier
}

// TestPublicLabels takes each pair's evidence as a page. With -v it prints the figures of docs/measurements.md.
func TestPublicLabels(t *testing.T) {
	type labelled struct {
		Claim, Label string
		Evidence     []corpus.Passage
	}
	j := judgetest.Open(t)
	for _, name := range []string{"vitaminc", "fever_symmetric", "wice", "factcheck_gpt"} {
		pairs, err := records.All[labelled](testenv.Shared(t, "labels/"+name+".jsonl"))
		if err != nil {
			t.Fatal(err)
		}
		tiers := map[bool]map[Tier]int{true: {}, false: {}}
		for _, pair := range pairs {
			var d document.Document
			for _, passage := range pair.Evidence {
				d.Blocks = append(d.Blocks, document.Block{Heading: passage.Title, Text: passage.Text})
			}
			tiers[pair.Label == "supported"][tierOn(t, j, d, pair.Claim)]++
		}
		t.Logf("%s: supported %v, other %v", name, tiers[true], tiers[false])
		if other := tiers[false]; *judgetest.Name == "text" && other[Verified]*50 > other[LowMatch]+other[Unsupported] {
			t.Errorf("%s: verified %d pairs that are not supported, and %d that are", name, other[Verified], tiers[true][Verified])
		}
	}
}
