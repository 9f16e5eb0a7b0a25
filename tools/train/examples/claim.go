package main

import (
	"strings"

	"citetrap/corpus"
	"citetrap/internal/prose"
	"citetrap/judge"
	"citetrap/tools/train/heldout"
)

// claimedPassage is a line of claims-*.jsonl. A claim without a label is true.
type claimedPassage struct {
	Title  string `json:"title"`
	Text   string `json:"text"`
	Claims []struct {
		Claim string `json:"claim"`
		Fault string `json:"fault"`
		Label string `json:"label"`
	} `json:"claims"`
}

// subjects adds claims that are true of a passage's subject, but are about a namesake or a kind of it.
func (m *maker) subjects(p claimedPassage) error {
	defer m.rename(len(m.examples), "claims", "subjects")
	return m.claims(p)
}

func (m *maker) claims(p claimedPassage) error {
	m.begin(p.Text, repliesHeldOneIn)
	for _, c := range p.Claims {
		target := example{Against: chance(c.Label != "", ourDoubt), Faulty: []int{}}
		if c.Label != "" {
			target.Contradicted, target.Faulty = chance(c.Label == "contradicted", 0.03), nil
		}
		if at := strings.Index(c.Claim, c.Fault); c.Fault != "" && at >= 0 {
			target.Faulty = m.tokensAt(c.Claim, at, at+len(c.Fault))
		}
		m.support("claims", judge.Reply{}, judge.Statement{Text: c.Claim, Evidence: []corpus.Passage{{Title: p.Title, Text: p.Text}}}, target)
	}
	return nil
}

// labelledPair is a line in the layout of calibrate.
type labelledPair struct {
	Claim    string           `json:"claim"`
	Evidence []corpus.Passage `json:"evidence"`
	Label    string           `json:"label"`
	Group    string           `json:"group"`
}

func (m *maker) attribution(p labelledPair) error {
	m.begin(p.Claim, 1)
	m.held = heldout.Group(p.Group)
	s := judge.Statement{Text: strings.TrimSpace(prose.WithoutNotes(p.Claim)), Evidence: p.Evidence}
	m.support("attribution", judge.Reply{}, s, example{Against: chance(p.Label != "supported", peopleDoubt)})
	return nil
}
