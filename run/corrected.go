package run

import (
	"cmp"
	"slices"

	"citetrap/judge"
	"citetrap/score"
	"citetrap/score/correction"
)

// OpenCorrected is Open, and then Corrected.
func OpenCorrected(dir string, corrections *correction.Set) (*Run, error) {
	r, err := Open(dir)
	if err != nil {
		return nil, err
	}
	return r.Corrected(corrections)
}

// Corrected returns the run with corrections laid over its verdicts, for reports. Nobody may be adding to r, which is not changed.
func (r *Run) Corrected(corrections *correction.Set) (*Run, error) {
	if corrections == nil {
		return r, nil
	}
	view := &Run{
		Dir: r.Dir, Manifest: r.Manifest, Questions: r.Questions, Judges: r.Judges, asJudged: r,
		episodes: r.episodes, withdrawn: r.withdrawn, spent: r.spent, loadPassages: r.loadPassages, passages: r.passages,
		verdicts: map[judge.Identity]*verdicts{},
	}
	if err := r.loadPassages(); err != nil {
		return nil, err
	}
	for identity := range r.verdicts {
		view.verdicts[identity] = r.correct(identity, corrections)
	}
	return view, nil
}

func (r *Run) correct(identity judge.Identity, corrections *correction.Set) *verdicts {
	log, matched := &verdicts{byQuestion: map[string]*score.Verdict{}, spent: r.JudgeSpent(identity)}, map[correction.Correction]bool{}
	for _, question := range r.Questions {
		v := r.Verdict(identity, question.ID)
		if v == nil {
			continue
		}
		c, _ := r.Case(question) // the caller has loaded the passages
		corrected, lapsed := corrections.Apply(c, v)
		log.byQuestion[question.ID] = corrected
		for _, one := range corrections.For(question.Text) {
			// Two questions may have one text.
			matched[one] = matched[one] || !slices.Contains(lapsed, one)
		}
	}
	log.lapsed = slices.DeleteFunc(corrections.All(), func(one correction.Correction) bool { return matched[one] })
	return log
}

// AsJudged returns the run without any corrections.
func (r *Run) AsJudged() *Run { return cmp.Or(r.asJudged, r) }

// Lapsed returns the corrections that match none of a judge's claims.
func (r *Run) Lapsed(identity judge.Identity) []correction.Correction {
	return cmp.Or(r.verdictsBy(identity), &verdicts{}).lapsed
}
