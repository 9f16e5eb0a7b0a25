// Package exact holds the checks that need no judge: quotations, figures, words of code, and whether a text holds a phrase.
package exact

import (
	"slices"
	"strings"

	"citetrap/corpus"
	"citetrap/internal/text"
)

// Quotation returns the sentence of the evidence that a statement copies whole, in any letter case, or
// the first of several in a row, with its passage. The passage's title may lead.
func Quotation(statement string, evidence []corpus.Passage) (string, corpus.Passage) {
	statement = strings.ToLower(strings.TrimRight(strings.TrimSpace(statement), "."))
	for _, passage := range evidence {
		title := strings.ToLower(passage.BareTitle())
		for _, quoted := range slices.Compact([]string{statement, strings.TrimPrefix(statement, title+": ")}) {
			if quoted == "" || !strings.Contains(strings.ToLower(passage.Text), quoted) {
				continue
			}
			sentences := text.Sentences(passage.Text)
			for i, first := range sentences {
				if spells(sentences[i:], quoted) {
					return first, passage
				}
			}
		}
	}
	return "", corpus.Passage{}
}

// spells reports whether the first few sentences make up the quotation, which is in lower case.
func spells(sentences []string, quoted string) bool {
	for _, sentence := range sentences {
		if sentence = strings.ToLower(sentence); strings.TrimRight(sentence, ".") == quoted {
			return true
		}
		rest, leads := strings.CutPrefix(quoted, sentence)
		if !leads {
			break
		}
		quoted = strings.TrimSpace(rest)
	}
	return false
}

// Verbatim reports whether a statement is a run of some passage's words.
func Verbatim(statement string, evidence []corpus.Passage) bool {
	bare := strings.ToLower(strings.Trim(statement, ` ."“”`))
	return bare != "" && slices.ContainsFunc(evidence, func(p corpus.Passage) bool { return strings.Contains(strings.ToLower(p.Text), bare) })
}

// CopiedSentences counts the distinct sentences of the passages, of three words or more, that a text holds word for word.
func CopiedSentences(s string, passages []corpus.Passage) int {
	said, copied := corpus.PhraseOf(s), map[corpus.Phrase]bool{}
	for _, p := range passages {
		for _, sentence := range text.Sentences(p.Text) {
			if phrase := corpus.PhraseOf(sentence); said.Holds(phrase) && len(phrase.Words()) >= 3 {
				copied[phrase] = true
			}
		}
	}
	return len(copied)
}
