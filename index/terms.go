package index

import (
	"strings"
	"sync"

	"github.com/blevesearch/bleve/v2/analysis"
	"github.com/blevesearch/bleve/v2/analysis/char/asciifolding"
	"github.com/blevesearch/bleve/v2/analysis/lang/en"
	"github.com/blevesearch/bleve/v2/analysis/token/lowercase"
	"github.com/blevesearch/bleve/v2/analysis/token/porter"
	"github.com/blevesearch/bleve/v2/analysis/tokenizer/unicode"
	"golang.org/x/text/unicode/norm"
)

// Stop words are indexed behind this mark, apart from any stem, for the sake
// of queries such as "The Who".
const stopMark = " "

var stopWords = sync.OnceValue(func() analysis.TokenMap {
	words := analysis.NewTokenMap()
	_ = words.LoadBytes(en.EnglishStopWords) // reading from memory cannot fail
	return words
})

// analyse splits text into the stems of its content words, and its stop words.
func analyse(text string) (stems, stops []string) {
	folded := asciifolding.New().Filter([]byte(norm.NFC.String(text)))
	tokens := unicode.NewUnicodeTokenizer().Tokenize(folded)
	tokens = lowercase.NewLowerCaseFilter().Filter(en.NewPossessiveFilter().Filter(tokens))
	content := tokens[:0]
	for _, token := range tokens {
		if stopWords()[string(token.Term)] {
			stops = append(stops, stopMark+string(token.Term))
		} else {
			content = append(content, token)
		}
	}
	for _, token := range porter.NewPorterStemmer().Filter(content) {
		stems = append(stems, string(token.Term))
	}
	return stems, stops
}

// vocabulary remembers what analyse made of each word, since most words recur.
type vocabulary map[string]struct{ stems, stops []string }

// terms returns the stems and the stop words of the texts, and how many are stems.
func (v vocabulary) terms(texts ...string) (terms []string, stems int) {
	terms = make([]string, 0, 128)
	for _, text := range texts {
		for word := range strings.FieldsSeq(text) {
			entry, ok := v[word]
			if !ok {
				entry.stems, entry.stops = analyse(word)
				v[word] = entry
			}
			terms, stems = append(append(terms, entry.stems...), entry.stops...), stems+len(entry.stems)
		}
	}
	return terms, stems
}
