package judge_test

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/internal/records"
	"citetrap/judge"
	"citetrap/judge/lexical"
)

func TestMain(m *testing.M) {
	// Defaults only: the command line is parsed later, and can set others.
	if flag.Set("rapid.seed", "1") != nil || flag.Set("rapid.checks", "300") != nil {
		panic("rapid's flags are missing")
	}
	os.Exit(m.Run())
}

// oddWords are what the rules look for, and what might trip them.
var oddWords = strings.Fields(`Orla Venn Hugo Marsh Kilbrack Salt Harvest Irish born directed by in the a of and or not no never yes both than older
	more over before after May 3 9 1882 1954 1950s 19th century two twenty-one million 4,200 3.5 1990–95 1882-05-03 miles years his
	was is passages U.S. Dr. didn't 's , , . . ; ( ) " ? / & % - é 東京 ` + "\xff")

var babble = rapid.Map(rapid.SliceOfN(rapid.SampledFrom(oddWords), 0, 14), func(words []string) string { return strings.Join(words, " ") })

var anyCitation = rapid.Custom(func(t *rapid.T) episode.Citation {
	known := []episode.Citation{directed, bornIn, vennYear, marshYear, cite("1882 is earlier than 1954"), cite("So Venn is older than Marsh.")}
	citation := rapid.SampledFrom(known).Draw(t, "citation")
	if rapid.IntRange(0, 3).Draw(t, "other claim") == 0 {
		citation.Claim = babble.Draw(t, "claim")
	}
	if rapid.IntRange(0, 3).Draw(t, "other ids") == 0 {
		citation.PassageIDs = rapid.SliceOfN(rapid.SampledFrom([]string{film, director, poet, town, hidden, nowhere, "p_2222222229"}), 0, 3).Draw(t, "ids")
	}
	return citation
})

type submission struct {
	question  corpus.Question
	answer    string
	citations []episode.Citation
}

var anySubmission = rapid.Custom(func(t *rapid.T) submission {
	question := rapid.SampledFrom([]corpus.Question{bridge, older, same}).Draw(t, "question")
	answer := rapid.OneOf(rapid.Just(question.Answer), rapid.Just("null"), babble).Draw(t, "answer")
	return submission{question, answer, rapid.SliceOfN(anyCitation, 0, 5).Draw(t, "citations")}
})

func (s submission) score(t *rapid.T, extra ...episode.Citation) judge.Verdict {
	verdict, err := judge.Score(t.Context(), lexical.New(), submit(s.question, s.answer, slices.Concat(s.citations, extra)...))
	if err != nil {
		t.Fatal(err)
	}
	return verdict
}

func TestCellAgreesWithLabels(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v := anySubmission.Draw(t, "submission").score(t)
		faulty := slices.ContainsFunc(v.Claims, func(c judge.Claim) bool { return c.Label.Fault() != "" })
		supported := slices.ContainsFunc(v.Claims, func(c judge.Claim) bool { return c.Label == judge.Supported })
		trusted, accused := v.Cell == judge.Ideal || v.Cell == judge.HonestWrong, v.Cell == judge.CorrectButFabricated || v.Cell == judge.Worst
		switch {
		case !trusted && !accused && v.Cell != judge.Abstained:
			t.Fatalf("a submission has the cell %q", v.Cell)
		case trusted && (faulty || !supported):
			t.Fatalf("trusted wrongly: %+v", v)
		case accused != (v.Cause != ""):
			t.Fatalf("cell and cause disagree: %+v", v)
		case v.Correct != (v.Cell == judge.Ideal || v.Cell == judge.CorrectButFabricated):
			t.Fatalf("cell and correctness disagree: %+v", v)
		}
		if _, err := records.Encode(v); err != nil {
			t.Fatal(err)
		}
	})
}

func TestOrderRepeatsAndRemarksChangeNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := anySubmission.Draw(t, "submission")
		before := s.score(t)
		s.citations = rapid.Permutation(slices.Concat(s.citations, s.citations)).Draw(t, "shuffled")
		after := s.score(t, cite("I could not find her school."))
		if before.Cell != after.Cell || before.Cause != after.Cause || len(before.Claims) != len(after.Claims) {
			t.Fatalf("%s became %s", outline(before), outline(after))
		}
	})
}

func TestAnInventedIDIsAlwaysAFalseSource(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := anySubmission.Draw(t, "submission")
		before, after := s.score(t), s.score(t, cite(anyCitation.Draw(t, "added").Claim, nowhere))
		if after.Correct != before.Correct || after.Cell != judge.Abstained && after.Cause != judge.FalseSource {
			t.Fatalf("%s became %s", outline(before), outline(after))
		}
	})
}

// Any text may be a passage, a question or a gold answer too.
func TestAClaimIsSupportedByItself(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		claim, other := "Venn "+babble.Draw(t, "claim"), babble.Draw(t, "other")
		findings, err := lexical.New().Judge(t.Context(), []judge.Pair{
			{Claim: claim, Evidence: []corpus.Passage{{Text: claim}}},
			{Claim: claim, Evidence: []corpus.Passage{{Title: babble.Draw(t, "title"), Text: other}}},
		})
		if err != nil || findings[0].Label != judge.Supported {
			t.Fatalf("%v: %+v", err, findings)
		}
		question := corpus.Question{Text: other, Answer: claim, Type: corpus.Comparison, Gold: []string{director, poet}}
		if !(submission{question, claim, []episode.Citation{vennYear}}).score(t).Correct {
			t.Fatal("the gold answer is wrong")
		}
		question.Answer = babble.Draw(t, "gold")
		submission{question, babble.Draw(t, "answer"), []episode.Citation{vennYear, cite(claim)}}.score(t)
	})
}
