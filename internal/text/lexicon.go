package text

import (
	"slices"
	"strings"
	"sync"

	"citetrap/data"
)

// lexicon relates words by their stems.
type lexicon struct {
	impliedBy map[string][]string
	rivals    map[string][]string
	// phrases lists, by first word, the phrases that are read as one term, longest first.
	phrases map[string][][]string
	places  map[string]bool
}

var loadLexicon = sync.OnceValue(func() *lexicon {
	l := &lexicon{map[string][]string{}, map[string][]string{}, map[string][][]string{}, map[string]bool{}}
	for _, list := range []string{"synonyms", "places"} {
		for _, row := range data.WordRows(list) {
			groups := l.groups(row, ">")
			relate(l.impliedBy, groups[0], slices.Concat(groups...))
			for _, stem := range slices.Concat(groups...) {
				l.places[stem] = list == "places"
			}
		}
	}
	for _, row := range data.WordRows("contrasts") {
		groups := l.groups(row, "|")
		for i, group := range groups {
			relate(l.impliedBy, group, group)
			relate(l.rivals, group, slices.Concat(slices.Concat(groups[:i]...), slices.Concat(groups[i+1:]...)))
		}
	}
	for _, phrases := range l.phrases {
		slices.SortStableFunc(phrases, func(a, b []string) int { return len(b) - len(a) })
	}
	return l
})

// groups returns the keys of each group of a row, and notes the phrases among its words.
func (l *lexicon) groups(row []string, separator string) (groups [][]string) {
	for group := range strings.SplitSeq(strings.Join(row, " "), separator) {
		words := strings.Fields(group)
		for i, word := range words {
			if phrase := strings.Split(word, "_"); len(phrase) > 1 {
				l.phrases[phrase[0]] = append(l.phrases[phrase[0]], phrase)
			}
			words[i] = Stem(word)
			if value := numberWords[word] + ordinalWords[word]; value > 0 {
				words[i] = numberKey(value)
			}
		}
		groups = append(groups, words)
	}
	return groups
}

func relate(relation map[string][]string, from, to []string) {
	for _, a := range from {
		for _, b := range to {
			if a != b && !slices.Contains(relation[a], b) {
				relation[a] = append(relation[a], b)
			}
		}
	}
}

// ImpliedBy returns the keys of the words that say at least what the term says:
// "movie" for "film", "guitarist" for "musician", "Ohio" for "American".
func (t Term) ImpliedBy() []string { return loadLexicon().impliedBy[t.Key] }

// Rivals returns the keys of the words that exclude the term: "lost" for "won", "jazz" for "rock".
func (t Term) Rivals() []string {
	if t.Kind == Numeral && !t.Number.Ordinal {
		// "One" shares its key with "first", but does not exclude "last".
		return nil
	}
	return loadLexicon().rivals[t.Key]
}

// Place reports whether the term is a well-known place or the word for its people.
func (t Term) Place() bool { return loadLexicon().places[t.Key] }
