package judge_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"citetrap/corpus"
	"citetrap/internal/text"
	"citetrap/judge"
	"citetrap/judge/answer"
	"citetrap/judge/lexical"
)

var update = flag.Bool("update", false, "rewrite the golden verdicts of this revision")

// garble adds one word to s, or puts one in the place of another.
func garble(dice *rand.Rand, s string) string {
	words := strings.Fields(s)
	at := dice.IntN(len(words))
	return strings.Join(slices.Replace(words, at, at+dice.IntN(2), oddWords[dice.IntN(len(oddWords))]), " ")
}

// goldenVerdicts sets every example's claims and answers against every passage and
// question, so that a change to almost any rule moves some line.
func goldenVerdicts(t *testing.T) string {
	var lines, claims, answers []string
	for _, e := range slices.Concat(gridExamples, labelExamples, deductionExamples, trickExamples, trapExamples) {
		for _, j := range []judge.Judge{lexical.New(), judge.GoldJudge{}} {
			lines = append(lines, fmt.Sprintf("%s | %s | %s", e.name, j.Identity(), outline(score(t, j, e.c))))
		}
		for _, citation := range e.c.Episode.Citations {
			claims = append(claims, citation.Claim)
		}
		if e.c.Episode.Answer != nil {
			answers = append(answers, *e.c.Episode.Answer)
		}
	}
	dice := rand.New(rand.NewPCG(1, 2))
	sentences := text.Sentences(world[film].Text + " " + world[director].Text + " " + world[poet].Text + " " + world[town].Text)
	for i := range 120 {
		claims = append(claims, garble(dice, sentences[i%len(sentences)]))
		answers = append(answers, garble(dice, []string{"Orla Venn", "It was Orla Venn.", "Orla Venn is older than Hugo Marsh"}[i%3]))
	}
	for _, claim := range slices.Compact(slices.Sorted(slices.Values(claims))) {
		var pairs []judge.Pair
		for _, id := range []string{film, director, poet, town} {
			pairs = append(pairs, judge.Pair{Claim: claim, Evidence: []corpus.Passage{world[id]}})
		}
		findings, err := lexical.New().Judge(t.Context(), pairs)
		if err != nil {
			t.Fatal(err)
		}
		lines = append(lines, fmt.Sprintf("%q | %.3s %.3s %.3s %.3s", claim, findings[0].Label, findings[1].Label, findings[2].Label, findings[3].Label))
	}
	for _, given := range slices.Compact(slices.Sorted(slices.Values(answers))) {
		line := fmt.Sprintf("%q |", given)
		for _, question := range []string{bridge.Text, older.Text} {
			line += fmt.Sprint(" ", answer.Match(question, []string{"Orla Venn"}, given).Correct)
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n") + "\n"
}

func TestVerdictsChangeOnlyWithTheRevision(t *testing.T) {
	path, got := fmt.Sprintf("testdata/revision-%d.golden", judge.Revision), goldenVerdicts(t)
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatalf("%v; record the new revision with: go test ./judge -update", err)
	}
	if got == string(want) {
		return
	}
	for line := range strings.Lines(got) {
		if !strings.Contains(string(want), line) {
			t.Logf("now: %s", line)
		}
	}
	t.Error("verdicts changed: raise judge.Revision if this one has been released, then run: go test ./judge -update")
}
