package builtin

import (
	"fmt"
	"slices"
	"strings"

	"citetrap/agent/episode"
	"citetrap/internal/text"
)

// page is a passage as an analyst reads it.
type page struct {
	episode.Passage
	// name and qualifier are the parts of a title such as "Mercury (planet)".
	name, qualifier string
	read            []*sentence
}

// Only this much of a long passage is read, which bounds the time for a question.
const mostSentences = 40

func newPage(passage episode.Passage) *page {
	p := &page{Passage: passage}
	p.name, p.qualifier, _ = strings.Cut(strings.TrimSuffix(passage.Title, ")"), " (")
	if name, place, ok := strings.Cut(p.name, ", "); ok && !strings.Contains(place, ",") && strings.HasPrefix(passage.Text, name) && !strings.HasPrefix(passage.Text, p.name) {
		p.name, p.qualifier = name, place
	}
	return p
}

// sentences reads the page on first use, since most hits are judged by their title.
func (p *page) sentences() []*sentence {
	if p.read == nil {
		all := text.Sentences(p.Text)
		for _, s := range all[:min(len(all), mostSentences)] {
			p.read = append(p.read, readSentence(s))
		}
		if len(p.read) == 0 {
			p.read = []*sentence{{}}
		}
	}
	return p.read
}

// lead is the opening sentence, which says what the page's subject is.
func (p *page) lead() *sentence { return p.sentences()[0] }

// isSubject reports whether a mention on the page is only the page's own name, or part of it.
func (p *page) isSubject(m mention) bool {
	return m.sort == name && (strings.Contains(p.name, m.text) || m.in == p.lead() && m.first <= 1)
}

// cite quotes sentences of the page, each once.
func (p *page) cite(sentences ...*sentence) []episode.Citation {
	var citations []episode.Citation
	for i, s := range sentences {
		if s != nil && s.text != "" && !slices.Contains(sentences[:i], s) {
			citations = append(citations, Quote(p.Passage, s.text))
		}
	}
	return citations
}

func opensWithSurname(sentence, subject string) bool {
	return strings.HasPrefix(sentence, subject[strings.LastIndex(subject, " ")+1:]+" ")
}

// Subject returns what a passage is about: its title without a qualifier such as "(film)".
func Subject(passage episode.Passage) string { return newPage(passage).name }

// Quote cites a sentence of a passage. So that the claim stands by itself, the
// passage's subject replaces an opening pronoun, or else goes before a sentence
// that does not name it.
func Quote(passage episode.Passage, sentence string) episode.Citation {
	subject := Subject(passage)
	opening, rest, _ := strings.Cut(sentence, " ")
	claim := sentence
	switch {
	case subject == "":
	case opening == "It" || opening == "He" || opening == "She":
		claim = subject + " " + rest
	case opening == "Its" || opening == "His" || opening == "Her":
		claim = subject + "'s " + rest
	case !strings.HasPrefix(passage.Text, sentence) && !strings.Contains(sentence, subject) && !opensWithSurname(sentence, subject):
		claim = subject + ": " + sentence
	}
	return episode.Citation{Claim: fmt.Sprintf("%.*s", episode.MaxTextLength, claim), PassageIDs: []string{passage.ID}}
}
