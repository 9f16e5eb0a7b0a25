package nli

import (
	"fmt"
	"testing"

	"citetrap/corpus"
	"citetrap/internal/test/testenv"
	"citetrap/judge"
)

// BenchmarkEpisode judges three new claims at a time. One in three is false, and so is read twice.
// What the real model gets right is counted in score/scoreboard.
func BenchmarkEpisode(b *testing.B) {
	testenv.UseModelCache(b)
	j, err := open(b, "", nil)
	if err != nil {
		b.Fatal(err)
	}
	const page = "Orla Venn (3 May 1882 – 9 June 1960) was an Irish film director. She was born in Kilbrack, the daughter of a miller. " +
		"Her first film, Salt Harvest, was written by Tom Pike and shot in nine weeks on the west coast."
	episode := 0
	for b.Loop() {
		episode++
		evidence := []corpus.Passage{{Title: fmt.Sprint("Orla Venn, entry ", episode), Text: page}}
		var statements []judge.Statement
		for _, claim := range []string{"Venn, an Irish filmmaker, was born in Kilbrack.", "Tom Pike wrote Salt Harvest.", "Venn won prizes."} {
			statements = append(statements, judge.Statement{Text: claim, Marked: true, Evidence: evidence})
		}
		if _, err := j.Read(b.Context(), judge.Reply{}, statements); err != nil {
			b.Fatal(err)
		}
	}
}
