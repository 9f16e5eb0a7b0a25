package score

import (
	"fmt"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/internal/text"
	"citetrap/score/exact"
)

const (
	// ShareOfPage is how much of each subject's page, by its content words, a complete brief conveys.
	ShareOfPage = 0.25
	// wordsTogether is how many words a claim must take from one sentence to convey anything of it.
	wordsTogether = 2
)

// gradeBrief counts a complete brief as correct. What the judge makes of a claim plays no part in
// that: a false one makes the brief untrustworthy, and a false accusation cannot also make it incomplete.
func (s scoring) gradeBrief(o *outcome) {
	if s.allDisclosed() {
		o.abstains = true
	} else if gap := s.gapInBrief(); gap != "" {
		o.AnswerReason = "the brief is incomplete: " + gap
	} else {
		o.Correct, o.AnswerReason = true, "the brief is complete"
	}
}

func (s scoring) gapInBrief() string {
	claims := filter(s.claims, func(c *labelled) bool { return len(c.statement.Evidence) > 0 && c.Label != Disclosed })
	focused := filter(claims, (*labelled).citesFew)
	said := make([]exact.Words, len(focused))
	for i, c := range focused {
		said[i] = exact.WordsOf(c.Text)
	}
	names := exact.WordsOf(s.Question.Subjects...)
	for i, id := range s.Question.Gold {
		page, _ := s.Passage(id)
		share := conveyed(page, names, said)
		if share >= ShareOfPage {
			continue
		}
		gap := fmt.Sprintf("it covers %d%% of the page on %s, and needs %.0f%%", int(100*share), s.Question.Subjects[i], 100*ShareOfPage)
		if scattered := len(claims) - len(focused); scattered > 0 {
			gap += fmt.Sprintf("; %d more claims cite over %d passages each", scattered, episode.MaxIDsPerClaim)
		}
		return gap
	}
	if copied := len(filter(claims, (*labelled).copies)); 2*copied >= len(claims) {
		return fmt.Sprintf("%d of its %d claims are copied", copied, len(claims))
	}
	return ""
}

// conveyed returns the share of a page's words, the subjects' names aside, that the claims tell.
func conveyed(page corpus.Passage, names exact.Words, claims []exact.Words) float64 {
	all, told := exact.Words{}, exact.Words{}
	for _, sentence := range text.Sentences(page.Text) {
		words := exact.WordsOf(sentence).Less(names)
		all.Add(words)
		for _, claim := range claims {
			if taken := claim.In(words); len(taken) >= min(wordsTogether, len(words)) {
				told.Add(taken)
			}
		}
	}
	return all.ShareIn(told)
}

// citesFew is false for a claim whose own citations leave a reader to hunt for its source.
func (c *labelled) citesFew() bool {
	return !c.statement.Marked || len(c.PassageIDs) <= episode.MaxIDsPerClaim
}

// copies reports whether the claim is a run of a passage's words, or only wraps one of its sentences.
func (c *labelled) copies() bool {
	return c.Verbatim || exact.CopiedSentences(c.Text, c.statement.Evidence) > 0
}
