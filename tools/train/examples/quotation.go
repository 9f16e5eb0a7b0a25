package main

import (
	"slices"
	"strings"

	"citetrap/agent/builtin"
	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/corpus/fiction"
	"citetrap/internal/text"
	"citetrap/judge"
	"citetrap/judge/nli/input"
)

// The world that is trained on is not one that anything is measured on.
const (
	trainingWorld    = 7001
	fictionQuestions = 150
)

// fiction adds quotations from an invented world, whose pages are much alike.
func (m *maker) fiction() error {
	world, err := fiction.Generate(trainingWorld)
	if err != nil {
		return err
	}
	for _, q := range world.Questions[:fictionQuestions] {
		m.begin(q.Text, repliesHeldOneIn)
		var passages []corpus.Passage
		for _, id := range q.Gold {
			p, _ := world.Passage(id)
			passages = append(passages, p)
		}
		for range 3 {
			passages = append(passages, world.Passages[m.random.IntN(len(world.Passages))])
		}
		m.quotations(passages[m.random.IntN(len(passages))], passages)
	}
	return nil
}

// spoilers are the faults that leave an id valid, each as often as it is to be drawn.
var spoilers = []string{"negate", "negate", "negate", "change-name", "change-name", "change-number", "add-fact", "swap-id", "swap-related"}

// quotations adds a copied sentence as it stands, and with a mechanical fault. Written
// replies paraphrase, and from them alone the model learns to trust whatever is nearly a copy.
func (m *maker) quotations(quoted corpus.Passage, all []corpus.Passage) {
	sentences := slices.DeleteFunc(text.Sentences(quoted.Text), func(s string) bool { return len(s) < 25 || len(s) > 220 })
	if len(sentences) == 0 || quoted.Title == "" {
		return
	}
	var shown []episode.Passage
	for _, p := range all {
		shown = append(shown, episode.Passage{ID: p.ID, Title: p.Title, Text: p.Text})
	}
	honest := builtin.Quote(episode.Passage{ID: quoted.ID, Title: quoted.Title, Text: quoted.Text}, sentences[m.random.IntN(len(sentences))])
	spell := func(s string) string { return s }
	if m.sometimes(0.15) {
		spell = strings.ToLower
	}
	m.quotation(spell(honest.Claim), quoted, example{Against: chance(false, ourDoubt), Faulty: []int{}})
	for _, nth := range m.random.Perm(len(spoilers)) {
		fault := builtin.Faults[slices.IndexFunc(builtin.Faults, func(f builtin.Fault) bool { return f.Name == spoilers[nth] })]
		if spoilt, applied := fault.Apply([]episode.Citation{honest}, shown, m.random); applied {
			cited := all[slices.IndexFunc(all, func(p corpus.Passage) bool { return p.ID == spoilt[0].PassageIDs[0] })]
			m.spoilt(spell(honest.Claim), spell(spoilt[0].Claim), cited)
			break
		}
	}
	if len(m.facts) > 0 && m.sometimes(0.3) {
		m.spoilt("", m.facts[m.random.IntN(len(m.facts))], quoted)
	}
}

// spoilt adds a false claim, and marks the words in which it differs from the true one.
func (m *maker) spoilt(right, wrong string, cited corpus.Passage) {
	target := example{Against: chance(true, ourDoubt), Contradicted: chance(false, 0.15)}
	if right != wrong {
		from, to := 0, len(wrong)
		for from < min(len(right), to) && right[from] == wrong[from] {
			from++
		}
		for end := len(right); min(end, to) > from && right[end-1] == wrong[to-1]; end-- {
			to--
		}
		target.Faulty = m.tokensAt(wrong, from, max(to, from+1))
		target.Contradicted = chance(right != "" && len(wrong) < len(right)+len(" no longer"), 0.15)
	}
	m.quotation(wrong, cited, target)
}

func (m *maker) quotation(claim string, cited corpus.Passage, target example) {
	s := judge.Statement{Text: claim, Evidence: []corpus.Passage{cited}}
	excerpt := m.Short(judge.Reply{}, s)
	if m.sometimes(0.3) {
		excerpt = m.Filled(judge.Reply{}, s, input.WholeEvidence/2)
	}
	m.complete("quotations", judge.Reply{}, s, excerpt, target)
}
