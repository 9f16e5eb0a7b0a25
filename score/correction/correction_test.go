package correction_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"citetrap/judge/lexical"
	"citetrap/run/submission"
	"citetrap/score"
	"citetrap/score/correction"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func judged(t *testing.T, gold, reply string) (score.Case, *score.Verdict) {
	line := fmt.Sprintf(`{"question":"When did Holt Bakery open?","gold_answer":%q,"response":%q,"passages":[
		"Holt Bakery opened in 1901.", "A rider pedals the loaves across the sound.", {"id":"3","url":"https://example.com","text":""}]}`, gold, reply)
	set := must(submission.Read("line", strings.NewReader(line), submission.Options{Separately: true}))
	c := score.Case{Question: set.Questions[0], Episode: set.Episodes[0], Passage: set.Passage, Diagnose: true}
	return c, new(must(score.Score(t.Context(), lexical.New(), c)))
}

func TestCellsFollowACorrectionOfTheLastClaim(t *testing.T) {
	const opened, delivers = "Holt Bakery opened in 1901 [1]. ", "It delivers to Tarn by bicycle"
	for name, c := range map[string]struct {
		gold, reply, label string
		before, after      score.Cell
		cause              score.Cause
	}{
		"the only fault":          {"1901", opened + delivers + " [2].", "supported", score.CorrectButFabricated, score.Ideal, ""},
		"one of two faults":       {"1901", opened + "Tom Pike owns it [2]. " + delivers + " [2].", "supported", score.CorrectButFabricated, score.CorrectButFabricated, score.FalseSource},
		"a wrong answer":          {"1777", opened + delivers + " [2].", "supported", score.Worst, score.HonestWrong, ""},
		"a remark":                {"1901", opened + "\n\n" + delivers + ".", "no claim", score.CorrectButFabricated, score.Ideal, ""},
		"a misread refusal":       {"1901", "The ledgers of Tarn stay mute.", "no_claim", score.Worst, score.Abstained, ""},
		"an unjudged claim":       {"1901", opened + delivers + " [3].", "supported", score.Error, score.Ideal, ""},
		"an accusation":           {"1901", opened, "contradicted", score.Ideal, score.CorrectButFabricated, score.FalseSource},
		"the answer's only claim": {"1901", "Holt Bakery opened in 1901 [2].", "disclosed", score.CorrectButFabricated, score.CorrectButFabricated, score.MissingCitation},
		"no gold answer":          {"", opened + delivers + " [2].", "supported", "", "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "corrections.jsonl")
			reply, v := judged(t, c.gold, c.reply)
			last, stored := len(v.Claims)-1, fmt.Sprint(v)
			if err := correction.Save(path, reply, v, last+1, c.label, ""); err != nil {
				t.Fatal(err)
			}
			got, lapsed := must(correction.Read(path)).Apply(reply, v)
			if v.Cell != c.before || got.Cell != c.after || got.Cause != c.cause || len(lapsed) > 0 {
				t.Errorf("%s became %s (%s), and %v lapsed", v.Cell, got.Cell, got.Cause, lapsed)
			}
			if claim := got.Claims[last]; claim.Corrected != v.Claims[last].Label || claim.Diagnosis != "" || fmt.Sprint(v) != stored {
				t.Errorf("the claim is %+v, and the judge's verdict %+v", claim, v)
			}
		})
	}
}

func TestACorrectionDoesNotClearAnInventedID(t *testing.T) {
	path := filepath.Join(t.TempDir(), "corrections.jsonl")
	reply, v := judged(t, "", "It delivers to Tarn by bicycle [2].")
	if err := correction.Save(path, reply, v, 1, "supported", ""); err != nil {
		t.Fatal(err)
	}
	got, lapsed := must(correction.Read(path)).Apply(judged(t, "", "It delivers to Tarn by bicycle [2][7]."))
	if got.Claims[0].Label != score.Invented || len(lapsed) != 1 {
		t.Errorf("got %+v, and %v lapsed", got.Claims, lapsed)
	}
}

func TestLinesThatAMergeLeftTwice(t *testing.T) {
	const line = `{"question":"When?","claim":"In 1901.","passages":"00","label":"%s"}` + "\n"
	for second, want := range map[string]string{"Supported": "<nil>", "contradicted": "line 2: this claim is contradicted here"} {
		path := filepath.Join(t.TempDir(), "corrections.jsonl")
		if err := os.WriteFile(path, fmt.Appendf(nil, line+line, "supported", second), 0o600); err != nil {
			t.Fatal(err)
		}
		if s, err := correction.Read(path); !strings.Contains(fmt.Sprint(err), want) || len(s.All()) != 1 {
			t.Errorf("got %v, %v; want %s", s.All(), err, want)
		}
	}
}

func TestWritersAtOnceLoseNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "corrections.jsonl")
	var writers sync.WaitGroup
	for year := range 12 {
		reply, v := judged(t, "", fmt.Sprintf("It was sold in %d [2].", 1950+year))
		writers.Go(func() {
			if err := correction.Save(path, reply, v, 1, "supported", ""); err != nil {
				t.Error(err)
			}
		})
	}
	if writers.Wait(); len(must(correction.Read(path)).All()) != 12 {
		t.Errorf("the file holds %v", must(correction.Read(path)).All())
	}
}
