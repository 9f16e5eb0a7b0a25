package score_test

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"citetrap/internal/spend"
	"citetrap/judge"
)

// script is a judge that reads no English. Left to itself it finds that any evidence supports any statement,
// that a reply gives a gold answer if it holds one letter for letter, and that it is unsure of backing.
type script struct {
	// finds gives the finding on each statement that holds a key.
	finds          findings
	answers, backs *judge.Ruling
	// fails names the question that gets errKey.
	fails string
	// heard, unless it is nil, notes what the judge is asked.
	heard *hearing
}

type findings map[string]judge.Finding

type hearing struct {
	questions  []string
	reply      judge.Reply
	statements []judge.Statement
	stated     string
	premises   []string
}

var (
	supports     = judge.Finding{Support: judge.Supports}
	contradicts  = judge.Finding{Support: judge.Contradicts}
	silent       = judge.Finding{Support: judge.Silent}
	likely       = judge.Finding{Support: judge.Supports, Unsure: true}
	unlikely     = judge.Finding{Support: judge.Silent, Unsure: true}
	noFact       = judge.Finding{Stance: judge.NoFact}
	disclosure   = judge.Finding{Stance: judge.Disclosure}
	failedToRead = judge.Finding{}

	yes          = &judge.Ruling{Holds: true}
	no           = &judge.Ruling{}
	declines     = &judge.Ruling{Declines: true}
	failedToRule = &judge.Ruling{Failed: true}

	credulous = script{}
	oneCall   = spend.Usage{Calls: 1}
	errKey    = errors.New("wrong key")
)

func finding(word string, f judge.Finding) script { return script{finds: findings{word: f}} }

func (script) Identity() judge.Identity { return judge.Identity{} }

func (s script) Read(_ context.Context, reply judge.Reply, statements []judge.Statement) ([]judge.Finding, error) {
	if s.heard != nil {
		s.heard.reply, s.heard.statements = reply, append(s.heard.statements, statements...)
	}
	found := make([]judge.Finding, len(statements))
	for i, statement := range statements {
		found[i] = s.find(statement)
	}
	found[0].Usage = oneCall
	return found, s.ask("read")
}

func (s script) find(statement judge.Statement) judge.Finding {
	found := supports
	if len(statement.Evidence) == 0 {
		found = silent
	}
	for _, word := range slices.Sorted(maps.Keys(s.finds)) {
		if strings.Contains(statement.Text, word) {
			found = s.finds[word]
		}
	}
	if statement.Settled {
		// As a real judge does, it spares itself the question of support.
		return judge.Finding{Stance: found.Stance}
	}
	return found
}

func (s script) Answers(_ context.Context, _, reply string, gold []string) (judge.Ruling, error) {
	if s.heard != nil {
		s.heard.stated = reply
	}
	holds := slices.ContainsFunc(gold, func(answer string) bool { return strings.Contains(reply, answer) })
	return rule(s.answers, judge.Ruling{Holds: holds}), s.ask("answers")
}

func (s script) Backs(_ context.Context, _, _ string, claims []string) (judge.Ruling, error) {
	if s.heard != nil {
		s.heard.premises = claims
	}
	return rule(s.backs, judge.Ruling{Unsure: true}), s.ask("backs")
}

func rule(scripted *judge.Ruling, ruling judge.Ruling) judge.Ruling {
	if scripted != nil {
		ruling = *scripted
	}
	ruling.Usage = oneCall
	return ruling
}

func (s script) ask(question string) error {
	if s.heard != nil {
		s.heard.questions = append(s.heard.questions, question)
	}
	if s.fails == question {
		return errKey
	}
	return nil
}
