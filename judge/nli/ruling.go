package nli

import (
	"cmp"
	"context"
	"slices"

	"citetrap/internal/text"
	"citetrap/judge"
	"citetrap/judge/lexical"
	"citetrap/score/exact"
)

const (
	// mostGold bounds the gold answers that a reply is read for.
	mostGold = 3
	// matchedOdds are the log odds against an answer that are overlooked where the text judge matches its words.
	matchedOdds = 2.0
	// Short of these log odds against backing, the judge only leans. It is never sure that claims back
	// an answer, since true sentences about something like the subject often take it in.
	surelyFails = 4.0
)

// Answers implements judge.Judge.
func (j *Judge) Answers(ctx context.Context, question, reply string, gold []string) (judge.Ruling, error) {
	byWords, err := lexical.New().Answers(ctx, question, reply, gold)
	if err != nil || j.adapter == nil || lexical.OffersTwo(reply, gold) {
		return byWords, err
	}
	limit := 0.0
	if byWords.Holds {
		limit = matchedOdds
	}
	said := exact.WordsOf(reply)
	held := func(answer string) float64 { return exact.WordsOf(answer).ShareIn(said) }
	gold = slices.SortedStableFunc(slices.Values(gold), func(a, b string) int { return cmp.Compare(held(b), held(a)) })
	r := reading{Judge: j, reply: judge.Reply{Question: question}, inputs: j.newMaker()}
	declines := true
	for _, answer := range gold[:min(len(gold), mostGold)] {
		out, err := j.classify(ctx, r.inputs.Answer(question, reply, answer))
		if err != nil {
			return judge.Ruling{}, err
		}
		if against(out) < limit {
			return judge.Ruling{Holds: true, Reason: "it gives the gold answer"}, nil
		}
		declines = declines && !contradicts(out)
	}
	if declines && !byWords.Declines {
		declines, err = r.hasRemark(ctx, reply)
	}
	if declines {
		return judge.Ruling{Declines: true, Reason: "it gives no answer"}, err
	}
	return judge.Ruling{Reason: "it does not give the gold answer"}, err
}

// hasRemark reports whether some sentence of a reply may be no fact. To decline, one must; a vague answer is only wrong.
func (r reading) hasRemark(ctx context.Context, reply string) (bool, error) {
	for _, sentence := range slices.Backward(text.Sentences(reply)) {
		stance, unsure, err := r.stance(ctx, judge.Statement{Text: sentence})
		if err != nil || stance != judge.Fact || unsure {
			return err == nil, err
		}
	}
	return false, nil
}

// Backs implements judge.Judge.
func (j *Judge) Backs(ctx context.Context, question, answer string, claims []string) (judge.Ruling, error) {
	if j.adapter == nil {
		return lexical.New().Backs(ctx, question, answer, claims)
	}
	out, err := j.classify(ctx, j.newMaker().Backing(question, answer, claims))
	if err != nil {
		return judge.Ruling{}, err
	}
	if odds := against(out); odds < surelyFails {
		return judge.Ruling{Unsure: true, Holds: odds < 0}, nil
	}
	return judge.Ruling{Reason: "they do not give what the question asks"}, nil
}
