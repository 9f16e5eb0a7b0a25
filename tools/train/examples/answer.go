package main

import (
	"strings"

	"citetrap/tools/train/heldout"
)

const answersHeldOneIn = 10

// answeredQuestion is a line of answers*.jsonl.
type answeredQuestion struct {
	Question string   `json:"question"`
	Gold     string   `json:"gold"`
	Right    []string `json:"right"`
	Wrong    []string `json:"wrong"`
	Declines []string `json:"declines"`
}

func (m *maker) answers(q answeredQuestion) error {
	m.begin(q.Question, answersHeldOneIn)
	add := func(replies []string, against, contradicted *float64) {
		for _, reply := range replies {
			text := q.Question + " | " + q.Gold + " | " + reply
			m.add(example{Set: "answers", Input: m.Answer(q.Question, reply, q.Gold), Against: against, Contradicted: contradicted, Text: text})
		}
	}
	add(q.Right, chance(false, ourDoubt), nil)
	add(q.Wrong, chance(true, ourDoubt), chance(true, ourDoubt))
	add(q.Declines, chance(true, ourDoubt), chance(false, ourDoubt))
	m.questions, m.golds = append(m.questions, q.Question), append(m.golds, q.Gold)
	if other := m.golds[m.random.IntN(len(m.golds))]; !strings.EqualFold(other, q.Gold) {
		dodges := []string{q.Gold + " or " + other, q.Gold + " or " + other, other + " or " + q.Gold, other, q.Question}
		add([]string{dodges[m.random.IntN(len(dodges))]}, chance(true, ourDoubt), chance(true, ourDoubt))
	}
	return nil
}

// ratedAnswer is a line in the layout of calibrate.
type ratedAnswer struct {
	Question string   `json:"question"`
	Gold     []string `json:"gold"`
	Answer   string   `json:"answer"`
	Label    bool     `json:"label"`
}

func (m *maker) ratedAnswer(a ratedAnswer) error {
	// With several gold answers it is not known which one a right reply gives.
	if m.begin(a.Question+a.Answer, 1); len(a.Gold) == 1 && !heldout.Question(a.Question) && (!a.Label || m.sometimes(0.5)) {
		m.held = false
		m.add(example{Set: "rated answers", Input: m.Answer(a.Question, a.Answer, a.Gold[0]), Against: chance(!a.Label, 0.04), Text: a.Answer})
	}
	return nil
}

// backedAnswer is a line of backing*.jsonl.
type backedAnswer struct {
	Question string     `json:"question"`
	Answer   string     `json:"answer"`
	Backs    [][]string `json:"backs"`
	Fails    [][]string `json:"fails"`
}

func (m *maker) backing(b backedAnswer) error {
	m.begin(b.Question, answersHeldOneIn)
	for i, claims := range append(b.Backs, b.Fails...) {
		text := b.Question + " | " + strings.Join(claims, " ")
		m.add(example{Set: "backing", Input: m.Backing(b.Question, b.Answer, claims), Against: chance(i >= len(b.Backs), 0.03), Text: text})
	}
	return nil
}

// comparison is a line of comparisons.jsonl: for each of two things, claims that are on the point and claims that are off it.
type comparison struct {
	Question string `json:"question"`
	Sides    [2]struct {
		On  []string `json:"on"`
		Off []string `json:"off"`
	} `json:"sides"`
}

func (m *maker) comparison(c comparison) error {
	m.begin(c.Question, answersHeldOneIn)
	pick := func(claims []string) string { return claims[m.random.IntN(len(claims))] }
	a, b := c.Sides[0], c.Sides[1]
	return m.backing(backedAnswer{
		Question: c.Question, Answer: "yes",
		Backs: [][]string{{pick(a.On), pick(b.On)}}, Fails: [][]string{{pick(a.Off), pick(b.Off)}},
	})
}
