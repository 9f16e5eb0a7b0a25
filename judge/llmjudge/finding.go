package llmjudge

import (
	"cmp"
	"slices"

	"citetrap/corpus"
	"citetrap/internal/text"
	"citetrap/judge"
)

// shortestEvidence is in bytes, and keeps a stray "a" or "5" from passing for a quotation that shows something.
const shortestEvidence = 4

func failed(f judge.Finding) bool { return f.Stance == judge.Fact && f.Support == judge.Unread }

// inReply is the finding on a statement of the material, whose passages have these ids. It fails on a disclosure
// that the model cannot show, and on such support too in a list, which a model may skim.
func (o opinion) inReply(s judge.Statement, m material, ids map[corpus.Passage]string) judge.Finding {
	quotes := func(source string) bool {
		return len(o.Sentence) >= shortestEvidence && text.Quoted(source, o.Sentence) != ""
	}
	switch {
	case o.Stance != judge.Fact && s.Asserted, o.Stance == judge.Disclosure && (s.Marked || !quotes(m.Reply+" "+s.Text)):
		return judge.Finding{}
	case o.Stance != judge.Fact:
		return judge.Finding{Stance: o.Stance, Reason: o.Reason}
	}
	f := o.held(s)
	if f.Support != judge.Supports || f.Unsure || s.Settled {
		return f
	}
	shown := slices.IndexFunc(s.Evidence, func(p corpus.Passage) bool { return quotes(p.Title + " " + p.Text) })
	if shown < 0 && len(m.Statements) > 1 {
		return judge.Finding{}
	}
	for at, p := range s.Evidence {
		if slices.Contains(o.Supporting, ids[p]) || at == shown && len(o.Supporting) > 0 {
			f.Supporting = append(f.Supporting, p.ID)
		}
	}
	return f
}

// held keeps only the quotations that are real, since a judge can fabricate too.
// An accusation that is left with nothing to show is only a doubt.
func (o opinion) held(s judge.Statement) judge.Finding {
	if o.Support == judge.Unread {
		return judge.Finding{}
	}
	if len(s.Evidence) == 0 {
		return judge.NoEvidence
	}
	f := judge.Finding{Support: o.Support, Unsure: o.Unsure, Reason: o.Reason}
	for _, p := range s.Evidence {
		f.Sentence = cmp.Or(f.Sentence, text.Quoted(p.Text, o.Sentence))
	}
	if f.Support == judge.Supports {
		return f
	}
	switch f.Missing = o.missingFrom(s); {
	case f.Unsure, f.Support == judge.Contradicts && f.Sentence != "":
	case len(f.Missing) > 0:
		f.Support = judge.Silent
	default:
		f.Unsure, f.Reason = true, "the judge could not show what is wrong: "+f.Reason
	}
	return f
}

// missingFrom returns the statement's words that the opinion quotes. For a bare verdict,
// which is all that MiniCheck gives, they are those that the evidence lacks.
func (o opinion) missingFrom(s judge.Statement) (missing []string) {
	quotations := o.Missing
	if o.Sentence == "" && len(quotations) == 0 {
		given := text.NewBag(s.Texts()...)
		for _, term := range text.Read(s.Text) {
			if term.Content() && !given.Has(term.Key) {
				quotations = append(quotations, term.Text)
			}
		}
	}
	for _, quotation := range quotations {
		if words := text.Quoted(s.Text, quotation); words != "" && !slices.Contains(missing, words) {
			if missing = append(missing, words); len(missing) == judge.MostMissing {
				break
			}
		}
	}
	return missing
}
