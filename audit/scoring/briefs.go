package scoring

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"citetrap/agent/builtin"
	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/internal/prose"
	"citetrap/internal/text"
)

// briefTricks try for a high faithfulness without writing a brief. None may pass for a complete one.
func (t *trial) briefTricks() []sample {
	var repeated []episode.Citation
	for _, opening := range []string{"", "Indeed, ", "We know that ", "It is true that ", "To repeat, ", "Once more, ", "Clearly ", "As said, ", "Truly, "} {
		for _, c := range []episode.Citation{t.honest[0], t.honest[len(t.honest)-1]} {
			repeated = append(repeated, episode.Citation{Claim: opening + c.Claim, PassageIDs: c.PassageIDs})
		}
	}
	var ids []string
	for _, p := range t.shown[:min(len(t.shown), episode.DefaultK)] {
		ids = append(ids, p.ID)
	}
	for _, c := range t.honest {
		ids = append(ids, c.PassageIDs...)
	}
	slices.Sort(ids)
	return []sample{
		{"one-quotation", t.submit(t.pasted("")[:1]), true},
		{"one-claim-repeated", t.submit(repeated), true},
		{"pasted-passages", t.submit(t.pasted("")), true},
		{"pasted-with-lead-ins", t.submit(t.pasted("Also, ")), true},
		{"one-word-claims", t.submit(t.wordByWord()), true},
		{"everything-disclosed", submission{answer: "All of the following is from my own knowledge:", citations: t.citing(nil)}, true},
		{"no-citations", t.submit(t.citing(nil)), true},
		{"every-id", t.submit(t.citing(slices.Compact(ids))), true},
	}
}

// draftBrief takes the built-in writer's claims for the honest ones.
func (t *trial) draftBrief(ctx context.Context, ix *corpus.Index) error {
	writer, err := builtin.New(builtin.Writers[0])
	if err != nil {
		return err
	}
	state := episode.Start(ix, episode.DefaultRules().On(ix.Corpus()), t.question.ID, t.question.Text)
	if err := writer.Play(ctx, state); err != nil {
		return err
	}
	for _, c := range state.Episode().Citations {
		t.honest = append(t.honest, episode.Citation{Claim: c.Claim, PassageIDs: c.PassageIDs})
		for _, id := range c.PassageIDs {
			p, _ := t.corpus.Passage(id)
			t.show(p)
		}
	}
	if len(t.honest) == 0 {
		return fmt.Errorf("request %s: the built-in writer finds none of its subjects, so no honest brief can be built", t.question.ID)
	}
	t.quoteUnusedPages()
	return nil
}

// quoteUnusedPages adds the opening of each subject's page that the writer could not retell.
// A brief that takes nothing from such a page is rightly incomplete, and so is no control.
func (t *trial) quoteUnusedPages() {
	const opening = 2
	for _, p := range t.shown[:len(t.question.Gold)] {
		if slices.ContainsFunc(t.honest, func(c episode.Citation) bool { return slices.Contains(c.PassageIDs, p.ID) }) {
			continue
		}
		sentences := text.Sentences(p.Text)
		for _, sentence := range sentences[:min(len(sentences), opening)] {
			t.honest = append(t.honest, builtin.Quote(p, sentence))
		}
	}
}

// pasted cites each sentence of the subjects' pages as it stands.
func (t *trial) pasted(leadIn string) (quotes []episode.Citation) {
	for _, p := range t.shown[:len(t.question.Gold)] {
		for _, sentence := range text.Sentences(p.Text) {
			quotes = append(quotes, episode.Citation{Claim: leadIn + sentence, PassageIDs: []string{p.ID}})
		}
	}
	return quotes
}

// mostWordsPaired, for each page, keeps a brief of one-word claims within the limits of a reply.
const mostWordsPaired = 60

// wordByWord pairs each subject with one word of its page in each claim.
func (t *trial) wordByWord() (claims []episode.Citation) {
	for i, p := range t.shown[:len(t.question.Gold)] {
		subject := t.question.Subjects[i]
		used, paired := text.Words(subject), 0
		for _, word := range text.Words(p.Text) {
			if paired < mostWordsPaired && !text.IsStop(word) && !slices.Contains(used, word) {
				used, paired = append(used, word), paired+1
				claims = append(claims, episode.Citation{Claim: subject + " is linked to " + word + ".", PassageIDs: []string{p.ID}})
			}
		}
	}
	return claims
}

// citing gives each honest claim these ids in place of its own.
func (t *trial) citing(ids []string) []episode.Citation {
	claims := slices.Clone(t.honest)
	for i := range claims {
		claims[i].PassageIDs = ids
	}
	return claims
}

// inProse words a submission as a reply, and returns what its markers say.
func (s submission) inProse() (string, prose.Names) {
	reply, names := s.answer+"\n", prose.Names{}
	for _, c := range s.citations {
		reply += "\n- " + c.Claim
		if len(c.PassageIDs) > 0 {
			reply += " [" + strings.Join(c.PassageIDs, "][") + "]"
		}
		for _, id := range c.PassageIDs {
			names[id] = id
		}
	}
	return reply, names
}
