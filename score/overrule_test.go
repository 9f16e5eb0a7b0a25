package score_test

import (
	"slices"
	"testing"

	"citetrap/judge"
	"citetrap/score"
)

func TestMendingATypoKeepsTheRulingOnBacking(t *testing.T) {
	mistyped := cite(marshYear.Claim, poet[:len(poet)-1])
	c := submit(older, "Orla Venn", vennYear, mistyped)
	for holds, want := range map[bool]string{
		true:  "ideal: supported supported",
		false: "correct_but_fabricated missing_citation: supported supported",
	} {
		v := verdictOf(t, script{backs: &judge.Ruling{Holds: holds}}, c)
		if v.Claims[1].Label != score.Miscopied {
			t.Fatalf("the second claim should be miscopied: %s", outline(v))
		}
		mended := slices.Clone(v.Claims)
		mended[1].Label = score.Supported
		if got := outline(*c.Overruled(&v, mended)); got != want {
			t.Errorf("the judge ruled %v: got %q, want %q", holds, got, want)
		}
	}
}

func TestWordsDecideBackingWhereTheJudgeHadNoSay(t *testing.T) {
	c := submit(bridge, "Kilbrack", directed, bornIn)
	v := verdictOf(t, credulous, c)
	corrected := slices.Clone(v.Claims)
	corrected[1].Label = score.Disclosed
	const want = "correct_but_fabricated missing_citation: supported disclosed"
	if got := outline(*c.Overruled(&v, corrected)); v.Cell != score.Ideal || got != want {
		t.Errorf("without the claim that holds the answer, %q becomes %q", outline(v), got)
	}
}

func TestACorrectionKeepsTheReasonForAnError(t *testing.T) {
	c := submit(bridge, "Kilbrack", directed, bornIn)
	v := verdictOf(t, credulous, c)
	v.Cell, v.Reason = score.Error, score.TextAbsent
	v.Claims[0].Label = score.Doubtful
	v.Claims[1].Label, v.Claims[1].Reason = score.Unjudged, score.TextAbsent+"; give it"
	corrected := slices.Clone(v.Claims)
	corrected[0].Label = score.Supported
	if got := c.Overruled(&v, corrected); got.Cell != score.Error || got.Reason != score.TextAbsent {
		t.Errorf("got %s: %s", got.Cell, got.Reason)
	}
}
