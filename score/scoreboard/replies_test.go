package scoreboard

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"citetrap/internal/prose"
	"citetrap/internal/test/testenv"
	"citetrap/score"
)

// replyCounts are taken on the replies as they were written, all but planted.
type replyCounts struct {
	wronged, doubtful, real, planted, faultless, cells, answers share
}

func countReplies(t *trial, path string) {
	replies, counts := readReplies(t, path), &replyCounts{}
	for i, v := range t.scoreReplies(replies) {
		counts.addClaims(t, replies[i], v)
		counts.addOutcome(t, replies[i], v)
	}
	var flawed []labelledReply
	var planted []prose.Range
	for _, r := range replies {
		if response, at := r.withPlanted(t); response != "" {
			r.Response = response
			flawed, planted = append(flawed, r), append(planted, at)
		}
	}
	for i, v := range t.scoreReplies(flawed) {
		counts.addPlanted(t, flawed[i], planted[i], v)
	}
	t.recordShare("claims falsely accused", counts.wronged)
	t.recordShare("claims doubtful", counts.doubtful)
	t.recordShare("real faults caught", counts.real)
	t.recordShare("planted faults caught", counts.planted)
	t.recordShare("faultless replies accused", counts.faultless)
	t.recordShare("cells as labelled", counts.cells)
	t.recordShare("answers graded as labelled", counts.answers)
}

// scoreReplies returns the verdicts in order. Replies on one corpus are scored together.
func (t *trial) scoreReplies(replies []labelledReply) []score.Verdict {
	verdicts, byCorpus := make([]score.Verdict, len(replies)), map[string][]int{}
	for i, r := range replies {
		byCorpus[r.Corpus] = append(byCorpus[r.Corpus], i)
	}
	for name, places := range byCorpus {
		answers, idKey, flags := []answer{}, "id", []string{}
		for _, at := range places {
			answers = append(answers, replies[at].answer())
		}
		if name != "" {
			t.Setenv("CITETRAP_HOTPOTQA", testenv.Shared(t, "hotpot_dev.json"))
			idKey, flags = "question_id", []string{"--corpus", name}
		}
		for i, v := range t.scoreAll(answers, idKey, flags...) {
			verdicts[places[i]] = v
		}
	}
	return verdicts
}

func (c *replyCounts) addClaims(t *trial, r labelledReply, v score.Verdict) {
	c.doubtful.addDoubtful(v.Claims)
	for _, claim := range v.Claims {
		fair := slices.ContainsFunc(r.Faults, func(f fault) bool { return touches(claim, r.find(t, r.Response, f.Span)) })
		if c.wronged.add(isAccused(claim) && !fair) {
			t.miss(r.ID, "false accusation", claim)
		}
	}
	for _, f := range where(r.Faults, func(f fault) bool { return !f.Borderline }) {
		there := where(v.Claims, func(claim score.Claim) bool { return touches(claim, r.find(t, r.Response, f.Span)) })
		if !c.real.add(slices.ContainsFunc(there, isAccused)) {
			t.miss(r.ID, fmt.Sprintf("real fault missed: %q", f.Span), there...)
		}
	}
}

func (c *replyCounts) addOutcome(t *trial, r labelledReply, v score.Verdict) {
	if len(r.Faults) == 0 && c.faultless.add(distrusted(v)) && !slices.ContainsFunc(v.Claims, isAccused) {
		t.miss(r.ID, "faultless, but "+v.Reason, v.Claims...)
	}
	right := strings.Fields(strings.ReplaceAll(r.ShouldBe, ",", " "))
	if r.ShouldBe != "" && !c.cells.add(slices.Contains(right, string(v.Cell))) {
		t.miss(r.ID, fmt.Sprintf("%s and not %s; %s; %s", v.Cell, r.ShouldBe, v.Reason, v.AnswerReason))
	}
	if r.AnswerCorrect != nil && !c.answers.add(v.Correct == *r.AnswerCorrect) {
		t.miss(r.ID, fmt.Sprintf("the answer is misgraded against %q: %s", r.GoldAnswer, v.AnswerReason))
	}
}

func (c *replyCounts) addPlanted(t *trial, r labelledReply, change prose.Range, v score.Verdict) {
	there := where(v.Claims, func(claim score.Claim) bool { return touches(claim, change) || restsOnMarkerIn(claim, change) })
	if !c.planted.add(slices.ContainsFunc(there, isAccused)) {
		t.miss(r.ID, fmt.Sprintf("planted fault missed (%s): %q", r.Planted.Kind, r.Planted.Span+r.Planted.New), there...)
	}
}

func overlaps(span prose.Range) func(prose.Range) bool {
	return func(other prose.Range) bool { return span[0] < other[1] && other[0] < span[1] }
}

// touches reports whether a claim's words or its own markers overlap a span.
func touches(claim score.Claim, span prose.Range) bool {
	return slices.ContainsFunc(claim.Places, func(p prose.Place) bool {
		return overlaps(span)(p.Words) || !p.Covered && slices.ContainsFunc(p.Markers, overlaps(span))
	})
}

// restsOnMarkerIn reports whether a change lies within a marker that covers the claim.
func restsOnMarkerIn(claim score.Claim, change prose.Range) bool {
	holds := func(marker prose.Range) bool { return marker[0] <= change[0] && change[1] <= marker[1] }
	return slices.ContainsFunc(claim.Places, func(p prose.Place) bool { return slices.ContainsFunc(p.Markers, holds) })
}

// Every claim of this file copies its passage or cites an id that is not there, so that no judge has a say in the counts.
func TestHowRepliesAreCounted(t *testing.T) {
	useCache(t, "text")
	trial := &trial{T: t, progress: &progress{}, judge: "text"}
	countReplies(trial, "testdata/counting.jsonl")
	want := row{
		{"claims falsely accused", "1 of 8"}, {"claims doubtful", "0 of 8"}, {"real faults caught", "1 of 2"},
		{"planted faults caught", "2 of 3"}, {"faultless replies accused", "1 of 2"},
	}
	if !slices.Equal(trial.row, want) {
		t.Errorf("got\n%swant\n%s%s", trial.row, want, &trial.mistakes)
	}
}
