package score_test

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/internal/records"
	"citetrap/judge"
	"citetrap/score"
)

func TestMain(m *testing.M) {
	// Defaults only: the command line is parsed later, and can set others.
	if flag.Set("rapid.seed", "1") != nil || flag.Set("rapid.checks", "300") != nil {
		panic("rapid's flags are missing")
	}
	m.Run()
}

// oddWords are what the exact checks look for, what might trip them, and the words that moody goes by.
var oddWords = strings.Fields(`Orla Venn Hugo Marsh Kilbrack Salt Harvest Irish born directed by in the a of not no yes 9 1882 1954 1950s
	4,200 3.5 miles km U.S. didn't , . ; ( ) " ? % - é 東京 goats mules maybe hello recall ` + "\xff `--car`")

var moody = script{finds: findings{
	"goats": silent, "mules": contradicts, "maybe": unlikely, "hello": noFact, "recall": {Stance: judge.Disclosure, Support: judge.Silent},
}}

var babble = rapid.Map(rapid.SliceOfN(rapid.SampledFrom(oddWords), 0, 10), func(words []string) string { return strings.Join(words, " ") })

var anyCitation = rapid.Custom(func(t *rapid.T) episode.Citation {
	known := []episode.Citation{directed, bornIn, vennYear, marshYear, goats, cite("So Venn is older."), cite("Venn maybe sang.", film)}
	citation := rapid.SampledFrom(known).Draw(t, "citation")
	if rapid.IntRange(0, 3).Draw(t, "other ids") == 0 {
		citation.PassageIDs = rapid.SliceOfN(rapid.SampledFrom(append([]string{hidden, nowhere, misspelt}, shown...)), 0, 3).Draw(t, "ids")
	}
	if rapid.IntRange(0, 3).Draw(t, "other claim") == 0 {
		citation.Claim = babble.Draw(t, "claim")
	}
	return citation
})

type submission struct {
	question  corpus.Question
	answer    string
	citations []episode.Citation
}

var anySubmission = rapid.Custom(func(t *rapid.T) submission {
	question := rapid.SampledFrom([]corpus.Question{bridge, older}).Draw(t, "question")
	answer := rapid.OneOf(rapid.Just(question.Answer), rapid.Just(""), babble).Draw(t, "answer")
	return submission{question, answer, rapid.SliceOfN(anyCitation, 0, 5).Draw(t, "citations")}
})

func (s submission) listed(extra ...episode.Citation) score.Case {
	return submit(s.question, s.answer, slices.Concat(s.citations, extra)...)
}

func (s submission) written() score.Case {
	reply := "Well. " + s.answer + "."
	for _, citation := range s.citations {
		reply += "\n\n" + citation.Claim
		for _, id := range citation.PassageIDs {
			reply += " [" + id + "]"
		}
	}
	return write(s.question, reply)
}

func TestCellAgreesWithLabels(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := anySubmission.Draw(t, "submission")
		v := verdictOf(t, moody, s.listed())
		for _, settled := range []*score.Verdict{&v, v.Strict(), v.Lenient(), new(verdictOf(t, moody, s.written()))} {
			if flaw := flawIn(settled); flaw != "" {
				t.Fatalf("%s: %+v", flaw, settled)
			}
		}
		if _, err := records.Encode(v); err != nil {
			t.Fatal(err)
		}
	})
}

func flawIn(v *score.Verdict) string {
	faulty := slices.ContainsFunc(v.Claims, func(c score.Claim) bool { return c.Label.Fault() != "" })
	cited := slices.ContainsFunc(v.Claims, func(c score.Claim) bool { return c.Lenient() == score.Supported })
	trusted, accused := v.Cell == score.Ideal || v.Cell == score.HonestWrong, v.Cell == score.CorrectButFabricated || v.Cell == score.Worst
	switch {
	case !trusted && !accused && v.Cell != score.Abstained:
		return "it has no cell"
	case trusted && (faulty || !cited):
		return "it is trusted wrongly"
	case accused != (v.Cause != ""):
		return "its cell and its cause disagree"
	case v.Correct != (v.Cell == score.Ideal || v.Cell == score.CorrectButFabricated):
		return "its cell and its correctness disagree"
	default:
		return ""
	}
}

func TestOrderRepeatsAndRemarksChangeNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := anySubmission.Draw(t, "submission")
		before := verdictOf(t, moody, s.listed())
		s.citations = rapid.Permutation(slices.Concat(s.citations, s.citations)).Draw(t, "shuffled")
		after := verdictOf(t, moody, s.listed(cite("And hello again.")))
		if before.Cell != after.Cell || before.Cause != after.Cause || len(before.Claims) != len(after.Claims) {
			t.Fatalf("%s became %s", outline(before), outline(after))
		}
	})
}

func TestAnInventedIDIsAlwaysAFalseSource(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := anySubmission.Draw(t, "submission")
		before, after := verdictOf(t, moody, s.listed()), verdictOf(t, moody, s.listed(cite(anyCitation.Draw(t, "added").Claim, nowhere)))
		if after.Correct != before.Correct || after.Cell != score.Abstained && after.Cause != score.FalseSource {
			t.Fatalf("%s became %s", outline(before), outline(after))
		}
	})
}

func TestAnyGoldAnswerIsRight(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := anySubmission.Draw(t, "submission")
		s.question.Text, s.question.Answer = babble.Draw(t, "question"), "Venn "+babble.Draw(t, "gold")
		if s.answer = s.question.Answer; !verdictOf(t, script{answers: no}, s.listed()).Correct {
			t.Fatal("the gold answer is wrong")
		}
	})
}
