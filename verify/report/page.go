package report

import (
	"cmp"
	"context"
	"strings"

	"citetrap/corpus"
	"citetrap/internal/document"
	"citetrap/internal/prose"
	"citetrap/internal/text"
	"citetrap/judge"
	"citetrap/score"
	"citetrap/score/exact"
	"citetrap/verify"
)

// tierOf maps the label that a claim has against a page, and says why. A gate must not
// open on shared words, so under the text judge only the page's own wording is verified.
func tierOf(c score.Claim, by judge.Kind) (Tier, string) {
	reason := strings.TrimSuffix(c.Reason, ".")
	switch {
	case c.Label == score.Supported && by == judge.Text && !quotesFromTheStart(c):
		return LowMatch, "the page has its words, but the text judge cannot confirm a paraphrase"
	case c.Label == score.Supported:
		return Verified, reason
	case c.Label.Fault() != "":
		return Unsupported, reason
	default:
		return LowMatch, reason
	}
}

// quotesFromTheStart reports whether a claim repeats a sentence from its first word, so that no "It is false that" is left out.
func quotesFromTheStart(c score.Claim) bool {
	said, sentence := exact.Spelling(strings.Trim(cmp.Or(c.ReadAs, c.Text), `"“”`)), exact.Spelling(c.Sentence)
	wholeWords := corpus.PhraseOf(sentence).Holds(corpus.PhraseOf(said))
	return wholeWords && strings.HasPrefix(sentence, said) || c.Verbatim && strings.HasPrefix(said, sentence)
}

// judgeOn labels each claim against the parts of a page that bear on it.
func judgeOn(ctx context.Context, j judge.Judge, page document.Document, citing []*Result) ([]score.Claim, error) {
	passages, err := verify.NewPassages(passagesOf(page))
	if err != nil {
		return nil, err
	}
	statements := make([]score.Statement, len(citing))
	for i, result := range citing {
		claim := prose.WithoutNotes(result.Claim)
		evidence, err := passages.For(claim, result.before)
		if err != nil {
			return nil, err
		}
		statements[i] = score.Pair(claim, evidence...)
		statements[i].Before = result.before
	}
	claims, _, err := score.Claims(ctx, j, judge.Reply{}, statements)
	return claims, err
}

func passagesOf(page document.Document) (passages []corpus.Passage) {
	for _, block := range page.Blocks {
		title := page.Title
		if block.Heading != title {
			title = strings.Trim(title+": "+block.Heading, ": ")
		}
		block.Text = prose.WithoutNotes(text.OneLine(block.Text))
		for _, piece := range (document.Document{Blocks: []document.Block{block}}).Cut(verify.PassageBytes) {
			passages = verify.Append(passages, title, piece.Text)
		}
	}
	return passages
}
