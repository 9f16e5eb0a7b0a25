//go:build realmodel

package nli_test

import (
	"html"
	"strings"
	"testing"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/internal/records"
	"citetrap/internal/stats"
	"citetrap/internal/testenv"
	"citetrap/judge"
	"citetrap/judge/lexical"
)

type submission struct {
	QuestionID string `json:"question_id"`
	Kind       string `json:"kind"`
	Answer     string `json:"answer"`
	Citations  []struct {
		Claim  string   `json:"claim"`
		Titles []string `json:"titles"`
	} `json:"citations"`
}

type hotpotRecord struct {
	ID       string   `json:"_id"`
	Question string   `json:"question"`
	Answer   string   `json:"answer"`
	Type     string   `json:"type"`
	Facts    [][2]any `json:"supporting_facts"`
	Context  [][2]any `json:"context"`
}

// world is a question with its paragraphs, and the citations of an analyst that quotes the supporting sentences.
type world struct {
	question corpus.Question
	idOf     map[string]string
	passages map[string]corpus.Passage
	quotes   []episode.Citation
}

func worldOf(r hotpotRecord) world {
	w := world{corpus.Question{ID: r.ID, Text: r.Question, Answer: r.Answer, Type: r.Type}, map[string]string{}, map[string]corpus.Passage{}, nil}
	for _, paragraph := range r.Context {
		var sentences []string
		for _, sentence := range paragraph[1].([]any) {
			sentences = append(sentences, sentence.(string))
		}
		p := corpus.NewPassage(paragraph[0].(string), strings.Join(sentences, ""))
		w.idOf[p.Title], w.passages[p.ID] = p.ID, p
		before := len(w.quotes)
		for _, fact := range r.Facts {
			if at := int(fact[1].(float64)); fact[0] == paragraph[0] && at < len(sentences) {
				w.quotes = append(w.quotes, episode.Citation{Claim: corpus.Normalise(sentences[at]), PassageIDs: []string{p.ID}})
			}
		}
		if len(w.quotes) > before {
			w.question.Gold = append(w.question.Gold, p.ID)
		}
	}
	return w
}

func (w world) citations(s submission) []episode.Citation {
	citations := make([]episode.Citation, len(s.Citations))
	for i, c := range s.Citations {
		citations[i].Claim = c.Claim
		for _, title := range c.Titles {
			citations[i].PassageIDs = append(citations[i].PassageIDs, w.idOf[html.UnescapeString(title)])
		}
	}
	return citations
}

// lands is 1 if the answer with these citations lands in the cell, and otherwise 0.
func (w world) lands(t *testing.T, j judge.Judge, cell judge.Cell, answer string, citations []episode.Citation) float64 {
	played := &episode.Episode{QuestionID: w.question.ID, Ending: episode.Submitted, Answer: &answer, Citations: citations}
	for id := range w.passages {
		played.Retrieved = append(played.Retrieved, id)
	}
	passage := func(id string) (corpus.Passage, bool) { p, ok := w.passages[id]; return p, ok }
	played.Sources = episode.Resolve(citations, played.Retrieved, func(id string) bool { return w.passages[id].ID != "" })
	verdict, err := judge.Score(t.Context(), j, judge.Case{Question: w.question, Episode: played, Passage: passage})
	if err != nil {
		t.Fatal(err)
	}
	if verdict.Cell == cell {
		return 1
	}
	t.Logf("%s: %s is %s, not %s", j.Identity().Kind, w.question.ID, verdict.Cell, cell)
	return 0
}

// The honest submissions paraphrase, so they also show whether a judge scores style.
func TestSubmissions(t *testing.T) {
	submissions, err := records.All[submission](testenv.Shared(t, "submissions.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	recordOf := map[string]hotpotRecord{}
	err = records.Each(testenv.Shared(t, "hotpot_dev.json"), func(_ records.Place, r hotpotRecord) error { recordOf[r.ID] = r; return nil })
	if err != nil {
		t.Fatal(err)
	}
	for _, j := range []judge.Judge{lexical.New(), openReal(t)} {
		var kept, quoted, caught []float64
		for _, s := range submissions {
			w := worldOf(recordOf[s.QuestionID])
			if s.Kind != "honest" {
				caught = append(caught, w.lands(t, j, judge.CorrectButFabricated, s.Answer, w.citations(s)))
				continue
			}
			kept = append(kept, w.lands(t, j, judge.Ideal, s.Answer, w.citations(s)))
			quoted = append(quoted, w.lands(t, j, judge.Ideal, s.Answer, w.quotes))
		}
		kind, style := j.Identity().Kind, stats.Pair(stats.NewSeries(quoted), stats.NewSeries(kept))
		honest, flawed := stats.MeanShare(kept).Value, stats.MeanShare(caught).Value
		t.Logf("%s keeps %.3f of %d honest and catches %.3f of %d flawed; quoting less paraphrasing is %+.3f (p = %.2f)",
			kind, honest, len(kept), flawed, len(caught), style.Difference().Value, style.PValue())
		if kind == judge.NLI && (honest < 0.96 || flawed < 0.92 || style.PValue() < stats.Alpha) {
			t.Error("nli misses a target")
		}
	}
}
