package page

import (
	"regexp"
	"slices"

	"citetrap/leaderboard"
	"citetrap/score"
)

// example is the fabricated citation that the board opens with.
type example struct {
	*leaderboard.Specimen
	Trace *Trace
	URL   string
	// Source is the first passage that the claim cites, or the id that names none.
	Source source
}

func exampleOf(site Site, specimen *leaderboard.Specimen) *example {
	e := &example{Specimen: specimen, Trace: &Trace{Trace: specimen.Trace}, URL: site.EntryURL(specimen.Entry, "q", specimen.QuestionID)}
	sources := e.Trace.Sources(e.Claim)
	// Of several passages, show the one at fault.
	at := slices.IndexFunc(sources, func(s source) bool {
		return !s.Found || s.Unseen || slices.ContainsFunc(s.Text, func(part span) bool { return part.Marked })
	})
	e.Source = sources[max(at, 0)]
	return e
}

var word = regexp.MustCompile(`[\pL\pN]+(?:[.,]\pN+)*`)

// Sentence returns the deciding sentence, marked where it departs from a claim that nearly copies it.
func (e *example) Sentence() []span {
	claimed := word.FindAllString(e.Claim.Text, -1)
	others := slices.DeleteFunc(word.FindAllString(e.Claim.Sentence, -1), func(w string) bool { return slices.Contains(claimed, w) })
	if e.Claim.Label != score.Contradicted || len(others) > len(e.Claim.Missing)+1 {
		others = nil
	}
	return marked(e.Claim.Sentence, others...)
}
