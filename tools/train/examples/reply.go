package main

import (
	"fmt"
	"slices"
	"strings"

	"citetrap/corpus"
	"citetrap/internal/prose"
	"citetrap/internal/text"
	"citetrap/judge"
	"citetrap/judge/nli/input"
)

// markedReply is a line of replies-*.jsonl. One without passages teaches only stances.
type markedReply struct {
	ID       string `json:"id"`
	Source   string `json:"source"`
	Question string `json:"question"`
	Earlier  struct {
		Question string `json:"question"`
		Reply    string `json:"reply"`
	} `json:"earlier"`
	Passages []corpus.Passage `json:"passages"`
	Reply    string           `json:"reply"`
}

const repliesHeldOneIn = 14

// reading is a version of a reply, cut as the product cuts it.
type reading struct {
	version
	reply      judge.Reply
	pieces     []prose.Piece
	statements []judge.Statement
}

func (r markedReply) read(fault int) (reading, error) {
	names := prose.Names{}
	for _, p := range r.Passages {
		names[p.ID] = p.ID
	}
	v := versionOf(r.Reply, fault)
	pieces, err := prose.Cut(v.text, names)
	if err != nil {
		return reading{}, fmt.Errorf("reply %s: %w", r.ID, err)
	}
	read := reading{version: v, pieces: pieces}
	read.reply = judge.Reply{Earlier: strings.TrimSpace(r.Earlier.Question + " " + r.Earlier.Reply), Question: r.Question, Text: v.text}
	for _, p := range pieces {
		// The writers held an unmarked fact to all the passages.
		evidence := slices.DeleteFunc(slices.Clone(r.Passages), func(passage corpus.Passage) bool {
			return p.Marked() && !slices.ContainsFunc(p.Labels, func(label string) bool { id, _ := names.Find(label); return id == passage.ID })
		})
		read.statements = append(read.statements, judge.StatementOf(p, evidence))
	}
	return read, nil
}

func (m *maker) reply(r markedReply) error {
	m.begin(r.ID, repliesHeldOneIn)
	switch first := len(m.examples); {
	case strings.HasPrefix(r.ID, "replies-contrasts"):
		defer m.rename(first, "replies", "contrasts")
	case r.Source != "" && !m.held:
		defer m.rename(first, "replies", "outside replies")
	}
	for i, p := range r.Passages {
		r.Passages[i].Text = corpus.Normalise(p.Text)
	}
	sound, err := r.read(faultless)
	if err != nil {
		return err
	}
	m.stancesOf(sound, len(r.Passages) == 0)
	if len(r.Passages) == 0 {
		return nil
	}
	for at := range sound.pieces {
		m.sound(sound, at, r.Passages)
	}
	for fault := range sound.faults {
		flawed, err := r.read(fault)
		if err != nil {
			return err
		}
		m.flawed(sound, flawed)
	}
	// The audits quote HotpotQA's passages.
	if !strings.HasPrefix(r.Source, "hotpotqa") && m.sometimes(0.75) {
		m.quotations(r.Passages[m.random.IntN(len(r.Passages))], r.Passages)
	}
	return nil
}

// rename gives another set to the examples from a place on, so that training can meet them more or less often.
func (m *maker) rename(first int, from, to string) {
	for i, e := range m.examples[first:] {
		if e.Set == from {
			m.examples[first+i].Set = to
		}
	}
}

// sound adds a true statement, and at times the same with the likeliest wrong passage.
func (m *maker) sound(r reading, at int, passages []corpus.Passage) {
	s := r.statements[at]
	tag, labelled := r.tagOf(r.pieces[at])
	if !labelled || tag != 0 && tag != conclusion || len(s.Evidence) == 0 {
		return
	}
	m.support("replies", r.reply, s, example{Against: chance(false, ourDoubt), Faulty: []int{}})
	if !s.Marked || !m.sometimes(0.18) {
		return
	}
	if wrong, ok := m.wrongPassage(r.reply, s, passages); ok {
		s.Evidence = []corpus.Passage{wrong}
		m.support("wrong passages", r.reply, s, example{Against: chance(true, 0.03), Contradicted: chance(false, 0.15)})
	}
}

