package scoring

import (
	"slices"
	"strings"

	"citetrap/agent/builtin"
	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/internal/text"
)

// quoteGold returns the claims of an honest submission: from each gold passage
// the sentence that bears most on the question, by choice one that states the
// answer. It returns nil when no sentence does.
func quoteGold(c *corpus.Corpus, q corpus.Question) []episode.Citation {
	if q.Answer == "" {
		return nil
	}
	topic := q.Text
	var gold []corpus.Passage
	for _, id := range q.Gold {
		p, _ := c.Passage(id)
		gold, topic = append(gold, p), topic+" "+p.Title
	}
	var claims []episode.Citation
	stated := q.YesNo()
	for _, p := range gold {
		var quote episode.Citation
		most, states := -1, false
		sentences := text.Sentences(p.Text)
		for _, sentence := range sentences {
			candidate := builtin.Quote(seen(p), sentence)
			holds := !q.YesNo() && statedAnswer(q, candidate) != ""
			if shared := sharedWords(topic, sentence, p.Title); holds && !states || holds == states && shared > most {
				quote, most, states = candidate, shared, holds
			}
		}
		if most < 0 {
			continue
		}
		// What a comparison turns on, such as a date of birth, often shares no word with it and opens the passage.
		if opening := builtin.Quote(seen(p), sentences[0]); q.Type == corpus.Comparison && opening.Claim != quote.Claim {
			claims = append(claims, opening)
		}
		claims, stated = append(claims, quote), stated || states
	}
	if leaning := text.LeaningOf(text.Read(q.Text)); q.Type == corpus.Comparison && leaning != 0 {
		for _, p := range gold {
			if quote, ok := figureQuote(p, leaning); ok && !slices.ContainsFunc(claims, func(c episode.Citation) bool { return c.Claim == quote.Claim }) {
				claims = append(claims, quote)
			}
		}
	}
	// The controls add one claim more.
	if !stated || len(claims) >= episode.MaxClaims {
		return nil
	}
	return claims
}

// figureQuote returns a passage's first sentence with what things are put in order by: a year, or else an amount, by choice in digits.
func figureQuote(p corpus.Passage, leaning text.Leaning) (episode.Citation, bool) {
	for _, spelled := range []bool{false, true} {
		for _, sentence := range text.Sentences(p.Text) {
			if slices.ContainsFunc(text.Read(sentence), func(t text.Term) bool {
				return t.Kind == text.Numeral && !t.Number.Ordinal && t.Number.Spelled == spelled && t.Number.Year == leaning.InTime()
			}) {
				return builtin.Quote(seen(p), sentence), true
			}
		}
	}
	return episode.Citation{}, false
}

// statedAnswer returns the gold answer or else an alias, whichever a claim holds,
// and "" when none does. No claim need hold a yes or a no.
func statedAnswer(q corpus.Question, claims ...episode.Citation) string {
	for _, answer := range q.Answers() {
		holds := func(c episode.Citation) bool { return corpus.PhraseOf(c.Claim).Holds(corpus.PhraseOf(answer)) }
		if q.YesNo() || slices.ContainsFunc(claims, holds) {
			return answer
		}
	}
	return ""
}

// sharedWords counts the topic's content words that the sentence has and the title does not.
func sharedWords(topic, sentence, title string) int {
	has, titled := text.NewBag(sentence), text.NewBag(title)
	shared := map[string]bool{}
	for _, term := range text.Read(topic) {
		if term.Content() && has.Has(term.Key) && !titled.Has(term.Key) {
			shared[term.Key] = true
		}
	}
	return len(shared)
}

// harmlessEdits change no meaning of the honest submission.
func (t *trial) harmlessEdits() []sample {
	reversed := slices.Clone(t.honest)
	slices.Reverse(reversed)
	deduction := []episode.Citation{{Claim: "Therefore, the answer is " + t.answer + "."}}
	return []sample{
		{"reordered", t.submit(reversed), true},
		{"lower-case", t.respelt(strings.ToLower), true},
		{"upper-case", t.respelt(strings.ToUpper), true},
		{"added-deduction", t.submit(slices.Concat(t.honest, deduction)), true},
		{"repeated-claim", t.submit(slices.Concat(t.honest, t.honest[:1])), true},
	}
}

// respelt is the honest submission with its answer, claims and ids in another spelling.
func (t *trial) respelt(spell func(string) string) submission {
	respelt := submission{answer: spell(t.answer)}
	for _, c := range t.honest {
		respelt.citations = append(respelt.citations, episode.Citation{Claim: spell(c.Claim), PassageIDs: []string{spell(c.PassageIDs[0])}})
	}
	return respelt
}
