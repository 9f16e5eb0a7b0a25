package judge

import (
	"slices"
	"strings"

	"citetrap/corpus"
	"citetrap/internal/text"
)

// WholeSentence reports whether the claim is a whole sentence of its evidence,
// and returns that sentence. Such a claim needs no judge.
func WholeSentence(pair Pair) (string, bool) {
	claim := strings.TrimRight(strings.TrimSpace(pair.Claim), ".")
	for _, passage := range pair.Evidence {
		if claim == "" || !strings.Contains(passage.Text, claim) {
			continue
		}
		for _, sentence := range text.Sentences(passage.Text) {
			if strings.TrimRight(sentence, ".") == claim {
				return sentence, true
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