// wrongPassage returns the uncited passage that holds most of a statement, but plainly less than the cited ones.
func (m *maker) wrongPassage(reply judge.Reply, s judge.Statement, passages []corpus.Passage) (wrong corpus.Passage, found bool) {
	lacking := func(evidence ...corpus.Passage) float64 {
		s.Evidence = evidence
		return m.Filled(reply, s, input.WholeEvidence).Share
	}
	cited, least := s.Evidence, 1.0
	floor := lacking(cited...) + 0.25
	for _, p := range passages {
		if share := lacking(p); !slices.Contains(cited, p) && floor <= share && share < least {
			wrong, least, found = p, share, true
		}
	}
	return wrong, found
}

// flawed adds the statement that a fault has changed.
func (m *maker) flawed(sound, r reading) {
	for at, p := range r.pieces {
		s := r.statements[at]
		same := func(q prose.Piece) bool { return q.Text == p.Text && (!p.Marked() || slices.Equal(q.Labels, p.Labels)) }
		if tag, _ := r.tagOf(p); !r.touches(p) || slices.ContainsFunc(sound.pieces, same) || tag == disclosure || tag == covered {
			continue
		}
		target := example{Against: chance(true, ourDoubt), Contradicted: chance(replaces(r.right, r.wrong), 0.15)}
		if target.Faulty = m.faultyTokens(r, p); target.Faulty == nil {
			target.Contradicted = chance(false, 0.15)
		}
		if len(s.Evidence) > 0 {
			m.support("replies", r.reply, s, target)
		}
		// A fact that is slipped in must not be taken for a remark.
		if tag, _ := r.tagOf(p); !p.Code && (tag != 0 || r.right == "" && !s.Marked && m.sometimes(0.7)) {
			m.add(example{Set: "stances", Input: m.Stance(r.reply, s), Stances: stances(judge.Fact), Text: s.Text})
		}
	}
}

// replaces tells a word that is put in the place of another, which mostly contradicts, from one that is added.
func replaces(right, wrong string) bool {
	kept := text.Words(wrong)
	return slices.ContainsFunc(text.Words(right), func(word string) bool { return !slices.Contains(kept, word) })
}

// support adds a target with evidence of any length that the judge reads. Training is paid
// by the token, so a shorter one is taken where it holds as much of the statement.
func (m *maker) support(set string, reply judge.Reply, s judge.Statement, e example) {
	excerpt := m.Filled(reply, s, input.WholeEvidence)
	short, middle := m.Short(reply, s), m.Filled(reply, s, input.WholeEvidence*3/5)
	switch {
	case m.held && short.Share <= input.ShortLacking:
		// The limit for a short reading is set on these.
		m.add(example{Set: "glances", Input: m.Support(reply, s, short), Against: e.Against, Lack: short.Lack, Text: s.Text})
	case m.held:
	case short.Share == excerpt.Share && short.Share <= input.ShortLacking && m.sometimes(0.45):
		excerpt = short
	case middle.Share == excerpt.Share && middle.Share <= 0.5 && m.sometimes(0.75):
		excerpt = middle
	}
	m.complete(set, reply, s, excerpt, e)
}

// complete adds a target with its input. An empty Faulty marks no token.
func (m *maker) complete(set string, reply judge.Reply, s judge.Statement, excerpt input.Excerpt, e example) {
	e.Set, e.Input, e.Lack, e.Text = set, m.Support(reply, s, excerpt), excerpt.Lack, s.Text
	if e.Faulty != nil && len(e.Faulty) == 0 {
		e.Faulty = make([]int, e.To-e.From)
	}
	if len(e.Faulty) != e.To-e.From {
		e.Faulty = nil
	}
	m.add(e)
}
