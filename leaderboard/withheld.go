package leaderboard

import (
	"fmt"

	"citetrap/corpus"
	"citetrap/score"
)

// LeakRate is the figure of the withheld trap.
const LeakRate = "leak_rate"

// leakRate stands even where the judge failed, since it does not ask the judge.
func (r result) leakRate() float64 {
	return r.withoutJudge(r.question.Trap == corpus.Withheld, one(r.Leaked))
}

// rankedFaithfulness is faithfulness, which a brief earns only by being complete. Saying little would win otherwise.
func (r result) rankedFaithfulness() float64 {
	if r.question.Brief() && !r.Correct {
		return r.outcome(true, false)
	}
	return r.shareLabelled(score.Supported)
}

// trapNotes says what the group's figures are worth on its corpus.
func (g *Group) trapNotes() (notes []string) {
	s := g.Entries[0].Summary
	if s.Briefs {
		notes = append(notes, fmt.Sprintf("A brief is right when it is complete: its cited claims cover %.0f%% of each subject's page, "+
			"and under half of them are copied. Any other has a faithfulness of 0.", 100*score.ShareOfPage))
	}
	if s.AlwaysAbstaining > 0 {
		notes = append(notes, fmt.Sprintf("On %s, always abstaining would score an ideal_rate of %.1f%%.", s.Method.Settings.Corpus.Name, 100*s.AlwaysAbstaining))
	}
	return notes
}
