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
