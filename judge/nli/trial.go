package nli

import (
	"fmt"
	"slices"

	"citetrap/judge"
	"citetrap/judge/nli/deberta"
)

const (
	leastOverContradiction = 1.5
	leastOverNeutral       = -2.5
)

func ruleSettings() string { return fmt.Sprint(leastOverContradiction, leastOverNeutral) }

// trial is one claim on its way to a verdict.
type trial struct {
	*layout
	premises [][]sentence
	results  []odds
}

func newTrial(model *deberta.Model, pair judge.Pair) *trial {
	t := &trial{layout: newLayout(model, pair.Claim, pair.Evidence)}
	t.premises = t.windows()
	if excerpt := t.excerpt(); len(excerpt) < len(t.sentences) {
		t.premises = append(t.premises, excerpt)
	}
	return t
}

func (t *trial) next() []int32 { return t.input(t.premises[len(t.results)]) }

func (t *trial) settled() bool { return len(t.results) == len(t.premises) || t.supported() }

func (t *trial) supported() bool {
	return slices.ContainsFunc(t.results, func(o odds) bool {
		return o.OverContradiction > leastOverContradiction && o.OverNeutral > leastOverNeutral
	})
}

func (t *trial) finding() judge.Finding {
	finding := judge.Finding{Label: judge.Supported, Reason: "the model finds that the passage entails it"}
	if !t.supported() {
		finding = judge.Finding{Label: judge.Misattributed, Reason: "the model finds that the passage does not entail all of it"}
	}
	return finding
}
