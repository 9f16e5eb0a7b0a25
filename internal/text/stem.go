package text

import (
	"strings"
	"sync"

	porter "github.com/blevesearch/go-porterstemmer"

	"citetrap/data"
)

// longestWord bounds the words that are stemmed: no English word is longer.
const longestWord = 32

// Stem returns the key that a folded word shares with its relatives: "wrote",
// "writes" and "writer" have one stem, as do "Austria" and "Austrian".
func Stem(word string) string {
	if stem, ok := irregularStems()[word]; ok {
		return stem
	}
	return regularStem(word)
}

var irregularStems = sync.OnceValue(func() map[string]string {
	// Without their endings these would meet unrelated words.
	stems := map[string]string{"former": "former", "formerly": "former", "mother": "mother", "university": "university", "news": "news"}
	for _, row := range data.WordRows("irregular") {
		for _, form := range row {
			stems[form] = regularStem(row[0])
		}
	}
	return stems
})

func regularStem(word string) string {
	if len(word) == 3 && word[2] == 'y' {
		return word[:2] + "i"
	}
	if len(word) < 4 || len(word) > longestWord || strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return word
	}
	var letters [longestWord]rune
	for i := range len(word) {
		letters[i] = rune(word[i])
	}
	stem := string(porter.StemWithoutLowerCasing(letters[:len(word)]))
	if strings.HasPrefix(word, stem) {
		stem = word[:len(stem)]
	}
	switch n := len(stem); {
	case n > 5 && strings.HasSuffix(stem, "ian"):
		return stem[:n-1]
	case n > 5 && (strings.HasSuffix(stem, "er") || strings.HasSuffix(stem, "or")), stem == "actor", stem == "owner":
		stem = stem[:n-2]
	case n > 4 && stem[n-1] == 'e':
		return stem[:n-1]
	}
	// Porter turns the y of "play" into i, but not that of "player".
	if strings.HasSuffix(stem, "y") {
		return stem[:len(stem)-1] + "i"
	}
	return stem
}
