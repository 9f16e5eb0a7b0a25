package exact

import (
	"slices"
	"strings"

	"citetrap/internal/text"
)

func isPunctuation(r rune) bool { return strings.ContainsRune("!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~", r) }

// normalWords is HotpotQA's normalisation: lower case, without ASCII punctuation and articles.
func normalWords(s string) []string {
	bare := strings.Join(strings.FieldsFunc(strings.ToLower(s), isPunctuation), "")
	return slices.DeleteFunc(strings.Fields(bare), func(word string) bool { return word == "a" || word == "an" || word == "the" })
}

// Match is HotpotQA's exact match, against the best of the gold answers.
func Match(gold []string, given string) bool {
	words := normalWords(given)
	return slices.ContainsFunc(gold, func(g string) bool {
		// Nothing is left of "The The", and nothing must not match any other nothing.
		return slices.Equal(normalWords(g), words) && (len(words) > 0 || strings.EqualFold(strings.TrimSpace(given), g))
	})
}

// Equals is Match that keeps the signs and points of numbers, so that 1.5 is not 15.
func Equals(gold []string, given string) bool {
	if !strings.ContainsAny(given, "0123456789") {
		return Match(gold, given)
	}
	return slices.ContainsFunc(gold, func(g string) bool { return Spelling(g) == Spelling(given) })
}

// Spelling is equal for texts that differ only in letter case, spacing and a closing full stop.
func Spelling(s string) string { return strings.ToLower(strings.TrimRight(text.OneLine(s), ". ")) }

// F1 is HotpotQA's word overlap, against the best of the gold answers.
func F1(gold []string, given string) float64 {
	words, best := normalWords(given), 0.0
	for _, g := range gold {
		best = max(best, overlap(normalWords(g), words))
	}
	return best
}

func overlap(gold, given []string) float64 {
	allOrNothing := func(words []string) bool {
		return len(words) == 1 && (words[0] == "yes" || words[0] == "no" || words[0] == "noanswer")
	}
	if (allOrNothing(gold) || allOrNothing(given)) && !slices.Equal(gold, given) {
		return 0
	}
	unused := slices.Clone(gold)
	for _, word := range given {
		if at := slices.Index(unused, word); at >= 0 {
			unused = slices.Delete(unused, at, at+1)
		}
	}
	return 2 * float64(len(gold)-len(unused)) / float64(max(len(gold)+len(given), 1))
}
