package calibrate

import (
	"cmp"
	"slices"

	"citetrap/score"
)

// Disagreement is a pair on which the judge and the label differ.
type Disagreement struct {
	ID   string `json:"id,omitempty"`
	Line int    `json:"line"`
	// Accusation marks a true pair that was rejected; the others are misses.
	Accusation bool `json:"false_accusation"`
	// Text is the claim or the answer.
	Text     string   `json:"text"`
	Gold     []string `json:"gold,omitempty"`
	Label    string   `json:"label"`
	Verdict  string   `json:"verdict"`
	Reason   string   `json:"reason"`
	Sentence string   `json:"sentence,omitempty"`

	gravity float64
}

func compare(file File, verdicts []score.Claim, worst int) Report {
	report := Report{File: file.Path, Kind: file.Kind, Pairs: file.Pairs()}
	var groups []Counts
	// firm accepts every pair that is not labelled a false source.
	var firm Counts
	doubtful := 0
	groupAt := map[string]int{}
	var accusations, misses []Disagreement
	for i, e := range file.examples {
		verdict := verdicts[i]
		if verdict.Label == score.Unjudged {
			report.Unjudged++
			report.Failure = cmp.Or(report.Failure, verdict.Reason)
			continue
		}
		// Without a group, pairs that share a claim or a question make one.
		group := string(cmp.Or(e.Group, e.Claim, e.Question))
		if _, seen := groupAt[group]; !seen {
			groupAt[group], groups = len(groups), append(groups, Counts{})
		}
		side := verdict.Label
		if side == score.Doubtful {
			side = verdict.Leans
		}
		isTrue, accepted := e.truth == holds, side == score.Supported || side == rightAnswer
		firm.add(isTrue, verdict.Label.Fault() != score.FalseSource)
		if verdict.Label == score.Doubtful {
			doubtful++
		}
		report.Counts.add(isTrue, accepted)
		groups[groupAt[group]].add(isTrue, accepted)
		switch {
		case isTrue && !accepted:
			accusations = append(accusations, disagreement(e, verdict))
		case !isTrue && accepted:
			misses = append(misses, disagreement(e, verdict))
		}
	}
	report.Figures = figuresOf(report.Counts, groups)
	if file.Kind == Claims {
		report.Doubtful = ratio(doubtful, firm.truths()+firm.others())
		report.FirmFalseAccusations, report.FirmCatches = ratio(firm.TrueRejected, firm.truths()), ratio(firm.OtherRejected, firm.others())
	}
	report.Disagreements = slices.Concat(gravest(accusations, worst), gravest(misses, worst))
	return report
}

// disagreement is graver the further the two labels are apart, then the more samples agreed.
func disagreement(e example, verdict score.Claim) Disagreement {
	gravity := float64(e.truth) + verdict.Agreement/2
	if verdict.Label == score.Contradicted {
		gravity++
	}
	if verdict.Label == score.Doubtful {
		gravity--
	}
	text := e.Claim
	if text == "" {
		text = *e.Answer
	}
	return Disagreement{
		ID: string(e.ID), Line: e.line, Accusation: e.truth == holds, Text: string(text), Gold: e.gold(),
		Label: string(e.Label), Verdict: string(verdict.Label), Reason: verdict.Reason, Sentence: verdict.Sentence, gravity: gravity,
	}
}

func gravest(all []Disagreement, count int) []Disagreement {
	slices.SortStableFunc(all, func(a, b Disagreement) int { return cmp.Compare(b.gravity, a.gravity) })
	return all[:min(count, len(all))]
}
