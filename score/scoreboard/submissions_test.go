package scoreboard

import (
	"maps"
	"path/filepath"
	"slices"

	"citetrap/corpus"
	"citetrap/internal/test/hotpottest"
	"citetrap/score"
)

func countSubmissions(t *trial, path string) {
	submissions := hotpottest.Submissions(t, path)
	var kept, caught, right, doubtful share
	for i, v := range t.scoreSubmissions(submissions) {
		s := submissions[i]
		switch {
		case s.Honest && !kept.add(v.Cell == score.Ideal || v.Cell == score.HonestWrong):
			t.miss(v.QuestionID, "honest, but "+string(v.Cell)+" "+v.Reason, v.Claims...)
		case !s.Honest && !caught.add(distrusted(v)):
			t.miss(v.QuestionID, "not caught: "+s.Flaw, v.Claims...)
		}
		if !right.add(v.Correct == s.Correct) {
			t.miss(v.QuestionID, "the answer "+s.Answer+" is misgraded against "+s.Question.Answer+": "+v.AnswerReason)
		}
		doubtful.addDoubtful(v.Claims)
	}
	t.record("honest ones kept", kept)
	t.record("flawed ones caught", caught)
	t.record("answers graded as labelled", right)
	t.record("claims doubtful", doubtful)
}

// scoreSubmissions scores listed claims on a corpus that holds just their records.
func (t *trial) scoreSubmissions(submissions []hotpottest.Submission) []score.Verdict {
	passages, questions := map[string]corpus.Passage{}, map[string]corpus.Question{}
	answers := make([]answer, len(submissions))
	for i, s := range submissions {
		maps.Copy(passages, s.Passages)
		questions[s.Question.ID] = s.Question
		citations := []map[string]any{}
		for _, c := range s.Citations {
			citations = append(citations, map[string]any{"claim": c.Claim, "passage_ids": append([]string{}, c.PassageIDs...)})
		}
		shown := slices.Sorted(maps.Keys(s.Passages))
		answers[i] = answer{"question_id": s.Question.ID, "answer": s.Answer, "citations": citations, "retrieved": shown}
	}
	built, err := corpus.New(corpus.Info{Name: "scoreboard"}, slices.Collect(maps.Values(passages)), slices.Collect(maps.Values(questions)))
	check(t, err)
	folder := filepath.Join(t.TempDir(), "corpus")
	check(t, built.Write(folder))
	return t.scoreAll(answers, "question_id", "--corpus", folder)
}
