package main

import (
	"slices"
	"strings"

	"citetrap/internal/prose"
)

// faultyTokens marks the tokens of a piece that a fault has brought. It returns nil where it cannot find them, as for a wrong marker.
func (m *maker) faultyTokens(r reading, p prose.Piece) []int {
	if r.changed[0] <= p.Words[0] && p.Words[1] <= r.changed[1]+len(".") {
		return m.tokensAt(p.Text, 0, len(p.Text))
	}
	wrong := r.text[max(r.changed[0], p.Words[0]):max(min(r.changed[1], p.Words[1]), r.changed[0], p.Words[0])]
	if wrong = strings.Trim(wrong, " .,;:*\n"); wrong == "" {
		return nil
	}
	// Of several places with these words, the one nearest to the fault's.
	best, expected := -1, r.changed[0]-p.Words[0]
	for at := range p.Text {
		if strings.HasPrefix(p.Text[at:], wrong) && (best < 0 || max(at-expected, expected-at) < max(best-expected, expected-best)) {
			best = at
		}
	}
	if best < 0 {
		return nil
	}
	return m.tokensAt(p.Text, best, best+len(wrong))
}

// tokensAt marks the tokens of the words that overlap some bytes of a statement.
func (m *maker) tokensAt(statement string, from, to int) (marks []int) {
	for _, word := range m.WordsOf(statement) {
		mark := 0
		if word.Start < to && from < word.End {
			mark = 1
		}
		marks = append(marks, slices.Repeat([]int{mark}, word.Tokens)...)
	}
	return marks
}
