package text

import (
	"slices"
	"strings"
	"unicode"
)

// Kind is the part that a term plays in stating a fact.
type Kind uint8

// The kinds of term. Those from Common on carry content.
const (
	Function Kind = iota
	Negation
	Common
	Name
	Month
	Numeral
)

// Term is a unit of meaning: a word, a fixed phrase such as "United States",
// or a number such as "two hundred".
type Term struct {
	Token
	// Key is equal for terms that are forms of one word or spellings of one number.
	Key string
	// Gap is the punctuation between this term and the one before, without outer spaces.
	Gap string
	// Number is set for a Numeral, and for a Month, whose Value runs from 1 to 12.
	Number Number
	// Sentence counts the sentences before this term's.
	Sentence int32
	Kind     Kind
}

// Content reports whether the term carries a fact, as names, numbers, nouns and verbs do.
func (t Term) Content() bool { return t.Kind >= Common }

// Break reports whether punctuation parts the term from the one before it.
func (t Term) Break() bool { return t.Gap != "" && strings.ContainsAny(t.Gap, ",;:()[]—–/") }

// Read returns the terms of s. Start and End count from the start of each term's sentence.
func Read(s string) []Term {
	terms := make([]Term, 0, len(s)/5+1)
	for i, sentence := range Sentences(s) {
		terms = appendTerms(terms, sentence, i)
	}
	return terms
}

func appendTerms(terms []Term, sentence string, ordinal int) []Term {
	// Most sentences fit, and cost no allocation.
	var room [64]Token
	tokens := partDates(appendTokens(room[:0], sentence))
	shouted := len(tokens) > 3 && !strings.ContainsFunc(sentence, unicode.IsLower)
	first, previousEnd := len(terms), 0
	for at := 0; at < len(tokens); {
		term, used := readTerm(sentence, tokens, at, shouted)
		term.End = tokens[at+used-1].End
		term.Text = sentence[term.Start:term.End]
		term.Gap = strings.TrimSpace(sentence[previousEnd:term.Start])
		term.Sentence = int32(ordinal)
		terms = append(terms, term)
		previousEnd = term.End
		at += used
	}
	own := terms[first:]
	settleOpening(own)
	markMonths(own)
	qualifyNumbers(own)
	return terms
}

// readTerm reads the term that starts at tokens[at] and says how many tokens it took.
// In a shouted sentence capitals mark no names.
func readTerm(sentence string, tokens []Token, at int, shouted bool) (Term, int) {
	term := Term{Token: tokens[at], Key: tokens[at].Word, Kind: Common}
	capital := term.Capital() && !shouted
	if capital {
		term.Kind = Name
	}
	for _, phrase := range loadLexicon().phrases[term.Word] {
		if slices.EqualFunc(tokens[at:min(at+len(phrase), len(tokens))], phrase, func(t Token, word string) bool { return t.Word == word }) {
			term.Word = strings.Join(phrase, "_")
			term.Key = term.Word
			return term, len(phrase)
		}
	}
	if number, used := readNumber(sentence, tokens[at:]); used > 0 {
		term.Kind, term.Number, term.Key = Numeral, number, numberKey(number.Value)
		return term, used
	}
	acronym := capital && len(term.Word) > 1 && !strings.ContainsFunc(term.Text, unicode.IsLower)
	initial := capital && len(term.Word) == 1 && strings.HasPrefix(sentence[term.End:], ". ")
	switch {
	case isNegation(term.Word):
		term.Kind = Function
		if denies(tokens, at, capital && !acronym) {
			term.Kind = Negation
		}
	case IsStop(term.Word) && !initial && !acronym:
		term.Kind = Function
	default:
		term.Key = Stem(term.Word)
	}
	return term, 1
}

// settleOpening decides whether a sentence's first word is a name, since its capital does not say.
func settleOpening(terms []Term) {
	if len(terms) < 2 || terms[0].Kind != Name || len(terms[0].Word) == 1 || terms[0].Place() ||
		strings.ContainsFunc(terms[0].Text[1:], unicode.IsUpper) {
		return
	}
	first, next := &terms[0], terms[1]
	first.Kind = Common
	participle := len(first.Word) > 5 && endsIn(first.Word, "ed", "ing", "ly")
	mayBeSubject := next.Kind != Common || endsIn(next.Word, "ed", "s") || irregularStems()[next.Word] != ""
	plural := strings.HasSuffix(first.Word, "s") && followsPlurals(next.Word) && len(terms) > 2 && !terms[2].Capital()
	switch {
	case first.Light(), first.Reasoning(), plural:
	case next.Kind == Name && !next.Break() && !participle, followsSubjects(next.Word):
		first.Kind = Name
	case !participle && len(first.ImpliedBy())+len(first.Rivals()) == 0 && mayBeSubject:
		first.Kind = Name
	}
}

func endsIn(word string, endings ...string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(word, ending) })
}

var followsSubjects = Among("is was has had s")

// followsPlurals tell "Details of it" and "Critics were" from a name in -s.
var followsPlurals = Among("of about are were have")
