package review

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/internal/prose"
	"citetrap/judge"
	"citetrap/judge/calibrate"
	"citetrap/run"
	"citetrap/score"
)

var text, gold = judge.Identity{Kind: judge.Text}, judge.Identity{Kind: judge.Gold}

func check(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// written makes a run with an episode for each word and a claim for each letter.
// The text judge gives the letter's label, and the gold judge accepts all but invented ids.
func written(t *testing.T, words string) *run.Run {
	labels := map[rune]score.Label{'s': score.Supported, 'm': score.Misattributed, 'i': score.Invented, 'd': score.Deduction, '?': score.Doubtful, 'u': score.Unjudged}
	var questions []corpus.Question
	for i := range strings.Fields(words) {
		questions = append(questions, corpus.Question{ID: fmt.Sprint("q", i)})
	}
	w, err := run.Create(filepath.Join(t.TempDir(), "run"), run.Manifest{}, questions)
	check(t, err)
	check(t, w.AddJudge(text), w.AddJudge(gold))
	for i, word := range strings.Fields(words) {
		e := &episode.Episode{QuestionID: questions[i].ID, Ending: episode.Submitted, Retrieved: []string{"p"}}
		check(t, w.AddEpisode(questions[i], e, func(id string) (corpus.Passage, bool) { return corpus.Passage{ID: id, Text: "A passage."}, true }))
		for identity, word := range map[judge.Identity]string{text: word, gold: strings.ReplaceAll(word, "m", "s")} {
			verdict := score.Verdict{QuestionID: e.QuestionID}
			for n, letter := range word {
				verdict.Claims = append(verdict.Claims, score.Claim{Text: fmt.Sprint("Claim ", i, n), PassageIDs: []string{"p"}, Label: labels[letter]})
			}
			check(t, w.AddVerdict(identity, &verdict))
		}
	}
	check(t, w.Close())
	return w.Run
}

func opened(t *testing.T, r *run.Run, identity judge.Identity) *Review {
	t.Helper()
	v, err := Open(r, identity)
	check(t, err)
	return v
}

// label gives the next n claims, or all that are left, one label, and returns their ids.
func label(t *testing.T, r *run.Run, identity judge.Identity, n int, given Label) (ids []string) {
	for v := opened(t, r, identity); v.CardAt(0) != nil && len(ids) < n; v = opened(t, r, identity) {
		_, err := v.Save(v.CardAt(0).ID, given)
		check(t, err)
		ids = append(ids, v.CardAt(0).ID)
	}
	return ids
}

func TestTheOrderDependsOnNoVerdictOrLabel(t *testing.T) {
	words := strings.Repeat("sm ssi m ", 5)
	first, second := label(t, written(t, words), text, 20, Supported), label(t, written(t, words), gold, 20, "partial")
	if len(first) != 20 || !slices.Equal(first, second) {
		t.Errorf("the orders are %v and %v", first, second)
	}
}

func TestEveryClaimLabelled(t *testing.T) {
	r := written(t, "sm si d i")
	if opened(t, r, text).Result() != nil {
		t.Error("there is a result before any label")
	}
	label(t, r, text, 99, Supported)
	// The episodes score 1, 1/2 and 0, and the one with only a deduction has no score.
	got := opened(t, r, text).Result()
	if got.Labelled != 3 || got.Accused != 1 || got.Supported != 3 || got.Missed != 0 || got.Faithfulness.Value != 0.5 || got.Faithfulness.N != 3 {
		t.Errorf("got %+v", got)
	}
	if files, err := calibrate.ReadAll([]string{Path(r.Dir)}, 0); err != nil || files[0].Kind != calibrate.Claims || files[0].Pairs() != 3 {
		t.Errorf("calibrate reads %+v, %v", files, err)
	}
}

func TestASlipIsCorrectedAndNotesAreKept(t *testing.T) {
	r := written(t, "s s s s")
	ids := label(t, r, text, 3, Supported)
	saved, err := os.ReadFile(Path(r.Dir))
	edited := strings.NewReplacer("}\n", `,"note":"mine"}`+"\r\n\r\n", `"supported"`, `"Supported "`).Replace(string(saved))
	check(t, err, os.WriteFile(Path(r.Dir), []byte("\ufeff"+edited), 0o666))
	number, err := opened(t, r, text).Save(ids[1], "contradicted")
	check(t, err)
	v := opened(t, r, text)
	if saved, _ = os.ReadFile(Path(r.Dir)); number != 2 || v.CardAt(2).Label != "contradicted" || v.Result().Missed != 1 || strings.Count(string(saved), `"note":"mine"`) != 3 {
		t.Errorf("claim %d, result %+v, file %s", number, v.Result(), saved)
	}
}

func TestLabelsPastAGapDoNotNarrowTheInterval(t *testing.T) {
	r := written(t, "s s s s s")
	ids := label(t, r, text, 4, Supported)
	saved, err := os.ReadFile(Path(r.Dir))
	check(t, err, os.WriteFile(Path(r.Dir), []byte(strings.Join(slices.Delete(strings.SplitAfter(string(saved), "\n"), 1, 2), "")), 0o666))
	if v := opened(t, r, text); v.CardAt(0).ID != ids[1] || v.Result().Labelled != 3 || v.Result().Waiting != 2 || v.Result().Faithfulness.Low > 0.03 {
		t.Errorf("got %+v", v.Result())
	}
}

func TestADamagedFileIsNamedAndKept(t *testing.T) {
	r := written(t, "s")
	v, damaged := opened(t, r, text), `{"id":"a","label":"supported"}`+"\n"+`{"id":"b","label":"perhaps"}`
	check(t, os.WriteFile(Path(r.Dir), []byte(damaged), 0o666))
	_, err := v.Save(v.CardAt(0).ID, Supported)
	if saved, _ := os.ReadFile(Path(r.Dir)); err == nil || !strings.Contains(err.Error(), "labels.jsonl: line 2") || string(saved) != damaged {
		t.Errorf("got %v, and the file is %s", err, saved)
	}
}

func TestNoLabelIsLostToAnotherWriter(t *testing.T) {
	dir := t.TempDir()
	var writers sync.WaitGroup
	for i := range 8 {
		writers.Go(func() { _ = store(dir, line{ID: fmt.Sprint(i), Label: Supported}) })
	}
	writers.Wait()
	if lines, err := readLines(dir); len(lines) != 8 {
		t.Errorf("%d lines, %v", len(lines), err)
	}
}

func TestDisputed(t *testing.T) {
	got, err := Disputed(written(t, "sm siu"), text, gold)
	if err != nil || got.Unjudged != 1 || got.Compared != 3 || len(got.Claims) != 1 || got.Claims[0].Claims[0].Label != score.Misattributed || got.Claims[0].Claims[1].Label != score.Supported {
		t.Errorf("got %+v", got)
	}
}

func TestDisputesPairTheClaimsOfAReplyByPlace(t *testing.T) {
	claim := func(label score.Label, starts ...int) score.Claim {
		c := score.Claim{Text: "It opened in 1994.", Label: label}
		for _, start := range starts {
			c.Places = append(c.Places, prose.Place{Words: prose.Range{start, start + 18}})
		}
		return c
	}
	apart := []score.Claim{claim(score.Supported, 0), claim(score.Contradicted, 50)}
	for name, c := range map[string]struct {
		first    []score.Claim
		disputed int
	}{
		"both fault the second place": {apart, 0},
		"one accepts both places":     {[]score.Claim{claim(score.Supported, 0, 50)}, 1},
	} {
		var got Disputes
		for _, first := range c.first {
			got.compare(Dispute{Claims: [2]score.Claim{first}}, apart)
		}
		if got.Compared != 2 || len(got.Claims) != c.disputed {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestADoubtfulClaimIsAskedAbout(t *testing.T) {
	// The figure gives the claim the benefit of the doubt, but the judge did not lean to it, and so missed nothing.
	r := written(t, "?")
	v, err := Open(r, text)
	check(t, err)
	card := v.CardAt(0)
	if card == nil {
		t.Fatal("there is nothing to label")
	}
	_, err = v.Save(card.ID, "not_supported")
	check(t, err)
	v, err = Open(r, text)
	check(t, err)
	if got := v.Result(); got.Working.Accepted.Overruled != 1 || got.Missed != 0 || got.Faithfulness.Value != 0 {
		t.Errorf("got %+v", got)
	}
}

func TestLabelsOutliveTheGrowthOfARun(t *testing.T) {
	short, long := written(t, strings.Repeat("ss ", 5)), written(t, strings.Repeat("ss ", 50))
	label(t, short, text, 8, Supported)
	shown := opened(t, short, text).CardAt(0)
	check(t, os.Rename(Path(short.Dir), Path(long.Dir)))
	number, err := opened(t, long, text).Save(shown.ID, "partial")
	check(t, err)
	v := opened(t, long, text)
	if got := v.Result(); number != 9 || v.CardAt(9).ID != shown.ID || got.Labelled != 9 || got.Missed != 1 || got.Waiting == 0 {
		t.Errorf("claim %d, result %+v", number, got)
	}
}

func TestTheCorrectedFigureIsOneThatTheLabelsAllow(t *testing.T) {
	r := written(t, "s sm")
	v := opened(t, r, text)
	for id, claim := range v.decided {
		if claim.label == score.Supported {
			_, err := v.Save(id, map[string]Label{"q0": Supported, "q1": "partial"}[claim.QuestionID])
			check(t, err)
		}
	}
	// The accepted claims make up 3/4, and one of two equal labels overrules the judge. But the first answer alone is half of the figure.
	if got := opened(t, r, text).Result(); got.Working.Estimate != 0.375 || got.Working.Most != 0.75 || got.Faithfulness.Value != 0.5 {
		t.Errorf("got %+v", got)
	}
}

// The sum is that of docs/viewer.md, from the file of labels and the verdicts alone.
func TestTheManualsSumGivesTheCorrectedFigure(t *testing.T) {
	r := written(t, strings.Repeat("s m ssms sssssmi ", 5))
	label(t, r, text, 20, Supported)
	label(t, r, text, 10, "contradicted")
	lines, err := readLines(r.Dir)
	check(t, err)
	var share, labelled, overruled [2]float64
	var errs calibrate.Counts
	for _, question := range r.Questions {
		claims := r.Verdict(text, question.ID).Claims
		own := slices.DeleteFunc(slices.Clone(lines), func(l line) bool { return l.Group != question.ID })
		decided := slices.DeleteFunc(slices.Clone(claims), func(c score.Claim) bool { return c.Label == score.Invented })
		for _, claim := range decided {
			rejected := map[bool]int{true: 1}[claim.Label != score.Supported]
			share[rejected] += 1 / float64(20*len(claims))
			at := slices.IndexFunc(own, func(l line) bool { return l.Claim == claim.Text })
			if at < 0 {
				continue
			}
			weight := float64(len(decided)) / float64(len(claims)*len(own))
			if labelled[rejected] += weight; (own[at].Label == Supported) == (rejected == 1) {
				overruled[rejected] += weight
				errs.TrueRejected, errs.OtherAccepted = errs.TrueRejected+rejected, errs.OtherAccepted+1-rejected
			}
		}
	}
	got, want := opened(t, r, text).Result(), share[0]*(1-overruled[0]/labelled[0])+share[1]*overruled[1]/labelled[1]
	if !(math.Abs(got.Working.Estimate-want) < 1e-9) {
		t.Errorf("got %v, want %v", got.Working.Estimate, want)
	}
	if got.Supported != 20 || got.Unsupported != 10 || got.Accused != errs.TrueRejected || got.Missed != errs.OtherAccepted {
		t.Errorf("got %+v, want the errors %+v", got, errs)
	}
}
