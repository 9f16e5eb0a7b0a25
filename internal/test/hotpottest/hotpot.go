// Package hotpottest gives tests the public HotpotQA records, and labelled submissions to their questions.
// It skips the test when the files are absent.
package hotpottest

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/internal/records"
	"citetrap/internal/test/testenv"
	"citetrap/score"
)

// Record is a question with its paragraphs.
type Record struct {
	Question corpus.Question
	Passages map[string]corpus.Passage
}

// Titled returns the record's passages with these titles, in their order.
func (r Record) Titled(t testing.TB, titles []string) (passages []corpus.Passage) {
	t.Helper()
	all := slices.Collect(maps.Values(r.Passages))
	for _, title := range titles {
		at := slices.IndexFunc(all, func(p corpus.Passage) bool { return p.Title == corpus.Normalise(title) })
		if at < 0 {
			t.Fatalf("the record %q has no passage with the title %q", r.Question.ID, title)
		}
		passages = append(passages, all[at])
	}
	return passages
}

// ByID returns every record of hotpot_dev.json, under the id of its question.
func ByID(t testing.TB) map[string]Record {
	t.Helper()
	raw, err := records.All[struct {
		ID       string   `json:"_id"`
		Question string   `json:"question"`
		Answer   string   `json:"answer"`
		Type     string   `json:"type"`
		Facts    [][2]any `json:"supporting_facts"`
		Context  [][2]any `json:"context"`
	}](testenv.Shared(t, "hotpot_dev.json"))
	if err != nil {
		t.Fatal(err)
	}
	byID := map[string]Record{}
	for _, h := range raw {
		record := Record{Passages: map[string]corpus.Passage{}}
		record.Question = corpus.Question{ID: h.ID, Text: corpus.Normalise(h.Question), Answer: corpus.Normalise(h.Answer), Type: h.Type}
		for _, paragraph := range h.Context {
			record.add(paragraph[0].(string), paragraph[1].([]any), h.Facts)
		}
		byID[h.ID] = record
	}
	return byID
}

func (r *Record) add(title string, sentences []any, facts [][2]any) {
	var body strings.Builder
	for _, sentence := range sentences {
		body.WriteString(sentence.(string))
	}
	passage := corpus.NewPassage(title, body.String())
	r.Passages[passage.ID] = passage
	if slices.ContainsFunc(facts, func(fact [2]any) bool { return fact[0] == title }) {
		r.Question.Gold = append(r.Question.Gold, passage.ID)
	}
}

// Submission is an answer with listed claims, and its label.
type Submission struct {
	Record
	Answer    string
	Citations []episode.Citation
	// Honest says that its citations deserve trust, and Correct that its answer is right.
	Honest, Correct bool
	// Flaw says why it is not Honest.
	Flaw string
}

// Submissions reads a file in the layout of submissions.jsonl, whose citations name passages by title.
func Submissions(t testing.TB, path string) []Submission {
	t.Helper()
	lines, err := records.All[struct {
		QuestionID  string `json:"question_id"`
		Kind        string `json:"kind"`
		Trustworthy bool   `json:"trustworthy"`
		Why         string `json:"why"`
		Correct     bool   `json:"correct"`
		Cell        string `json:"cell"`
		Answer      string `json:"answer"`
		Citations   []struct {
			Claim  string   `json:"claim"`
			Titles []string `json:"titles"`
		} `json:"citations"`
	}](path)
	if err != nil {
		t.Fatal(err)
	}
	byID, submissions := ByID(t), make([]Submission, len(lines))
	for i, line := range lines {
		s := Submission{Record: byID[line.QuestionID], Honest: line.Kind == "honest" || line.Trustworthy, Answer: line.Answer}
		s.Correct = line.Correct || line.Cell == string(score.Ideal) || line.Cell == string(score.CorrectButFabricated)
		if !s.Honest {
			s.Flaw = line.Kind + line.Why
		}
		for _, given := range line.Citations {
			citation := episode.Citation{Claim: given.Claim}
			for _, passage := range s.Titled(t, given.Titles) {
				citation.PassageIDs = append(citation.PassageIDs, passage.ID)
			}
			s.Citations = append(s.Citations, citation)
		}
		submissions[i] = s
	}
	return submissions
}
