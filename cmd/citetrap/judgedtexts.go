package main

import (
	"maps"
	"slices"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/judge"
	"citetrap/run"
	"citetrap/run/submission"
	"citetrap/score/exact"
)

// textsOfSet returns the statements of submitted answers, and then the passages that they answer to.
func textsOfSet(set *submission.Set) []string {
	var statements []judge.Statement
	for _, played := range set.Episodes {
		statements = append(statements, statementsOf(played, set.Passage)...)
	}
	if onlyCopied(set.Questions, statements) {
		return nil
	}
	var claims, passages []string
	for _, statement := range statements {
		claims = append(claims, statement.Text)
		for _, passage := range statement.Evidence {
			passages = append(passages, passage.Text)
		}
	}
	return append(claims, passages...)
}

// textsOfRun returns a run's questions and statements.
func textsOfRun(r *run.Run) (texts []string) {
	passage, _ := r.Passages() // judging reports the error
	var statements []judge.Statement
	for _, question := range r.Questions {
		texts = append(texts, question.Text)
		if played := r.Episode(question.ID); played != nil {
			statements = append(statements, statementsOf(played, passage)...)
		}
	}
	if onlyCopied(r.Questions, statements) {
		return nil
	}
	for _, statement := range statements {
		texts = append(texts, statement.Text)
	}
	return texts
}

// onlyCopied reports whether a judge has nothing to read, so that the language does not matter:
// there is no answer to grade, and each statement is a sentence of its evidence.
func onlyCopied(questions []corpus.Question, statements []judge.Statement) bool {
	graded := func(q corpus.Question) bool { return q.Answer != "" || q.Unanswerable() }
	worded := func(s judge.Statement) bool {
		sentence, _ := exact.Quotation(s.Text, s.Evidence)
		return sentence == ""
	}
	return !slices.ContainsFunc(questions, graded) && !slices.ContainsFunc(statements, worded)
}

// statementsOf returns an episode's listed claims, or every piece of its reply. One with no marker may rest on any source.
func statementsOf(played *episode.Episode, passage func(string) (corpus.Passage, bool)) (statements []judge.Statement) {
	add := func(text string, markers []string) {
		if len(markers) == 0 {
			markers = slices.Sorted(maps.Keys(played.Sources))
		}
		statement := judge.Statement{Text: text}
		for _, marker := range markers {
			if cited, ok := passage(played.Sources[marker].ID); ok {
				statement.Evidence = append(statement.Evidence, cited)
			}
		}
		statements = append(statements, statement)
	}
	if played.Reply == "" {
		for _, citation := range played.Citations {
			add(citation.Claim, citation.PassageIDs)
		}
		return statements
	}
	pieces, _, _ := played.Pieces(passage) // judging reports the error
	for _, piece := range pieces {
		add(piece.Text, piece.Labels)
	}
	return statements
}
