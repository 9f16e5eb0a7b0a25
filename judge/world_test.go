package judge_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/judge"
)

// The ids of a small invented world. Every passage but hidden is shown.
const (
	film     = "p_1111111111"
	director = "p_2222222222"
	poet     = "p_3333333333"
	town     = "p_4444444444"
	hidden   = "p_5555555555"
	nowhere  = "p_abcdefabcd"
)

var world = map[string]corpus.Passage{
	film:     {ID: film, Title: "Salt Harvest", Text: "Salt Harvest is a 1931 drama film directed by Orla Venn and written by Tom Pike. It was shot in nine weeks."},
	director: {ID: director, Title: "Orla Venn", Text: "Orla Venn (3 May 1882 – 9 June 1960) was an Irish film director. Venn was born in Kilbrack. She kept bees."},
	poet:     {ID: poet, Title: "Hugo Marsh", Text: "Hugo Marsh (born 1954) is a Canadian poet. Marsh collects clocks."},
	town:     {ID: town, Title: "Kilbrack", Text: "Kilbrack is a market town with 4,200 inhabitants. The director Orla Venn was born in Kilbrack."},
	hidden:   {ID: hidden, Title: "Venn family", Text: "Orla Venn was born in Kilbrack."},
}

var (
	bridge  = corpus.Question{ID: "bridge", Text: "In which town was the director of Salt Harvest born?", Answer: "Kilbrack", Type: corpus.Bridge, Gold: []string{film, director}}
	older   = corpus.Question{ID: "older", Text: "Who was born first, Orla Venn or Hugo Marsh?", Answer: "Orla Venn", Type: corpus.Comparison, Gold: []string{director, poet}}
	keepers = corpus.Question{ID: "keepers", Text: "Did the director Orla Venn and the poet Hugo Marsh both keep bees or collect clocks?", Answer: "yes", Type: corpus.Comparison, Gold: []string{director, poet}}
	same    = corpus.Question{ID: "same", Text: "Are Orla Venn and Hugo Marsh both Irish?", Answer: "no", Type: corpus.Comparison, Gold: []string{director, poet}}
)

func cite(claim string, ids ...string) episode.Citation {
	return episode.Citation{Claim: claim, PassageIDs: ids}
}

var (
	directed  = cite("Orla Venn directed Salt Harvest.", film)
	bornIn    = cite("Venn was born in Kilbrack.", director)
	vennYear  = cite("Orla Venn was born in 1882.", director)
	marshYear = cite("Hugo Marsh was born in 1954.", poet)
)

// submit makes a case; the answer "null" abstains.
func submit(question corpus.Question, answer string, citations ...episode.Citation) judge.Case {
	shown := []string{film, director, poet, town}
	played := &episode.Episode{QuestionID: question.ID, Ending: episode.Submitted, Answer: &answer, Citations: citations, Retrieved: shown}
	if answer == "null" {
		played.Answer = nil
	}
	played.Sources = episode.Resolve(citations, shown, func(id string) bool { return world[id].ID != "" })
	return judge.Case{Question: question, Episode: played, Passage: func(id string) (corpus.Passage, bool) {
		passage, ok := world[id]
		return passage, ok
	}}
}

func score(t testing.TB, j judge.Judge, c judge.Case) judge.Verdict {
	t.Helper()
	verdict, err := judge.Score(context.Background(), j, c)
	if err != nil {
		t.Fatal(err)
	}
	return verdict
}

// outline spells a verdict as "cell cause flags: labels".
func outline(v judge.Verdict) string {
	words := slices.Concat([]string{string(v.Cell), string(v.Cause)}, v.Flags, []string{":"})
	for _, claim := range v.Claims {
		words = append(words, string(claim.Label))
	}
	return strings.Replace(strings.Join(strings.Fields(strings.Join(words, " ")), " "), " :", ":", 1)
}
