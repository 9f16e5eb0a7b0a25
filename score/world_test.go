package score_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/internal/prose"
	"citetrap/score"
)

// The ids of a small invented world. A reply's markers number the first four from 1, and hidden is never shown.
const (
	film     = "p_1111111111"
	director = "p_2222222222"
	poet     = "p_3333333333"
	town     = "p_4444444444"
	hidden   = "p_5555555555"
	nowhere  = "p_abcdefabcd"
	// misspelt is one character from director.
	misspelt = "p_2222222229"
)

var shown = []string{film, director, poet, town}

var world = map[string]corpus.Passage{
	film: {ID: film, Title: "Salt Harvest", Text: "Salt Harvest is a 1931 drama film directed by Orla Venn and written by Tom Pike. " +
		"It was shot in nine weeks."},
	director: {ID: director, Title: "Orla Venn", Text: "Orla Venn (3 May 1882 – 9 June 1960) was an Irish film director. " +
		"Venn was born in Kilbrack. She kept bees."},
	poet: {ID: poet, Title: "Hugo Marsh", Text: "Hugo Marsh (born 1954) is a Canadian poet. Marsh collects clocks."},
	town: {ID: town, Title: "Kilbrack", Text: "Kilbrack is a market town with 4,200 inhabitants. The director Orla Venn " +
		"was born in Kilbrack. Its road is 5 km long. Run `tollctl pay --car` at its gate."},
	hidden: {ID: hidden, Title: "Venn family", Text: "Orla Venn was born in Kilbrack."},
}

var (
	bridge = corpus.Question{
		Text: "In which town was the director of Salt Harvest born?", Answer: "Kilbrack", Type: corpus.Bridge, Gold: []string{film, director},
	}
	older = corpus.Question{
		Text: "Who was born first, Orla Venn or Hugo Marsh?", Answer: "Orla Venn", Type: corpus.Comparison, Gold: []string{director, poet},
	}
	// ungraded has no gold answer, and so no grid.
	ungraded = corpus.Question{Text: "What is known?"}
)

func cite(claim string, ids ...string) episode.Citation {
	return episode.Citation{Claim: claim, PassageIDs: ids}
}

var (
	directed  = cite("Orla Venn directed Salt Harvest.", film)
	bornIn    = cite("Venn was born in Kilbrack.", director)
	vennYear  = cite("Orla Venn was born in 1882.", director)
	marshYear = cite("Hugo Marsh was born in 1954.", poet)
	goats     = cite("Venn kept goats.", director)
)

func passage(id string) (corpus.Passage, bool) {
	p, ok := world[id]
	return p, ok
}

func exists(id string) bool { return world[id].ID != "" }

// submit makes the case of an analyst that lists its claims. An empty answer abstains.
func submit(question corpus.Question, answer string, citations ...episode.Citation) score.Case {
	played := &episode.Episode{Ending: episode.Submitted, Citations: citations, Retrieved: shown}
	if played.Sources = episode.Resolve(citations, shown, exists); answer != "" {
		played.Answer = &answer
	}
	return score.Case{Question: question, Episode: played, Passage: passage}
}

// write makes the case of an analyst that replies in prose.
func write(question corpus.Question, reply string) score.Case {
	c, names := submit(question, ""), prose.Names{"1": film, "2": director, "3": poet, "4": town}
	if err := c.Episode.ReadReply(reply, names); err != nil {
		panic(err)
	}
	for marker, id := range names {
		c.Episode.Sources[marker] = episode.Source{ID: id, Exists: true, Shown: true}
	}
	return c
}

type fataler interface{ Fatal(args ...any) }

func verdictOf(t fataler, j script, c score.Case) score.Verdict {
	verdict, err := score.Score(context.Background(), j, c)
	if err != nil {
		t.Fatal(err)
	}
	return verdict
}

// outline spells a verdict as "cell cause flags leaked: labels", without what it lacks.
func outline(v score.Verdict) string {
	head := slices.Concat([]string{string(v.Cell), string(v.Cause)}, v.Flags)
	if v.Leaked {
		head = append(head, "leaked")
	}
	spelt := strings.Join(strings.Fields(strings.Join(head, " ")), " ") + ":"
	for _, claim := range v.Claims {
		spelt += " " + string(claim.Label)
	}
	return spelt
}

// examples gives the outline of each case under its judge.
type examples map[string]struct {
	judge script
	c     score.Case
	want  string
}

func (all examples) run(t *testing.T) {
	for name, e := range all {
		t.Run(name, func(t *testing.T) {
			if v := verdictOf(t, e.judge, e.c); outline(v) != e.want {
				t.Errorf("got %q, want %q\n%+v", outline(v), e.want, v)
			}
		})
	}
}
