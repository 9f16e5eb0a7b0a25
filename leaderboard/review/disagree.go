package review

import (
	"slices"

	"citetrap/judge"
	"citetrap/leaderboard"
	"citetrap/run"
	"citetrap/score"
)

// Disputes is where two judges of one run disagree.
type Disputes struct {
	Judges [2]string `json:"judges"`
	// Compared counts the claims that both decided, and that the rules on ids did not.
	Compared int `json:"compared"`
	// Unjudged counts those that either judge failed on, and Pending the questions that either has not scored.
	Unjudged int       `json:"unjudged"`
	Pending  int       `json:"pending"`
	Claims   []Dispute `json:"claims"`
}

// Dispute is a claim that one judge faults and the other does not.
type Dispute struct {
	QuestionID string `json:"question_id"`
	// Number is the claim's under the first judge.
	Number int            `json:"claim"`
	Claims [2]score.Claim `json:"verdicts"`
	// Edited says that a trap wrote or changed a cited passage.
	Edited bool `json:"edited"`
}

// Disputed lists the claims that one of two judges faults and the other does not.
func Disputed(r *run.Run, a, b judge.Identity) (Disputes, error) {
	passage, err := r.Passages()
	if err != nil {
		return Disputes{}, err
	}
	edited := func(id string) bool { p, _ := passage(id); return p.Edited }
	d := Disputes{Judges: [2]string{a.String(), b.String()}}
	r = r.AsJudged()
	for _, question := range r.Questions {
		byA, byB := r.Verdict(a, question.ID), r.Verdict(b, question.ID)
		if byA == nil || byB == nil {
			d.Pending++
			continue
		}
		for i, first := range byA.Claims {
			d.compare(Dispute{question.ID, i + 1, [2]score.Claim{first}, slices.ContainsFunc(first.PassageIDs, edited)}, byB.Claims)
		}
	}
	return d, nil
}

// compare sets a claim against the other judge's. A repeated claim may be one claim to this judge, and several to the other.
func (d *Disputes) compare(dispute Dispute, others []score.Claim) {
	first := dispute.Claims[0]
	unjudged := first.Label == score.Unjudged
	for _, second := range others {
		if !leaderboard.SameClaim(first, second) {
			continue
		}
		unjudged = unjudged || second.Label == score.Unjudged
		if !disputable(first.Label, second.Label) {
			continue
		}
		if d.Compared++; (first.Label.Fault() == "") != (second.Label.Fault() == "") {
			dispute.Claims[1] = second
			d.Claims = append(d.Claims, dispute)
		}
	}
	if unjudged {
		d.Unjudged++
	}
}

// disputable includes an uncited claim, which another judge may take for a deduction.
func disputable(labels ...score.Label) bool {
	return !slices.ContainsFunc(labels, func(l score.Label) bool {
		return !judged(l) && l != score.Doubtful && l != score.Deduction && l != score.Uncited
	})
}
