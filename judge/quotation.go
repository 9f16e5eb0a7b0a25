package judge

import (
	"slices"
	"strings"

	"citetrap/corpus"
	"citetrap/internal/text"
)

// WholeSentence reports whether the claim is a whole sentence of its evidence, or
// several in a row, and returns the first. Such a claim needs no judge.
func WholeSentence(pair Pair) (string, bool) {
	claim := strings.TrimRight(strings.TrimSpace(pair.Claim), ".")
	for _, passage := range pair.Evidence {
		from := strings.Index(passage.Text, claim)
		if claim == "" || from < 0 {
			continue
		}
		first, end := "", 0
		for _, sentence := range text.Sentences(passage.Text) {
			start := end + strings.Index(passage.Text[end:], sentence)
			bare := strings.TrimRight(sentence, ".")
			if end = start + len(sentence); bare == claim {
				return sentence, true
			}
			if start == from {
				first = sentence
			}
			if first != "" && start+len(bare) == from+len(claim) {
				return first, true
			}
		}
	}
	return "", false
}

// spelling reduces a text to its words, so that case and punctuation do not tell two texts apart.
func spelling(s string) string { return " " + strings.Join(text.Words(s), " ") + " " }

func verbatim(claim string, evidence []corpus.Passage) bool {
	bare := strings.ToLower(strings.Trim(claim, ` ."“”`))
	return bare != "" && slices.ContainsFunc(evidence, func(p corpus.Passage) bool { return strings.Contains(strings.ToLower(p.Text), bare) })
}
