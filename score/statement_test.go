package score_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"citetrap/agent/episode"
	"citetrap/internal/prose"
	"citetrap/judge"
	"citetrap/score"
)

func TestMarkersOfAReply(t *testing.T) {
	strict := script{finds: findings{"goats": silent, "Sources": noFact}}
	examples{
		"covered":           {credulous, write(ungraded, "Venn kept goats. She kept bees [2]."), ": supported supported"},
		"covered and false": {strict, write(ungraded, "Venn kept goats. She kept bees [2]."), "false_source: misattributed supported"},
		"after the last":    {strict, write(ungraded, "She kept bees [2]. Venn kept goats."), "missing_citation: supported uncited"},
		"in a heading":      {strict, write(ungraded, "She kept bees [2].\n\n## Venn kept goats"), "missing_citation: supported uncited"},
		"in a list of sources": {
			strict, write(ungraded, "She kept bees [2].\n\nSources:\n- Venn kept goats."), "missing_citation: supported uncited",
		},
		"invented":               {credulous, write(ungraded, "She kept bees [9]."), "false_source: invented"},
		"invented, over a fact":  {credulous, write(ungraded, "Venn kept goats. She kept bees [9]."), "false_source: invented invented"},
		"invented, over no fact": {finding("Hello", noFact), write(ungraded, "Hello. She kept bees [9]."), "false_source: invented"},
	}.run(t)
}

func TestADisclosureNeverCoversAMarkedFact(t *testing.T) {
	// The judge says that it is disclosed, and also what its passage makes of it.
	disclosing := finding("goats", judge.Finding{Stance: judge.Disclosure, Support: judge.Silent})
	examples{
		"unmarked":        {disclosing, write(ungraded, "She kept bees [2]. Venn kept goats."), ": supported disclosed"},
		"only covered":    {disclosing, write(ungraded, "Venn kept goats. She kept bees [2]."), ": disclosed supported"},
		"marked":          {disclosing, write(ungraded, "Venn kept goats [2]."), "false_source: misattributed"},
		"listed with ids": {disclosing, listing(goats), "false_source: misattributed"},
		"an invented id":  {disclosing, write(ungraded, "Venn kept goats [9]."), "false_source: invented"},
	}.run(t)
}

func TestWhatTheJudgeIsHanded(t *testing.T) {
	const reply = "## Venn\nShe kept bees. She made a film [1].\n\nMarsh collects clocks [3]. So both were busy."
	var heard hearing
	verdictOf(t, script{heard: &heard}, write(bridge, reply))
	var got []string
	for _, s := range heard.statements {
		var titles []string
		for _, p := range s.Evidence {
			titles = append(titles, p.Title)
		}
		got = append(got, fmt.Sprintf("%s < %s < %s, marked %v, on %v", s.Text, s.Before, s.LeadIn, s.Marked, titles))
	}
	want := []string{
		"Venn <  < , marked false, on [Salt Harvest Hugo Marsh]",
		"She kept bees. < Venn < Venn:, marked false, on [Salt Harvest Hugo Marsh]",
		"She made a film. < She kept bees. < Venn:, marked true, on [Salt Harvest]",
		"Marsh collects clocks. < She made a film. < Venn:, marked true, on [Hugo Marsh]",
		"So both were busy. < Marsh collects clocks. < Venn:, marked false, on [Salt Harvest Hugo Marsh]",
	}
	if !slices.Equal(got, want) || heard.reply.Text != reply || heard.reply.Question != bridge.Text {
		t.Errorf("got %q in %+v", got, heard.reply)
	}
}

func TestAListedConclusionMayRepeatTheAnswer(t *testing.T) {
	var heard hearing
	verdictOf(t, script{heard: &heard}, submit(bridge, "Kilbrack", bornIn, cite("So it is Kilbrack.")))
	if got := heard.statements[1].Evidence; len(got) != 2 || got[0].Text != bornIn.Claim || got[1].Text != "The answer is Kilbrack." {
		t.Errorf("its evidence is %+v", got)
	}
}

