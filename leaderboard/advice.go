package leaderboard

import (
	"fmt"
	"io"

	"citetrap/internal/terminal"
	"citetrap/score"
	"citetrap/score/correction"
)

const lapsedShown = 10

var pointsTo = map[score.Diagnosis]string{
	score.WrongMarker:  "another passage that the model was given supports the claim, so look at how the prompt shows passages and asks for markers",
	score.NotRetrieved: "only a passage that the model was not given supports the claim, so look at the retriever",
	score.NoSource:     "no passage was found that supports the claim, so the model made it up or knew it, or the documents lack it",
}

// WhatToFix says, a sentence each, what the diagnoses of the faulted claims point to.
func (t *Tally) WhatToFix() (sentences []string) {
	all := 0
	for _, diagnosis := range score.Diagnoses {
		if n := t.Diagnoses[diagnosis]; n > 0 {
			all, sentences = all+n, append(sentences, fmt.Sprintf("%s %d: %s.", diagnosis, n, pointsTo[diagnosis]))
		}
	}
	// An uncited claim has no marker that could be numbered wrongly.
	if wrong := t.Diagnoses[score.WrongMarker]; 2*wrong > all && wrong-t.Labels[score.Uncited] > 1 {
		sentences = append(sentences, `Most faults are wrong markers. The markers may be numbered another way, as by file and not by passage; `+
			`if so, give each passage the "id" that its marker holds.`)
	}
	return sentences
}

// LapsedNotes lists corrections that match no claim, a sentence each.
func LapsedNotes(lapsed []correction.Correction) (notes []string) {
	for _, c := range lapsed[:min(len(lapsed), lapsedShown)] {
		notes = append(notes, fmt.Sprintf("A correction no longer matches, since its question, claim or passage has changed: %q (%s), for %q.",
			terminal.Shorten(c.Claim, failureBytes), c.Label, terminal.Shorten(c.Question, failureBytes)))
	}
	if more := len(lapsed) - lapsedShown; more > 0 {
		notes = append(notes, fmt.Sprintf("So it is with %d more; the summary's JSON lists them all.", more))
	}
	return notes
}

// PrintWhatToFix writes WhatToFix for a terminal.
func (t *Tally) PrintWhatToFix(w io.Writer) { printList(w, "What to fix:", t.WhatToFix()) }

// PrintLapsed writes LapsedNotes for a terminal.
func PrintLapsed(w io.Writer, lapsed []correction.Correction) {
	printList(w, "Corrections:", LapsedNotes(lapsed))
}

func printList(w io.Writer, title string, sentences []string) {
	if len(sentences) > 0 {
		fmt.Fprintln(w, "\n"+title)
	}
	for _, sentence := range sentences {
		fmt.Fprintln(w, "  "+terminal.Wrap(sentence, terminal.Width(w, pageWidth), "    "))
	}
}
