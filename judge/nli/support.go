package nli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"citetrap/judge"
	"citetrap/judge/nli/deberta"
	"citetrap/judge/nli/input"
)

// Limits divide the range of Suspicion, from the least. tools/train sets the default model's on examples that it was not trained on.
type Limits struct {
	// Below Sure, a short excerpt is enough.
	Sure float64 `json:"sure"`
	// From Doubt on the judge is unsure, from Lean on it leans against the statement, and from Accuse on it is sure again.
	Doubt  float64 `json:"doubt"`
	Lean   float64 `json:"lean"`
	Accuse float64 `json:"accuse"`
}

// untrainedLimits leave wide room for doubt, since a model that was trained on other text accuses many fair paraphrases.
var untrainedLimits = Limits{Sure: -3, Doubt: 0, Lean: 1, Accuse: 4}

const (
	// lackingWeight is what it adds to Suspicion if the evidence has none of a statement's words. People's ratings follow that share.
	lackingWeight = 2.5
	// A statement of fewer tokens gets less of that, since a "Yes" or a table's cell may rightly share no word.
	longStatement = 20
	// nameWeight is for a name that the evidence lacks though it has most other words, as a namesake's page does. The model
	// overlooks that. In a freer paraphrase it knows better whether the name is only another for the same thing.
	nameWeight = 3.0
)

// Suspicion is higher the less likely a statement is to be supported. It joins the log odds against the whole with those
// against its worst token, which only an adapter gives, and with what the evidence lacks of its words.
func Suspicion(out deberta.Output, lack input.Lack) float64 {
	if len(out.Faults) == 0 {
		return against(out) + lackingWeight*lack.Share
	}
	suspicion := (against(out)+float64(slices.Max(out.Faults)))/2 + lackingWeight*lack.Share*min(1, float64(len(out.Faults))/longStatement)
	if lack.Name && lack.Share <= input.ShortLacking {

		suspicion += nameWeight
	}
	return suspicion
}

// Decide returns what the model's output says of a statement's support.
func (l Limits) Decide(out deberta.Output, lack input.Lack) (support judge.Support, unsure bool) {
	suspicion := Suspicion(out, lack)
	unsure = l.Doubt <= suspicion && suspicion < l.Accuse
	switch {
	case suspicion < l.Lean:
		return judge.Supports, unsure
	case contradicts(out):
		return judge.Contradicts, unsure
	default:
		return judge.Silent, unsure
	}
}

// glance reads a statement against a short excerpt, and reports whether it is surely supported.
func (r reading) glance(ctx context.Context, s judge.Statement) (judge.Finding, bool, error) {
	excerpt := r.inputs.Short(r.reply, s)
	if len(excerpt.Tokens) == 0 || excerpt.Share > input.ShortLacking || len(r.inputs.Parts(s.Text, input.StatementTokens)) > 1 {
		return judge.Finding{}, false, nil
	}
	out, err := r.classify(ctx, r.inputs.Support(r.reply, s, excerpt))
	if err != nil {
		return judge.Finding{}, false, err
	}
	return r.finding(s, excerpt, out), Suspicion(out, excerpt.Lack) < r.limits.Sure, nil
}

// support reads a fact against its evidence. A long one is read in parts, and the worst decides.
func (r reading) support(ctx context.Context, s judge.Statement) (worst judge.Finding, err error) {
	if len(s.Evidence) == 0 {
		return judge.NoEvidence, nil
	}
	if !s.Marked {
		if finding, sure, err := r.glance(ctx, s); sure || err != nil {
			return finding, err
		}
	}
	var most float64
	for i, part := range r.inputs.Parts(s.Text, input.StatementTokens) {
		s.Text = part
		excerpt := r.inputs.Filled(r.reply, s, input.WholeEvidence)
		out, err := r.classify(ctx, r.inputs.Support(r.reply, s, excerpt))
		if err != nil {
			return judge.Finding{}, err
		}
		if suspicion := Suspicion(out, excerpt.Lack); i == 0 || suspicion > most {
			worst, most = r.finding(s, excerpt, out), suspicion
		}
		s.Before = part
	}
	return worst, nil
}

func (r reading) finding(s judge.Statement, excerpt input.Excerpt, out deberta.Output) judge.Finding {
	f := judge.Finding{Reason: "the passage supports it", Sentence: excerpt.Sentence}
	if f.Support, f.Unsure = r.limits.Decide(out, excerpt.Lack); f.Support == judge.Supports && !f.Unsure {
		return f
	}
	f.Missing = r.faultyWords(input.Spelt(s), out.Faults)
	what := "it"
	if len(f.Missing) > 0 {
		what = fmt.Sprintf("%q", strings.Join(f.Missing, " … "))
	}
	switch {
	case f.Unsure:
		f.Reason = "the judge cannot tell whether the passage supports " + what
	case f.Support == judge.Contradicts:
		f.Reason = "the passage contradicts " + what
	default:
		f.Reason = "the passage does not support " + what
	}
	return f
}

// faultyWords returns the runs of words that are likelier to be at fault than not. It names none where that is most of them.
func (r reading) faultyWords(statement string, faults []float32) (runs []string) {
	words, faulty, start := r.inputs.WordsOf(statement), 0, -1
	for _, word := range words {
		own := faults[:min(word.Tokens, len(faults))]
		if faults = faults[len(own):]; len(own) == 0 || slices.Max(own) < 0 {
			start = -1
			continue
		}
		if faulty++; start < 0 {
			start, runs = word.Start, append(runs, "")
		}
		runs[len(runs)-1] = strings.Trim(statement[start:word.End], `.,;:!?"“”()`)
	}
	if len(words) > 3 && 4*faulty > 3*len(words) {
		return nil
	}
	runs = slices.DeleteFunc(runs, func(run string) bool { return run == "" })
	return runs[:min(len(runs), judge.MostMissing)]
}
