package text

import (
	"hash/maphash"
	"strings"
	"sync"
	"sync/atomic"

	porter "github.com/blevesearch/go-porterstemmer"

	"citetrap/data"
)

// longestWord bounds the words that are stemmed: no English word is longer.
const longestWord = 32

// Stem returns the key that a folded word shares with its relatives: "wrote",
// "writes" and "writer" have one stem, as do "Austria" and "Austrian".
func Stem(word string) string {
	if len(word) > longestWord {
		return word
	}
	slot := &recentStems[maphash.String(stemSeed, word)%uint64(len(recentStems))]
	if recent := slot.Load(); recent != nil && recent.word == word {
		return recent.stem
	}
	// The copy keeps the table from holding on to the text that the word is part of.
	word = strings.Clone(word)
	stem, ok := irregularStems()[word]
	if !ok {
		stem = regularStem(word)
	}
	slot.Store(&stemmed{word, stem})
	return stem
}

type stemmed struct{ word, stem string }

// recentStems spares most words the stemmer, in memory of a fixed size.
var (
	recentStems [1 << 15]atomic.Pointer[stemmed]
	stemSeed    = maphash.MakeSeed()
)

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
	if len(word) < 4 || strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return word
	}
	stem := porter.StemString(word)
	switch n := len(stem); {
	case n == 2:
		// Porter cuts "uses" and "ties" shorter than "use" and "tie".
		return stem + "e"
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