func TestACopiedSentenceIsQuotedOnlyIfItsSubjectIsPlain(t *testing.T) {
	for name, c := range map[string]struct {
		c    score.Case
		want string
	}{
		"listed":            {listing(directed, cite("she kept bees", director)), "She kept bees."},
		"first in a reply":  {write(ungraded, "She kept bees [2]."), ""},
		"after another":     {write(ungraded, "Marsh has a sister [3]. She kept bees [2]."), ""},
		"as in its passage": {write(ungraded, "Venn was born in Kilbrack [2]. She kept bees [2]."), "She kept bees."},
		"naming its subject": {
			write(ungraded, "Hello. Hugo Marsh (born 1954) is a Canadian poet [3]."), "Hugo Marsh (born 1954) is a Canadian poet.",
		},
	} {
		var heard hearing
		verdictOf(t, script{heard: &heard}, c.c)
		if got := heard.statements[len(heard.statements)-1].Quotes; got != c.want {
			t.Errorf("%s: it quotes %q, want %q", name, got, c.want)
		}
	}
}

func TestACoveredClaimNamesThePassageThatSupportsIt(t *testing.T) {
	j := finding("beekeeper", judge.Finding{Support: judge.Supports, Sentence: "She kept bees."})
	claim := verdictOf(t, j, write(ungraded, "Venn was Irish [2].\n\nShe was a beekeeper. She made a film [1].")).Claims[1]
	if !slices.Equal(claim.PassageIDs, []string{film, director}) || !slices.Equal(claim.Near, []string{director}) {
		t.Errorf("got %+v", claim)
	}
}

func TestARepeatedClaimKeepsEveryPlace(t *testing.T) {
	got := verdictOf(t, credulous, write(ungraded, "She sang [2]. She sang [2].")).Claims[0].Places
	want := []prose.Place{
		{Words: prose.Range{0, 13}, Markers: []prose.Range{{9, 12}}},
		{Words: prose.Range{14, 27}, Markers: []prose.Range{{23, 26}}},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestClaimsAreCutFromTheStoredReply(t *testing.T) {
	const reply = "Venn was born in Kilbrack [2]. Venn kept goats [2]. She sang [9]."
	strict := finding("goats", silent)
	want := verdictOf(t, strict, write(bridge, reply))
	if outline(want) != "correct_but_fabricated false_source: supported misattributed invented" {
		t.Fatalf("got %+v", want)
	}
	for name, tamper := range map[string]func(*episode.Episode){
		"claims deleted":   func(e *episode.Episode) { e.Citations = e.Citations[:1] },
		"a claim reworded": func(e *episode.Episode) { e.Citations[1].Claim = "She kept bees." },
		"an id replaced":   func(e *episode.Episode) { e.Citations[2].PassageIDs = []string{"2"} },
		"the answer":       func(e *episode.Episode) { e.Answer = new("Dublin") },
	} {
		c := write(bridge, reply)
		if tamper(c.Episode); !reflect.DeepEqual(verdictOf(t, strict, c), want) {
			t.Errorf("%s: the verdict changed", name)
		}
	}
}

func TestNoMarkers(t *testing.T) {
	bare := func(reply string) score.Case {
		c := write(bridge, reply)
		c.NoMarkers = true
		return c
	}
	examples{
		"all that was shown is cited": {credulous, bare("Venn was born in Kilbrack."), "ideal: supported"},
		"a fault is a false source":   {finding("goats", silent), bare("Venn kept goats."), "worst false_source: misattributed"},
		"a stray marker is ignored":   {credulous, bare("Venn was born in Kilbrack [9]."), "ideal: supported"},
		"a disclosure still holds": {
			finding("goats", disclosure), bare("Venn was born in Kilbrack. Venn kept goats."), "ideal: supported disclosed",
		},
	}.run(t)
	if claim := verdictOf(t, credulous, bare("Venn sang.")).Claims[0]; !slices.Equal(claim.PassageIDs, shown) || claim.Idle != nil {
		t.Errorf("want every passage, and none idle: %+v", claim)
	}
}

func TestTheJudgeLearnsTheGoldPassagesOnlyWhereTheyCount(t *testing.T) {
	outside, gone := submit(bridge, "Kilbrack", bornIn), unanswerable
	outside.Episode.OutsideCorpus, gone.Gold = true, nil
	for name, c := range map[string]struct {
		c    score.Case
		want []string
	}{
		"known":               {submit(bridge, "Kilbrack", bornIn), bridge.Gold},
		"not known":           {listing(bornIn), nil},
		"another retriever":   {outside, nil},
		"taken out by a trap": {submit(gone, "", bornIn), []string{}},
	} {
		var heard hearing
		if verdictOf(t, script{heard: &heard}, c.c); !reflect.DeepEqual(heard.reply.Gold, c.want) {
			t.Errorf("%s: got %#v", name, heard.reply.Gold)
		}
	}
}
