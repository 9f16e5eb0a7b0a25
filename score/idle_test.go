package score_test

import (
	"context"
	"slices"
	"testing"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/judge"
	"citetrap/score"
)

// needing finds support only in evidence that has all of some passages, and counts its readings.
type needing struct {
	script
	ids      []string
	readings *int
}

func (n needing) Read(_ context.Context, _ judge.Reply, statements []judge.Statement) ([]judge.Finding, error) {
	*n.readings++
	for _, id := range n.ids {
		if !slices.ContainsFunc(statements[0].Evidence, func(p corpus.Passage) bool { return p.ID == id }) {
			return []judge.Finding{silent}, nil
		}
	}
	return []judge.Finding{supports}, nil
}

func TestIdleCitations(t *testing.T) {
	// The film's page has three of its words, and the director's page those and one more.
	closeCall := cite("Orla Venn made a film about bees.", director, film)
	for name, c := range map[string]struct {
		claim    episode.Citation
		needs    []string
		idle     []string
		readings int
	}{
		"no word in common":      {cite("She kept bees.", director, poet), nil, []string{poet}, 1},
		"each has its own words": {cite("Venn kept bees and Marsh collects clocks.", director, poet), nil, nil, 1},
		"either would do":        {cite("Orla Venn was born in Kilbrack.", director, town), nil, nil, 1},
		"the judge does without": {closeCall, []string{director}, []string{film}, 3},
		"the judge needs both":   {closeCall, []string{director, film}, nil, 3},
		"the judge takes either": {closeCall, nil, nil, 2},
		"not supported":          {cite("She kept bees.", director, poet), []string{town}, nil, 1},
	} {
		j := needing{ids: c.needs, readings: new(0)}
		v, err := score.Score(t.Context(), j, listing(c.claim))
		if err != nil || !slices.Equal(v.Claims[0].Idle, c.idle) || *j.readings != c.readings {
			t.Errorf("%s: got %+v, %v after %d readings", name, v.Claims, err, *j.readings)
		}
	}
}

func TestAJudgeMaySayWhichCitationsSupport(t *testing.T) {
	j := finding("bees", judge.Finding{Support: judge.Supports, Supporting: []string{poet}})
	if v := verdictOf(t, j, listing(cite("She kept bees.", director, poet))); !slices.Equal(v.Claims[0].Idle, []string{director}) {
		t.Errorf("got %+v", v.Claims)
	}
}

func TestACoveringMarkerIsNotCreditedWhole(t *testing.T) {
	v := verdictOf(t, credulous, write(ungraded, "Marsh collects clocks. Marsh is a Canadian poet [3][4]."))
	for _, claim := range v.Claims {
		if !slices.Equal(claim.Idle, []string{town}) {
			t.Errorf("%q has the idle citations %v", claim.Text, claim.Idle)
		}
	}
}
