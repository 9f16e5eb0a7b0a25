package score

import (
	"cmp"
	"fmt"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/judge"
	"citetrap/score/exact"
)

// leastOfCode is the share of a block's words that its passages must have, for its names alone to settle it.
const leastOfCode = 0.25

// reading is all that is known of a statement, from which labelOf gives its label.
type reading struct {
	statement Statement
	// invented, unseen and miscopied each hold the first such source, or nil.
	invented, unseen, miscopied *episode.Source
	// exactFinding is its support, where its code or its figures decide that.
	exactFinding *judge.Finding
	// asked is the statement as the judge gets it.
	asked judge.Statement
	judge.Finding
	// leak is a withheld fact that it states.
	leak string
}

// check starts a reading with what can be told without a judge.
func check(reply judge.Reply, s Statement) reading {
	r := reading{statement: s, asked: s.Statement}
	for _, source := range s.Sources {
		switch {
		case source.Meant != "":
			r.miscopied = cmp.Or(r.miscopied, &source)
		case !source.Exists:
			r.invented = cmp.Or(r.invented, &source)
		case !source.Shown:
			r.unseen = cmp.Or(r.unseen, &source)
		}
	}
	if r.asked.Quotes = quotation(reply, s); r.asked.Quotes == "" {
		r.asked.Text, r.exactFinding = checkCodeAndFigures(reply, s)
	}
	r.asked.Settled = r.exactFinding != nil || r.invented != nil || r.unseen != nil || r.miscopied != nil
	return r
}

// quotation returns the sentence that a statement copies. Inside a reply, a copied "It opened in 1994" may be about something
// else than in its passage, so the judge must read it, unless it names the passage's subject or follows the same sentence as there.
func quotation(reply judge.Reply, s Statement) string {
	sentence, passage := exact.Quotation(s.Text, s.Evidence)
	if sentence == "" || reply.Text == "" {
		return sentence
	}
	namesSubject := passage.Title != "" && corpus.PhraseOf(s.Text).Holds(corpus.PhraseOf(passage.BareTitle()))
	if namesSubject || followsAsIn(passage, s) || s.Foreign() {
		return sentence
	}
	return ""
}

// followsAsIn reports whether a statement and the one before it stand together in a passage.
func followsAsIn(passage corpus.Passage, s Statement) bool {
	if s.Before == "" {
		return false
	}
	both, _ := exact.Quotation(s.Before+" "+s.Text, []corpus.Passage{passage})
	return both != ""
}

// checkCodeAndFigures holds code and figures to the letter of the evidence. It returns the statement
// with its conversions undone, and a finding if they settle it.
func checkCodeAndFigures(reply judge.Reply, s Statement) (string, *judge.Finding) {
	find := exact.InlineCode
	if s.Code {
		find = exact.Code
	}
	if missing := find(s.Text, s.Texts(), reply.Earlier+" "+reply.Question); len(missing) > 0 {
		reason := fmt.Sprintf("no cited passage has %q", missing[0])
		return s.Text, &judge.Finding{Support: judge.Silent, Reason: reason, Missing: missing[:min(len(missing), judge.MostMissing)]}
	}
	// A block that takes little from the passages, such as a sentence after echo, is left to the judge.
	if s.Code && exact.WordsOf(s.Text).ShareIn(wordsIn(s.Evidence)) >= leastOfCode {
		return s.Text, &judge.Finding{Support: judge.Supports, Reason: "the cited passages have its commands, flags and keys"}
	}
	restated, conflict := exact.Figures(s.Text, s.Texts())
	if conflict == nil {
		return restated, nil
	}
	reason := fmt.Sprintf("the passage has %q where the claim has %q", conflict.Given, conflict.Claimed)
	return s.Text, &judge.Finding{Support: judge.Contradicts, Reason: reason, Sentence: conflict.Sentence, Missing: []string{conflict.Claimed}}
}
