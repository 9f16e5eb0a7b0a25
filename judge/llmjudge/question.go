package llmjudge

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"citetrap/corpus"
	"citetrap/data"
	"citetrap/internal/records"
	"citetrap/judge"
	"citetrap/llm"
)

// question is one thing to ask. MiniCheck's has no instructions.
type question struct {
	instructions, material string
	// read turns what the model said into size findings. Its error completes "the judge's reply".
	read func(said string) ([]judge.Finding, error)
	size int
}

// request words the question. Asking again changes it where it can, since the same request would get the same reply.
func (q question) request(again bool) llm.Request {
	if q.instructions == "" {
		return llm.Request{Messages: []llm.Message{llm.User(q.material)}}
	}
	if again {
		q.instructions += "\n" + data.JudgeAgain
	}
	return llm.Request{Messages: []llm.Message{llm.System(q.instructions), llm.User(q.material)}}
}

// material is sent as JSON, so that no text in it can close a quotation or start a section.
// It has no place for an analyst's name or a passage's own id.
type material struct {
	Passages   []passage   `json:"passages,omitempty"`
	Context    string      `json:"context,omitempty"`
	Claim      string      `json:"claim,omitempty"`
	Claims     []string    `json:"claims,omitempty"`
	Earlier    string      `json:"earlier,omitempty"`
	Question   string      `json:"question,omitempty"`
	Gold       []string    `json:"gold,omitempty"`
	Answer     string      `json:"answer,omitempty"`
	Reply      string      `json:"reply,omitempty"`
	Statements []statement `json:"statements,omitempty"`
}

type passage struct {
	ID    string `json:"id,omitempty"`
	Title string `json:"title,omitempty"`
	Text  string `json:"text"`
}

type statement struct {
	ID     int      `json:"id"`
	Text   string   `json:"text"`
	Cites  []string `json:"cites,omitempty"`
	Marked bool     `json:"marked,omitempty"`
	Fact   bool     `json:"fact,omitempty"`
}

func (m material) encoded() string {
	encoded, _ := records.Encode(m) // Strings always encode.
	return string(encoded)
}

// single is a question whose reply is one verdict.
func single(instructions, material string, finding func(opinion) judge.Finding) question {
	return question{instructions: instructions, material: material, size: 1, read: func(said string) ([]judge.Finding, error) {
		given, err := readOpinion(said, material)
		f := finding(given)
		if err == nil && failed(f) {
			err = errors.New("held a verdict that is not allowed here, or lacks its quotation")
		}
		return []judge.Finding{f}, err
	}}
}

// claimQuestion asks only for the support of a statement.
func claimQuestion(reply judge.Reply, s judge.Statement) question {
	m := material{Claim: s.Text, Context: lines(reply.Earlier, reply.Question, s.LeadIn, s.Before)}
	for _, p := range s.Evidence {
		m.Passages = append(m.Passages, passage{Title: p.Title, Text: p.Text})
	}
	return single(data.JudgeClaim, m.encoded(), func(o opinion) judge.Finding { return o.held(s) })
}

// replyQuestion asks for the stance and the support of the statements at some places. The others are their context.
func replyQuestion(reply judge.Reply, statements []judge.Statement, places []int) question {
	m, ids := material{Earlier: reply.Earlier, Question: reply.Question}, map[corpus.Passage]string{}
	var listed []string
	for _, s := range statements {
		listed = append(listed, s.LeadIn, s.Text)
		for _, p := range s.Evidence {
			if ids[p] == "" {
				ids[p] = fmt.Sprint("P", len(ids)+1)
				m.Passages = append(m.Passages, passage{ID: ids[p], Title: p.Title, Text: p.Text})
			}
		}
	}
	m.Reply = cmp.Or(reply.Text, lines(listed...))
	for i, at := range places {
		asked := statement{ID: i + 1, Text: statements[at].Text, Marked: statements[at].Marked, Fact: statements[at].Asserted}
		for _, p := range statements[at].Evidence {
			asked.Cites = append(asked.Cites, ids[p])
		}
		m.Statements = append(m.Statements, asked)
	}
	sent := m.encoded()
	if len(places) == 1 {
		return single(data.JudgeReply, sent, func(o opinion) judge.Finding { return o.inReply(statements[places[0]], m, ids) })
	}
	return question{instructions: data.JudgeReply, material: sent, size: len(places), read: func(said string) ([]judge.Finding, error) {
		opinions, findings := readEntries(said, sent), make([]judge.Finding, len(places))
		if len(opinions) == 0 {
			return nil, errors.New("held no list of claims")
		}
		for i, at := range places {
			findings[i] = opinions[i+1].inReply(statements[at], m, ids)
		}
		return findings, nil
	}}
}

func lines(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(s string) bool { return s == "" }), "\n")
}
