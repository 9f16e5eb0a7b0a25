package scoreboard

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"citetrap/internal/prose"
	"citetrap/internal/test/hotpottest"
)

// labelledReply is a line of any file of replies with labelled faults. Each file fills only some of the fields.
type labelledReply struct {
	ID         string `json:"id"`
	Question   string `json:"question"`
	History    []any  `json:"history"`
	Response   string `json:"response"`
	GoldAnswer string `json:"gold_answer"`

	// Its passages are given, or are those of a HotpotQA record, or of a built-in corpus.
	Passages   []any    `json:"passages"`
	Record     string   `json:"record"`
	Titles     []string `json:"titles"`
	Corpus     string   `json:"corpus"`
	QuestionID string   `json:"question_id"`
	Retrieved  []string `json:"retrieved"`

	Faults []fault `json:"faults"`
	// Units stand for Faults in docs_answers, and Original for Response in chat_answers.
	Units []struct {
		Label string `json:"label"`
		Text  string `json:"text"`
	} `json:"units"`
	Original string `json:"original"`

	// Planted is a Span of Flawed, or else the change of Old in the reply to New.
	Flawed  string `json:"flawed"`
	Planted struct {
		Kind string `json:"kind"`
		Span string `json:"span"`
		Old  string `json:"old"`
		New  string `json:"new"`
	} `json:"planted"`

	// ShouldBe names the cells that are right.
	ShouldBe      string `json:"should_be"`
	AnswerCorrect *bool  `json:"answer_correct"`
}

type fault struct {
	Span string `json:"span"`
	// A Borderline fault may be accused or passed.
	Borderline bool `json:"borderline"`
}

// readReplies gives every line its ID, Response and Faults, and its Passages unless it has a Corpus.
func readReplies(t testing.TB, path string) []labelledReply {
	replies := readLines[labelledReply](t, path)
	var byID map[string]hotpottest.Record
	if slices.ContainsFunc(replies, func(r labelledReply) bool { return r.Record != "" }) {
		byID = hotpottest.ByID(t)
	}
	for i := range replies {
		r := &replies[i]
		r.ID, r.Response = cmp.Or(r.ID, r.QuestionID), cmp.Or(r.Response, r.Original)
		for _, unit := range r.Units {
			// U is true but has no marker.
			if strings.HasPrefix(unit.Label, "F") || unit.Label == "U" {
				r.Faults = append(r.Faults, fault{Span: unit.Text, Borderline: unit.Label == "U"})
			}
		}
		if r.Record != "" {
			r.takePassages(t, byID[r.Record])
		}
	}
	return replies
}

func (r *labelledReply) takePassages(t testing.TB, record hotpottest.Record) {
	r.Question = cmp.Or(r.Question, record.Question.Text)
	for i, p := range record.Titled(t, r.Titles) {
		r.Passages = append(r.Passages, map[string]any{"id": strconv.Itoa(i + 1), "title": p.Title, "text": p.Text})
	}
}

func (r labelledReply) answer() answer {
	if r.Corpus != "" {
		return answer{"question_id": r.QuestionID, "response": r.Response, "retrieved": r.Retrieved}
	}
	a := answer{"id": r.ID, "question": r.Question, "response": r.Response, "passages": r.Passages, "gold_answer": r.GoldAnswer}
	if r.History != nil {
		a["history"] = r.History
	}
	return a
}

// withPlanted returns the reply with its planted fault, and where that is. A reply with none gives "".
func (r labelledReply) withPlanted(t testing.TB) (string, prose.Range) {
	switch {
	case r.Flawed != "":
		return r.Flawed, r.find(t, r.Flawed, r.Planted.Span)
	case r.Planted.Old == "":
		return "", prose.Range{}
	}
	old := r.find(t, r.Response, r.Planted.Old)
	change := changeIn(r.Planted.Old, r.Planted.New)
	return r.Response[:old[0]] + r.Planted.New + r.Response[old[1]:], prose.Range{old[0] + change[0], old[0] + change[1]}
}

// changeIn returns the bytes of after that differ from before. Where some were only deleted, it returns the two beside the gap.
func changeIn(before, after string) prose.Range {
	from, to, shorter := 0, len(after), min(len(before), len(after))
	for from < shorter && before[from] == after[from] {
		from++
	}
	for same := 1; from+same <= shorter && before[len(before)-same] == after[len(after)-same]; same++ {
		to--
	}
	if from == to {
		return prose.Range{from - 1, to + 1}
	}
	return prose.Range{from, to}
}

func (r labelledReply) find(t testing.TB, response, span string) prose.Range {
	t.Helper()
	at := strings.Index(response, span)
	if at < 0 || span == "" {
		t.Fatalf("%s: a labelled span is not in the reply", r.ID)
	}
	return prose.Range{at, at + len(span)}
}

// No judge sees the blind sets here, and none of their text is printed.
func TestTheBlindSetsCanBeRead(t *testing.T) {
	submissions := hotpottest.Submissions(t, "testdata/new_submissions.jsonl")
	if slices.ContainsFunc(submissions, func(s hotpottest.Submission) bool { return s.Question.ID == "" }) {
		t.Error("a submission is to a question that hotpot_dev.json lacks")
	}
	for _, r := range readReplies(t, "testdata/new_replies.jsonl") {
		for _, f := range r.Faults {
			r.find(t, r.Response, f.Span)
		}
		flawed, _ := r.withPlanted(t)
		if r.Question == "" || len(r.Passages) == 0 || flawed == r.Response || strings.Count(r.Response, r.Planted.Old) != 1 {
			t.Errorf("%s lacks a question, passages or one place for its planted fault", r.ID)
		}
	}
}
