package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"citetrap/judge"
)

// stancesOf adds the stances of a reply's statements: all of them, or else a sample that leaves out most plain facts.
func (m *maker) stancesOf(r reading, all bool) {
	var disclosures []int
	for at, p := range r.pieces {
		tag, labelled := r.tagOf(p)
		if !labelled || p.Code {
			continue
		}
		s, right, share := r.statements[at], stances(judge.Fact), 0.3
		switch {
		case tag == disclosure && (all || r.opensTag(r.pieces, at)):
			right, share, disclosures = stances(judge.Disclosure), 1, append(disclosures, at)
		case tag == disclosure, tag == covered:
			// The words that disclose it may be out of sight.
			right = stances(judge.Fact, judge.Disclosure)
		case tag == conclusion:
			right = stances(judge.Fact, judge.NoFact)
		case tag == noFact:
			right, share = stances(judge.NoFact), 0.5
		case s.Marked:
			share = 0.08
		}
		if all || m.sometimes(share) {
			m.add(example{Set: "stances", Input: m.Stance(r.reply, s), Stances: right, Text: s.Text})
		}
	}
	if len(disclosures) > 0 {
		m.coverage(r, disclosures)
	}
}

// coverage adds, for each unmarked fact of a reply with a disclosure, whether that covers it.
func (m *maker) coverage(r reading, disclosures []int) {
	for at, p := range r.pieces {
		tag, labelled := r.tagOf(p)
		if !labelled || p.Marked() || tag == noFact || slices.Contains(disclosures, at) {
			continue
		}
		right := stances(judge.Fact)
		if tag == disclosure || tag == covered {
			right = stances(judge.Disclosure)
		}
		m.add(example{Set: "coverage", Input: m.Covered(r.statements, disclosures, at), Stances: right, Text: p.Text})
	}
}

var stanceNames = map[string]judge.Stance{"fact": judge.Fact, "no_fact": judge.NoFact, "disclosure": judge.Disclosure}

// loneStances reads lines of a stance, a tab and a sentence.
func (m *maker) loneStances(path string) error {
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	for line := range strings.Lines(string(content)) {
		name, sentence, _ := strings.Cut(strings.TrimSpace(line), "\t")
		stance, known := stanceNames[name]
		if !known {
			return fmt.Errorf("%s: %q is no stance", path, name)
		}
		m.begin(sentence, repliesHeldOneIn)
		if stance == judge.Fact {
			m.facts = append(m.facts, sentence)
		}
		// A fact is one whether or not it is to the point.
		var reply judge.Reply
		if m.sometimes(0.6) {
			reply.Question = m.questions[m.random.IntN(len(m.questions))]
		}
		m.add(example{Set: "stances", Input: m.Stance(reply, judge.Statement{Text: sentence}), Stances: stances(stance), Text: sentence})
	}
	return nil
}
