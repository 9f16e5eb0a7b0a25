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
	score.WrongMarker:  "The model was given a passage that supports the claim, but did not cite it. If the prompt is yours, check how it numbers the passages",
	score.NotRetrieved: "A passage supports the claim, but the model was not given it. The search or your retriever missed it",
	score.NoSource:     "The model made the claim up or took it from memory, or your documents lack the fact",
}

// WhatToFix says, a sentence each, what the diagnoses of the faulted claims point to.
func (t *Tally) WhatToFix() (sentences []string) {
	all := 0
	for _, diagnosis := range score.Diagnoses {
		if n := t.Diagnoses[diagnosis]; n > 0 {
			all, sentences = all+n, append(sentences, fmt.Sprintf("%s (%s): %s.", diagnosis, Plural(n, "claim"), pointsTo[diagnosis]))
		}
	}
	// Neither a listed claim nor an uncited one has a marker that could be numbered wrongly.
	if wrong := t.Diagnoses[score.WrongMarker]; t.Prose && 2*wrong > all && wrong-t.Labels[score.Uncited] > 1 {
		sentences = append(sentences, `Most faulty claims cite the wrong passage. Your markers, such as [1], may be numbered another way, say by file. `+
			`If so, give each passage the "id" that its marker uses.`)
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
		notes = append(notes, fmt.Sprintf("The same goes for %d more. The summary's JSON lists them all.", more))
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
