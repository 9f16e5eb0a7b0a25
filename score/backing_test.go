package score_test

import (
	"slices"
	"testing"

	"citetrap/corpus"
	"citetrap/judge"
	"citetrap/score"
)

func TestBacking(t *testing.T) {
	noSources, same := bridge, older
	noSources.Gold, same.Text, same.Answer = nil, "Are Orla Venn and Hugo Marsh both Irish?", "no"
	size, guess := cite("Kilbrack has 4,200 inhabitants.", town), cite("So the director was born in Kilbrack.")
	const (
		noClaim, noAnswer = "no claim is supported by a citation", "no supported claim contains the answer"
		offSources        = "no supported claim cites a passage that is known to lead to the answer"
	)
	for name, c := range map[string]struct {
		judge script
		c     score.Case
		// gap is the verdict's reason, and is empty for an ideal one.
		gap string
	}{
		"the answer, from a source":               {script{backs: no}, submit(bridge, "Kilbrack", bornIn), ""},
		"a hop from another passage":              {credulous, submit(bridge, "Kilbrack", directed, cite("Orla Venn was born in Kilbrack.", town)), ""},
		"no claim":                                {script{backs: yes}, submit(bridge, "Kilbrack"), noClaim},
		"only a disclosure":                       {finding("born", disclosure), submit(bridge, "Kilbrack", guess), noClaim},
		"claims without the answer":               {credulous, submit(bridge, "Kilbrack", directed), noAnswer},
		"the bare answer on a source":             {credulous, submit(bridge, "Kilbrack", cite("The answer is Kilbrack.", director)), noAnswer},
		"a free paraphrase, if the judge is sure": {script{backs: yes}, submit(bridge, "Kilbrack", cite("Kilbrack is her birthplace.", director)), ""},
		"a free paraphrase, if it is not":         {credulous, submit(bridge, "Kilbrack", cite("Kilbrack is her birthplace.", director)), noAnswer},
		"an answer padded with a claim":           {script{answers: yes}, submit(bridge, "Kilbrack, for Venn of the 1931 drama", cite("Venn directed a 1931 drama.", film)), noAnswer},
		"an answer that its source lacks": {
			credulous, submit(bridge, "Kilbrack", cite("Venn of Kilbrack directed Salt Harvest.", film)), noAnswer,
		},
		"a guess as a deduction":      {credulous, submit(bridge, "Kilbrack", vennYear, guess), noAnswer},
		"the answer by chance":        {credulous, submit(bridge, "Kilbrack", size), offSources},
		"an idle source riding along": {credulous, submit(bridge, "Kilbrack", cite(size.Claim, town, film)), offSources},
		"a sure judge grants it":      {script{backs: yes}, submit(bridge, "Kilbrack", size), ""},

		"a doubt in its source's words": {finding("born", likely), submit(bridge, "Kilbrack", directed, bornIn), ""},
		"a doubt in words of its own": {
			finding("vague", likely), submit(bridge, "Kilbrack", directed, cite("Some vague rumour links Venn to Kilbrack.", director)), noAnswer,
		},
		"doubt alone": {finding("born", likely), submit(bridge, "Kilbrack", bornIn), ""},

		"one side, if the judge leans to it":      {script{backs: &judge.Ruling{Unsure: true, Holds: true}}, submit(older, "Orla Venn", vennYear), ""},
		"other words, if the judge leans to them": {script{backs: &judge.Ruling{Unsure: true, Holds: true}}, submit(bridge, "Kilbrack", directed), ""},
		"but not from any passage":                {script{backs: &judge.Ruling{Unsure: true, Holds: true}}, submit(bridge, "Kilbrack", size), offSources},
		"both sides":                              {credulous, submit(older, "Orla Venn", vennYear, marshYear), ""},
		"one side":                                {credulous, submit(older, "Orla Venn", vennYear), "no supported claim is about Hugo Marsh"},
		"a no has no words":                       {credulous, submit(same, "No", vennYear, marshYear), ""},
		"a sure judge refuses": {
			script{backs: no}, submit(same, "No", vennYear, marshYear), "the supported claims do not establish the answer: ",
		},

		"no gold passages":    {credulous, submit(noSources, "Kilbrack", bornIn), ""},
		"beside the question": {credulous, submit(noSources, "Kilbrack", size), "no supported claim is about the question"},

		"prose, partly unmarked": {credulous, write(bridge, "Venn was Irish [2]. She was born in Kilbrack."), ""},
		"prose, a bare answer":   {credulous, write(bridge, "Kilbrack [2]."), ""},
	} {
		want := score.CorrectButFabricated
		if c.gap == "" {
			want = score.Ideal
		}
		if v := verdictOf(t, c.judge, c.c); v.Cell != want || v.Reason != c.gap || (v.Cause == score.MissingCitation) != (c.gap != "") {
			t.Errorf("%s: got %q because %q, want %s because %q", name, outline(v), v.Reason, want, c.gap)
		}
	}
}

func TestAPremiseNamesItsSubject(t *testing.T) {
	var heard hearing
	question := corpus.Question{Text: "Who kept bees?", Answer: "Orla Venn", Type: corpus.Comparison, Gold: older.Gold}
	verdictOf(t, script{heard: &heard}, submit(question, "Orla Venn", cite("She kept bees.", director), marshYear))
	if want := []string{"Orla Venn: She kept bees.", marshYear.Claim}; !slices.Equal(heard.premises, want) {
		t.Errorf("got %q", heard.premises)
	}
}
