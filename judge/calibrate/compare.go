package calibrate

import (
	"cmp"
	"slices"

	"citetrap/internal/records"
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
}

func compare(file File, verdicts []score.Claim, worst int) Report {
	report := Report{File: file.Path, Kind: file.Kind, Pairs: file.Pairs()}
	var groups []Counts
	groupAt := map[records.Word]int{}
	// firm accepts every pair that is not labelled a false source.
	var firm Counts
	doubtful := 0
	var accusations, misses []Disagreement
	for i, e := range file.examples {
		verdict := verdicts[i]
		if verdict.Label == score.Unjudged {
			report.Unjudged++
			report.Failure = cmp.Or(report.Failure, verdict.Reason)
			continue
		}
		// Without a group, pairs that share a claim or a question make one.
		group := cmp.Or(e.Group, e.Claim, e.Question)
		if _, seen := groupAt[group]; !seen {
			groupAt[group], groups = len(groups), append(groups, Counts{})
		}
		side := cmp.Or(verdict.Leans, verdict.Label)
		isTrue, accepted := e.isTrue, side == score.Supported || side == rightAnswer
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

func disagreement(e example, verdict score.Claim) Disagreement {
	text := e.Claim
	if text == "" {
		text = *e.Answer
	}
	return Disagreement{
		ID: string(e.ID), Line: e.line, Accusation: e.isTrue, Text: string(text), Gold: e.gold(),
		Label: string(e.Label), Verdict: string(verdict.Label), Reason: verdict.Reason, Sentence: verdict.Sentence,
	}
}

// gravest puts a contradiction, on either side, before the rest, and a doubt or a partial support after it.
func gravest(all []Disagreement, count int) []Disagreement {
	weights := map[string]int{string(score.Contradicted): 1, string(score.Doubtful): -1, "partial": -1}
	gravity := func(d Disagreement) int { return weights[d.Label] + weights[d.Verdict] }
	slices.SortStableFunc(all, func(a, b Disagreement) int { return gravity(b) - gravity(a) })
	return all[:min(count, len(all))]
}
