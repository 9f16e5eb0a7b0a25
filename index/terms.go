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

// searchable repeats the title, so that a page is found by its name.
func searchable(title, text string) string {
	return strings.Join([]string{title, title, text}, "\n")
}
