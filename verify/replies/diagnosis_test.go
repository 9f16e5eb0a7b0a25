package replies

import (
	"context"
	"testing"

	"citetrap/judge"
	"citetrap/judge/lexical"
	"citetrap/score"
)

// counting is a judge that notes how many statements each call brings.
type counting struct {
	judge.Judge
	calls *[]int
}

func (c counting) Read(ctx context.Context, reply judge.Reply, statements []judge.Statement) ([]judge.Finding, error) {
	*c.calls = append(*c.calls, len(statements))
	return c.Judge.Read(ctx, reply, statements)
}

func TestDiagnoses(t *testing.T) {
	given := []passage{{ID: "1", Text: "Orlen Mill was built in 1821."}, {ID: "2", Text: "Orlen Mill was sold to Tom Pike."}, {ID: "3", Text: "The ferry is red."}}
	others := []passage{{Text: "The Velm Dam opened in 1904."}, {Text: "The Kesh Ferry carries 40 passengers."}}
	ix := indexOf(t, []line{{Passages: given}, {Passages: others}}, func(passage) bool { return true })
	defer ix.Close()
	for name, c := range map[string]struct {
		reply    string
		want     score.Diagnosis
		sentence string
		calls    int
	}{
		"no fault":              {"Orlen Mill was built in 1821 [1].", "", "", 1},
		"another passage":       {"Orlen Mill was built in 1821 [3].", score.WrongMarker, given[0].Text, 2},
		"an invented id":        {"Orlen Mill was built in 1821 [7].", score.WrongMarker, given[0].Text, 2},
		"no marker":             {"Orlen Mill was built in 1821.", score.WrongMarker, given[0].Text, 2},
		"one marker of two":     {"Orlen Mill, built in 1821, was sold to Tom Pike [1].", score.WrongMarker, given[1].Text, 2},
		"in the corpus":         {"The Velm Dam opened in 1904 [1].", score.NotRetrieved, others[0].Text, 2},
		"changed from a source": {"The Velm Dam opened in 1940 [1].", score.NoSource, "", 2},
		"like nothing":          {"Bees navigate by polarised light [1].", score.NoSource, "", 1},
		"many faults":           {"The Kesh Ferry is red and sank in 1950 [1]. Orlen Mill burned in 1950 [3]. Orlen Mill was sold in 1960 [3].", score.NoSource, "", 3},
	} {
		t.Run(name, func(t *testing.T) {
			var calls []int
			checker := Checker{Judge: counting{lexical.New(), &calls}, Search: ix.Search}
			got := checkLine(t, checker, line{Question: "What is in Velm?", Response: c.reply, Passages: given}).Claims[0]
			if got.Diagnosis != c.want || got.FoundSentence != c.sentence || (len(got.FoundIn) == 1) != (c.sentence != "") || len(calls) != c.calls {
				t.Errorf("got %+v after the calls %v", got, calls)
			}
		})
	}
}
