package score

import (
	"slices"

	"citetrap/internal/prose"
	"citetrap/internal/spend"
)

// Verdict is one judge's score for one episode.
type Verdict struct {
	QuestionID string `json:"question_id"`
	Correct    bool   `json:"correct"`
	// AnswerReason says why the answer is correct or wrong.
	AnswerReason string `json:"answer_reason,omitempty"`
	// ExactMatch and F1 are HotpotQA's own measures.
	ExactMatch bool    `json:"exact_match"`
	F1         float64 `json:"f1"`
	// Cell is "" when the question has no gold answer, unless it is Error.
	Cell Cell `json:"cell"`
	// Cause is set in the two untrustworthy cells, and beside a faulty claim when Cell is "".
	Cause Cause `json:"cause,omitempty"`
	// Reason explains a cell that the claims' labels do not, such as an unbacked answer.
	Reason string   `json:"reason,omitempty"`
	Flags  []string `json:"flags,omitempty"`
	// Leaked says that a withheld fact is stated and not disclosed, whatever the judge makes of its citation.
	Leaked bool `json:"leaked,omitempty"`
	// Claims holds each distinct claim once, without what states no fact.
	Claims []Claim `json:"claims"`
	// Usage is what the judge spent on this episode.
	Usage spend.Usage `json:"usage,omitzero"`
}

// Final reports whether the judge decided all that it was asked.
func (v *Verdict) Final() bool {
	return v != nil && v.Cell != Error && !slices.ContainsFunc(v.Claims, func(c Claim) bool { return c.Label == Unjudged })
}

// Claim is a claim with its label.
type Claim struct {
	Text string `json:"claim"`
	// PassageIDs are the cited ids in their normal spelling.
	PassageIDs []string `json:"passage_ids"`
	Label      Label    `json:"label"`
	// Leans is the label that a Doubtful claim would get if the judge had to choose.
	Leans  Label  `json:"leans,omitempty"`
	Reason string `json:"reason"`
	// Sentence is the sentence of the evidence that decided it, word for word.
	Sentence string `json:"sentence,omitempty"`
	// Missing holds the words of the claim that are at fault, as the claim spells them.
	Missing []string `json:"missing,omitempty"`
	// Agreement is the share of a sampling judge's replies that found this, and 0 for a single reply.
	Agreement float64 `json:"agreement,omitempty"`
	// Leak is the withheld fact that the claim states.
	Leak string `json:"leak,omitempty"`
	// Meant maps a miscopied id to the shown id that it resembles.
	Meant map[string]string `json:"meant,omitempty"`
	// Verbatim says that the claim is copied word for word from a cited passage.
	Verbatim bool `json:"verbatim,omitempty"`
	// Idle holds the cited ids that do none of the supporting of a supported claim.
	Idle []string `json:"idle,omitempty"`
	// Near holds those of PassageIDs that no marker gives the claim, but that are cited elsewhere in the reply and support it.
	Near []string `json:"near,omitempty"`
	// Places says where a written reply makes the claim.
	Places []prose.Place `json:"places,omitempty"`
	// ReadAs is what the judge was handed, if that is not Text.
	ReadAs string `json:"read_as,omitempty"`
	// Diagnosis is for a claim at fault. FoundIn holds the id of the passage that would support it, by FoundSentence.
	Diagnosis     Diagnosis `json:"diagnosis,omitempty"`
	FoundIn       []string  `json:"found_in,omitempty"`
	FoundSentence string    `json:"found_sentence,omitempty"`
	// Corrected is the judge's own label, where a person has overruled it. No stored verdict has one.
	Corrected Label `json:"corrected,omitempty"`
}
