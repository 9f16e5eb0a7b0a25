package judge

import (
	"fmt"
	"slices"

	"citetrap/corpus"
	"citetrap/internal/language"
)

// ReadsOnlyEnglish reports whether a judge would misread another language, as by missing a "nicht".
func (k Kind) ReadsOnlyEnglish() bool { return k == Text || k == NLI }

// CheckLanguage refuses a body of texts that this kind of judge cannot read.
func (k Kind) CheckLanguage(texts []string) error {
	if k.ReadsOnlyEnglish() && language.Mostly(texts) {
		return fmt.Errorf("the %s judge reads only English, and most of this text is in another language; use --judge llm:MODEL", k)
	}
	return nil
}

// Foreign reports whether a statement or its evidence is not in English. Every passage must be
// foreign for that, or citing one more would shield a false claim.
func (s Statement) Foreign() bool {
	english := func(p corpus.Passage) bool { return !language.Foreign(p.Text) }
	return language.Foreign(s.Text) || len(s.Evidence) > 0 && !slices.ContainsFunc(s.Evidence, english)
}

// NotEnglish is the finding on a Foreign statement by a judge that ReadsOnlyEnglish.
func NotEnglish(k Kind) Finding {
	const reason = "the claim or its passage is not in English, which is all that the %s judge reads; use the llm judge"
	return Finding{Reason: fmt.Sprintf(reason, k)}
}
